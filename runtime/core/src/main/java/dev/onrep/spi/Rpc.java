package dev.onrep.spi;

import dev.onrep.wire.Codec;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.WireType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One remote call, as generated code describes it in a {@link ReplicationTable} and makes it. Games do not use it.
 * Immutable, and known by identity.
 */
public final class Rpc {
    /**
     * Where a call is meant to run. Generated code chooses it by the method that makes the {@link Rpc}. Games do not use it.
     */
    public enum Kind {
        /** On the server. */
        SERVER,
        /** On the owning client. */
        CLIENT,
        /** On the server and the clients that hold the actor. */
        MULTICAST
    }

    private final Kind kind;
    private final String name;
    private final boolean reliable;
    private final boolean predicted;
    private final double maxPerSecond;
    private final List<WireType> parameters;
    private final Extras extras;

    private record Extras(
            boolean rewinds,
            boolean background,
            boolean answered,
            @Nullable Codec<?> result) {}

    private Rpc(Kind kind, String name, WireType... parameters) {
        this(
                kind,
                name,
                false,
                false,
                Double.POSITIVE_INFINITY,
                List.of(parameters),
                new Extras(false, false, false, null));
    }

    private Rpc(
            Kind kind,
            String name,
            boolean reliable,
            boolean predicted,
            double maxPerSecond,
            List<WireType> parameters,
            Extras extras) {
        this.kind = kind;
        this.name = name;
        this.reliable = reliable;
        this.predicted = predicted;
        this.maxPerSecond = maxPerSecond;
        this.parameters = parameters;
        this.extras = extras;
    }

    /** {@return an unreliable {@code @Server} call} */
    public static Rpc server(String name, WireType... parameters) {
        return new Rpc(Kind.SERVER, name, parameters);
    }

    /** {@return an unreliable {@code @Client} call} */
    public static Rpc client(String name, WireType... parameters) {
        return new Rpc(Kind.CLIENT, name, parameters);
    }

    /** {@return an unreliable {@code @NetMulticast} call} */
    public static Rpc multicast(String name, WireType... parameters) {
        return new Rpc(Kind.MULTICAST, name, parameters);
    }

    /** {@return this call, made reliable} */
    public Rpc reliable() {
        return new Rpc(kind, name, true, predicted, maxPerSecond, parameters, extras);
    }

    /** {@return this call, made reliable and also run at once by the client that makes it} */
    public Rpc predicted() {
        return new Rpc(kind, name, true, true, maxPerSecond, parameters, extras);
    }

    /** {@return this call, with a limit on its rate} */
    public Rpc atMost(double perSecond) {
        return new Rpc(kind, name, reliable, predicted, perSecond, parameters, extras);
    }

    /** {@return this reliable call, moved to the background} */
    public Rpc background() {
        return with(new Extras(extras.rewinds(), true, extras.answered(), extras.result()));
    }

    /** {@return this reliable call, with a result} Null stands for {@code Void}. */
    public Rpc returning(@Nullable Codec<?> result) {
        return with(new Extras(extras.rewinds(), extras.background(), true, result));
    }

    /** {@return this call, with the moment that its caller was drawing} */
    public Rpc rewinding() {
        return with(new Extras(true, extras.background(), extras.answered(), extras.result()));
    }

    /** {@return whether the call carries the moment that its caller was drawing} */
    public boolean isRewinding() {
        return extras.rewinds();
    }

    private Rpc with(Extras others) {
        return new Rpc(kind, name, reliable, predicted, maxPerSecond, parameters, others);
    }

    /** {@return how many calls a second a server takes for one actor, which may be infinite} */
    public double maxPerSecond() {
        return maxPerSecond;
    }

    /** Makes the call on an actor, with the arguments that {@code arguments} writes. */
    public void call(NetObject actor, Consumer<Encoder> arguments) {
        actor.router.route(actor, this, arguments);
    }

    /** {@return the result of the call on an actor} */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"
    }) // The table gives this row the codec of the type that it asks for.
    public <R> CompletableFuture<R> ask(NetObject actor, Consumer<Encoder> arguments) {
        return (CompletableFuture<R>) actor.router.ask(actor, this, arguments);
    }

    /** {@return whether the call travels apart from the others} */
    public boolean isBackground() {
        return extras.background();
    }

    /** {@return whether the caller gets a future} */
    public boolean isAnswered() {
        return extras.answered();
    }

    /** {@return how the result travels, or null if there is none} */
    public @Nullable Codec<?> result() {
        return extras.result();
    }

    /** {@return where the call is meant to run} */
    public Kind kind() {
        return kind;
    }

    /** {@return the method's name} */
    public String name() {
        return name;
    }

    /** {@return whether the call always arrives} */
    public boolean isReliable() {
        return reliable;
    }

    /** {@return whether the client that makes the call runs it too} */
    public boolean isPredicted() {
        return predicted;
    }

    /** {@return how each argument travels} */
    public List<WireType> parameters() {
        return parameters;
    }
}
