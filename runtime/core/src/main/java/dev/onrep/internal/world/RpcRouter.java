package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetFault;
import dev.onrep.internal.rpc.PendingRequests;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.rpc.RpcResults;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Downgrader;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides where each call runs. A local call's arguments go through the codecs too, so a host sees the same values as a remote player. */
public final class RpcRouter implements References {
    /** Sends calls to the other side. A world with authority and a client each have their own implementation. */
    public interface Network {
        /**
         * {@return whether the call is not to run here} If so, the implementation must see that {@code result} completes.
         *
         * @param arguments the encoded arguments, which are valid only until this returns
         */
        boolean forward(
                NetCore core,
                RemoteMethod method,
                Encoder arguments,
                List<NetCore> mentioned,
                @Nullable CompletableFuture<@Nullable Object> result);

        /** {@return on a client, the server's network time that the player's screen shows} */
        double viewSeconds();
    }

    /** Hears of each multicast that runs in a world, with its arguments as the newest protocol has them. */
    @FunctionalInterface
    public interface Tap {
        void multicast(NetCore carrier, RemoteMethod method, Bits arguments);
    }

    private final List<Tap> taps = new ArrayList<>(0);
    private final WorldContext context;
    private final ActorRegistry actors;
    private final CallScope calls;

    private final RpcResults results;
    private final PendingRequests localRequests;
    private final References inPlay = new InPlay();
    private final Decoder local;
    private final Decoder localOnServer;
    private final Encoder toServer;
    private final Encoder toClients;

    /** The actors among the arguments of the call being routed. */
    private final List<NetCore> mentioned = new ArrayList<>();

    private @Nullable Network network;

    RpcRouter(WorldContext context) {
        this.context = context;
        results = context.results;
        actors = context.actors;
        calls = context.calls;
        localRequests = results.local;
        local = new Decoder(Bits.EMPTY, this, context.limits.nesting(), false);
        localOnServer = new Decoder(Bits.EMPTY, inPlay, context.limits.nesting(), true);
        toServer = new Encoder(this, context.limits.nesting(), context.limits.clientCallBytes());
        toServer.requireFinite();
        toClients = new Encoder(this, context.limits.nesting(), context.limits.stateBytes());
    }

    /** Sets the network side, which is constructed after the world. */
    public void connect(Network side) {
        network = side;
    }

    public void addTap(Tap tap) {
        taps.add(tap);
    }

    /** Tells the taps of a call that a client has received, if it is a multicast. */
    public void received(NetCore carrier, RemoteMethod method, Bits arguments) {
        if (isTapped(method)) {
            int nesting = context.limits.nesting();
            notifyTaps(
                    carrier,
                    method,
                    method.isChangedBy(new Downgrader(context.protocol()))
                            ? method.upgrade(
                                    new Decoder(arguments, actors, nesting, false).speaking(context.protocol()),
                                    new Encoder(actors, nesting, Integer.MAX_VALUE))
                            : arguments);
        }
    }

    private boolean isTapped(RemoteMethod method) {
        return !taps.isEmpty() && method.rpc().kind() == Rpc.Kind.MULTICAST;
    }

    private void notifyTaps(NetCore carrier, RemoteMethod method, Bits arguments) {
        taps.forEach(tap -> tap.multicast(carrier, method, arguments));
    }

    /** Fails the local requests that still wait for their results. */
    public void close() {
        localRequests.end("the world has closed");
    }

    CompletableFuture<?> ask(NetObject actor, Rpc rpc, Consumer<Encoder> arguments) {
        CompletableFuture<@Nullable Object> result = new CompletableFuture<>();
        route(actor, rpc, arguments, result);
        return result;
    }

    void route(NetObject actor, Rpc rpc, Consumer<Encoder> arguments) {
        route(actor, rpc, arguments, null);
    }

