package dev.onrep;

import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.spi.CallRouter;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Decides where each call runs. A local run takes its arguments through the codecs too, so a host sees what a guest would. */
final class RpcRouter implements CallRouter, References {
    private final WorldCore world;
    private final Encoder toServer;
    private final Encoder toClients;

    /** The actors among the arguments of the call being routed. */
    private final Map<Long, ActorCore> mentioned = new LinkedHashMap<>();

    RpcRouter(WorldCore world) {
        this.world = world;
        toServer = new Encoder(this, world.limits.nesting(), world.limits.clientCallBytes());
        toServer.requireFinite();
        toClients = new Encoder(this, world.limits.nesting(), world.limits.stateBytes());
    }

    @Override
    public void route(NetObject actor, Rpc rpc, Consumer<Encoder> arguments) {
        ActorCore core = ((Actor) actor).core;
        core.requireLive(rpc.name());
        RemoteMethod method = core.type.layout.method(rpc);
        Bits encoded = encode(method, arguments);
        ActorCore predicting = world.speculation.actor();
        if (predicting != null) {
            if (predicting == core && rpc.isPredicted()) {
                runNested(core, method, encoded);
            }
        } else if (core.endedPlay) {
            world.faults.report(
                    method.label(), Faults.Kind.GONE, "A call on " + core + " was dropped, because it has ended play.");
        } else if (!world.side().send(core, method, encoded, mentioned.values())) {
            world.faults.guard(() -> runHere(core, method, encoded));
        }
    }

    private Bits encode(RemoteMethod method, Consumer<Encoder> arguments) {
        Encoder out = method.rpc().kind() == Rpc.Kind.SERVER ? toServer : toClients;
        out.reset();
        mentioned.clear();
        try {
            arguments.accept(out);
            out.checkSize();
        } catch (IllegalArgumentException e) {
            throw refuse(method, e.getMessage(), e);
        }
        if (out.fault() != null) {
            throw refuse(method, out.fault(), null);
        }
        return out.toBits();
    }

    private IllegalArgumentException refuse(RemoteMethod method, @Nullable String fault, @Nullable Throwable cause) {
        String words = "cannot be called with these arguments: " + fault + ".";
        world.faults.report(method.label(), Faults.Kind.OUT_OF_BOUNDS, "It " + words);
        return new IllegalArgumentException(method.label() + " " + words, cause);
    }

    private void runHere(ActorCore core, RemoteMethod method, Bits arguments) {
        try {
            if (!method.receive(core.actor(), new Decoder(arguments, this, world.limits.nesting(), false))
                    .run()) {
                world.faults.report(
                        method.label(), Faults.Kind.REFUSED, "A local call was dropped, because it failed validation.");
            }
        } catch (Throwable e) {
            world.faults.thrown(e);
        }
    }

    /** On the server a nested call that throws leaves its caller running, so it must here too. */
    private void runNested(ActorCore core, RemoteMethod method, Bits arguments) {
        try {
            method.receive(core.actor(), new Decoder(arguments, this, world.limits.nesting(), false))
                    .runUnchecked();
        } catch (Throwable e) {
            if (world.speculation.isReplaying()) {
                world.faults.reportError(method.label(), Faults.Kind.NOT_PREDICTED, "threw in a replay", e);
            } else {
                world.faults.thrown(e);
            }
        }
    }

    @Override
    public long idOf(Object actor) {
        long id = world.actors.idOf(actor);
        mentioned.put(id, ((Actor) actor).core);
        return id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        ActorCore core = mentioned.get(id);
        return core == null ? null : core.constructed();
    }
}
