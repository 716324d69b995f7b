package dev.onrep;

import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.stage.StagedWorld;
import dev.onrep.spi.module.Hosting;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.Transport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes and starts each kind of world, from a copy of what a builder has collected by then. */
final class WorldFactory {
    private final WorldSettings settings;
    private final LimitSettings limits;

    WorldFactory(WorldSettings settings, LimitSettings limits) {
        this.settings = settings;
        this.limits = limits;
    }

    NetWorld standalone() {
        return start(NetMode.STANDALONE, new WorldClock(null), null, core -> new AuthoritySide(core, null));
    }

    /** Only a server asks whether it is a room, so that a client's web page holds none of that code. */
    NetWorld server(NetMode netMode, ServerTransport transport) {
        return startOn(transport, netMode, Hosting.take(), core -> new AuthoritySide(core, transport));
    }

    NetWorld client(ClientTransport transport) {
        return startOn(transport, NetMode.CLIENT, null, core -> new ClientSide(core, transport));
    }

    StagedWorld staged() {
        NetWorld world = start(NetMode.CLIENT, WorldClock.stoppingInPauses(), null, StagedSide::new);
        return ((StagedSide) world.core.side).staged;
    }

    /** The caller has given up the transport, so this closes it if the world fails to start. */
    private NetWorld startOn(
            Transport transport, NetMode netMode, @Nullable Hosting hosting, Function<WorldCore, Side> side) {
        boolean started = false;
        try {
            NetWorld world =
                    start(netMode, new WorldClock(transport.networkClock().orElse(null)), hosting, side);
            started = true;
            return world;
        } finally {
            if (!started) {
                transport.close();
            }
        }
    }

    private NetWorld start(
            NetMode netMode, WorldClock clock, @Nullable Hosting hosting, Function<WorldCore, Side> side) {
        NetWorld world = new NetWorld(
                front -> new WorldCore(front, netMode, settings.copy(), limits.toLimits(), clock, hosting, side));
        world.core.start();
        return world;
    }
}
