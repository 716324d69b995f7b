package dev.onrep.spi;

import dev.onrep.wire.Encoder;
import dev.onrep.wire.WireType;
import java.util.List;
import java.util.function.Consumer;

/** One row of an RPC table. Immutable, and known by identity. */
public final class Rpc {
    /** Where a call is meant to run. */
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

    private Rpc(
            Kind kind,
            String name,
            boolean reliable,
            boolean predicted,
            double maxPerSecond,
            List<WireType> parameters) {
        this.kind = kind;
        this.name = name;
        this.reliable = reliable;
        this.predicted = predicted;
        this.maxPerSecond = maxPerSecond;
        this.parameters = parameters;
    }

    /** {@return an unreliable {@code @Server} call} */
    public static Rpc server(String name, WireType... parameters) {
        return new Rpc(Kind.SERVER, name, false, false, Double.POSITIVE_INFINITY, List.of(parameters));
    }

    /** {@return an unreliable {@code @Client} call} */
    public static Rpc client(String name, WireType... parameters) {
        return new Rpc(Kind.CLIENT, name, false, false, Double.POSITIVE_INFINITY, List.of(parameters));
    }

    /** {@return an unreliable {@code @NetMulticast} call} */
    public static Rpc multicast(String name, WireType... parameters) {
        return new Rpc(Kind.MULTICAST, name, false, false, Double.POSITIVE_INFINITY, List.of(parameters));
    }

    /** {@return this call, made reliable} */
    public Rpc reliable() {
        return new Rpc(kind, name, true, predicted, maxPerSecond, parameters);
    }

    /** {@return this call, made reliable and also run at once by the client that makes it} */
    public Rpc predicted() {
        return new Rpc(kind, name, true, true, maxPerSecond, parameters);
    }

    /** {@return this call, with a limit on its rate} */
    public Rpc atMost(double perSecond) {
        return new Rpc(kind, name, reliable, predicted, perSecond, parameters);
    }

    /** {@return how many calls a second a server takes for one actor, which may be infinite} */
    public double maxPerSecond() {
        return maxPerSecond;
    }

    /** Makes the call on an actor, with the arguments that {@code arguments} writes. */
    public void call(NetObject actor, Consumer<Encoder> arguments) {
        actor.router.route(actor, this, arguments);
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