    private void route(
            NetObject actor,
            Rpc rpc,
            Consumer<Encoder> arguments,
            @Nullable CompletableFuture<@Nullable Object> result) {
        NetCore self = NetCore.of(actor);
        self.requireLive(rpc.name());
        RemoteMethod method = self.method(rpc);
        NetCore core = self.carrier();
        Encoder encoded = encode(method, arguments);
        if (calls.isPredicting()) {
            calls.runNested(core, method, () -> receive(core, method, encoded));
            results.failNow(result, method, "it was made inside a prediction, which sends nothing");
        } else if (context.isClient
                && rpc.kind() == Rpc.Kind.SERVER
                && core.layout().since(method) > context.protocol()) {
            String cause = "it is new in protocol " + core.layout().since(method) + ", and the server speaks "
                    + context.protocol();
            context.faults.reportExpected(
                    method.label(), NetFault.Kind.TOO_NEW, "A call was dropped, because " + cause + ".");
            results.failNow(result, method, cause);
        } else if (self.endedPlay) {
            context.faults.report(
                    method.label(),
                    NetFault.Kind.GONE,
                    "A call on " + self + " was dropped, because it has ended play.");
            results.failNow(result, method, "its actor has ended play");
        } else if (runsOnAuthority(method) && self.isDestroyed()) {
            context.faults.reportExpected(
                    method.label(), NetFault.Kind.GONE, "A local call was dropped, because the actor is destroyed.");
            results.failNow(result, method, "its actor is gone");
        } else if (rpc.isInput() && !context.isClient && !calls.isShared()) {
            context.stepper.offer(core, method, encoded.toBits());
        } else if (context.stepper.isProducing() && rpc.kind() == Rpc.Kind.SERVER && !rpc.isInput()) {
            if (context.isClient) {
                // Arguments that the server cannot be sent must throw now, while the caller can hear of it.
                forServer(method, encoded);
            }
            Bits bits = encoded.toBits();
            int from = rpc.isRewinding() ? RemoteMethod.MILLIS_BITS : 0;
            context.stepper.defer(() -> route(actor, rpc, out -> out.append(bits, from, bits.length() - from), result));
        } else if (!requireNonNull(network).forward(core, method, encoded, mentioned, result)) {
            if (isTapped(method) && !context.isClient) {
                notifyTaps(core, method, encoded.toBits());
            }
            runHere(core, method, encoded, result);
        }
    }

    private boolean runsOnAuthority(RemoteMethod method) {
        return method.rpc().kind() == Rpc.Kind.SERVER && !context.isClient;
    }

    /** {@return whether an input that a host or a bot has made was valid and ran to its end} */
    public boolean runInput(Stepper.Offer input, long step) {
        RemoteMethod method = input.method();
        RunningCall outer = calls.switchTo(calls.forLocalInput(input.target(), method.rpc(), step));
        try {
            Decoder in = new Decoder(input.arguments(), inPlay, context.limits.nesting(), true);
            Boolean valid = context.faults.guardOrNull(
                    () -> method.receive(input.target().object(), in).run());
            if (Boolean.FALSE.equals(valid)) {
                context.faults.report(
                        method.label(),
                        NetFault.Kind.REFUSED,
                        "A local input was dropped, because it failed validation.");
            }
            return Boolean.TRUE.equals(valid);
        } finally {
            calls.switchTo(outer);
        }
    }

    private Encoder encode(RemoteMethod method, Consumer<Encoder> arguments) {
        // A background call's buffer is too large to keep.
        Encoder out = method.rpc().kind() == Rpc.Kind.SERVER
                ? toServer
                : method.rpc().isBackground()
                        ? new Encoder(this, context.limits.nesting(), context.limits.backgroundCallBytes())
                        : toClients;
        out.reset();
        mentioned.clear();
        if (method.rpc().isRewinding()) {
            out.writeBits(Math.round(1000 * requireNonNull(network).viewSeconds()), RemoteMethod.MILLIS_BITS);
        }
        try {
            arguments.accept(out);
            out.checkSize();
        } catch (IllegalArgumentException e) {
            throw refuse(method, e.getMessage(), e);
        }
        if (out.fault() != null) {
            throw refuse(method, out.fault(), null);
        }
        return out;
    }

    /** {@return on a client, a call's arguments in its server's protocol} The server would act on a fallback as if the player had chosen it, so that throws. */
    public Bits forServer(RemoteMethod method, Encoder arguments) {
        Downgrader downgrader = new Downgrader(context.protocol());
        Bits bits = method.downgrade(arguments.toBits(), downgrader);
        if (downgrader.firstReplaced() != null) {
            throw refuse(
                    method,
                    downgrader.firstReplaced() + " is newer than protocol " + context.protocol()
                            + ", which the server speaks",
                    null);
        }
        return bits;
    }

    private IllegalArgumentException refuse(RemoteMethod method, @Nullable String fault, @Nullable Throwable cause) {
        String message = "cannot be called with these arguments: " + fault + ".";
        context.faults.report(method.label(), NetFault.Kind.OUT_OF_BOUNDS, "It " + message);
        return new IllegalArgumentException(method.label() + " " + message, cause);
    }

    private void runHere(
            NetCore core,
            RemoteMethod method,
            Encoder arguments,
            @Nullable CompletableFuture<@Nullable Object> result) {
        long number = result == null ? 0 : localRequests.add(method, result);
        if (result != null && number == 0) {
            return;
        }
        boolean scoped = method.rpc().isPredicted() || method.rpc().isRewinding();
        RunningCall outer = calls.switchTo(scoped ? calls.forLocalCall(core, method.rpc()) : calls.current());
        try {
            if (!context.faults.guard(() -> invoke(core, method, arguments, number), false)) {
                localRequests.fail(number, "its arguments are no valid values");
            }
        } finally {
            calls.switchTo(outer);
        }
    }

    /** Returns true, so that the guard's fallback can stand for an exception. The request's number is 0 if the call has no result. */
    private boolean invoke(NetCore core, RemoteMethod method, Encoder arguments, long request) throws Throwable {
        Invocation call = receive(core, method, arguments);
        if (!(request == 0
                ? call.run()
                : localRequests.run(
                        request,
                        method,
                        call,
                        core::isDestroyed,
                        (response, named) -> takeLocally(method, response)))) {
            context.faults.report(
                    method.label(), NetFault.Kind.REFUSED, "A local call was dropped, because it failed validation.");
        }
        return true;
    }

    private void takeLocally(RemoteMethod method, RpcMessage.Response response) {
        boolean toAuthority = method.rpc().kind() == Rpc.Kind.CLIENT && !context.isClient;
        context.faults.guard(() ->
                localRequests.take(response, toAuthority ? inPlay : actors, toAuthority, WireType.NEWEST_PROTOCOL));
    }

    private Invocation receive(NetCore core, RemoteMethod method, Encoder arguments) {
        Decoder in = runsOnAuthority(method)
                ? localOnServer
                : method.rpc().isBackground() ? new Decoder(Bits.EMPTY, this, context.limits.nesting(), false) : local;
        in.load(arguments);
        return method.receive(core.object(), in);
    }

    @Override
    public long idOf(Object actor) {
        long id = actors.idOf(actor);
        mentioned.add(NetCore.of(actor));
        return id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        // An actor that is being built is not in the registry.
        Object held = actors.resolve(id);
        return held != null
                ? held
                : mentioned.stream()
                        .filter(core -> core.id == id && !core.hasEndedPlay())
                        .findFirst()
                        .map(NetCore::constructed)
                        .orElse(null);
    }

    /** Drops a call that would have to travel, because this world's connections are closing or closed. */
    public void dropWhileClosing(RemoteMethod method, @Nullable CompletableFuture<?> result) {
        results.failNow(result, method, "the connection has closed");
        if (method.rpc().isReliable()) {
            context.faults.report(
                    method.label(),
                    NetFault.Kind.CLOSING,
                    "A call was dropped, because this world has closed its connections.");
        }
    }

    /** Reads a destroyed actor or component as null, as the server does for a remote player. A client sees one until its tick ends. */
    private final class InPlay implements References {
        @Override
        public long idOf(Object actor) {
            return RpcRouter.this.idOf(actor);
        }

        @Override
        public @Nullable Object resolve(long id) {
            Object found = RpcRouter.this.resolve(id);
            return found == null || NetCore.of(found).isDestroyed() ? null : found;
        }
    }
}
