package dev.onrep.samples.bench;

import static java.util.Objects.requireNonNull;

import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetConnection;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import java.util.Arrays;
import java.util.List;

/** A dedicated server that plays a workload. A client's option {@code client} says which unit it follows. */
final class UnitServer implements Game.Writes {
    static final Level LEVEL = Level.builder("map").gameMode(Mode.class).build();

    final Game game;
    final NetWorld world;

    private final Unit[] units;
    private final boolean culled;

    @NetClass
    static final class Mode extends GameMode {
        @Override
        protected void postLogin(PlayerController player) {
            UnitServer server = getWorld().getService(UnitServer.class);
            player.setViewTarget(server.units[
                    server.game.workload.followedBy(Integer.parseInt(requireNonNull(player.getOption("client"))))]);
        }
    }

    UnitServer(Workload workload, ServerTransport transport) {
        game = new Game(workload);
        culled = Float.isFinite(workload.range());
        units = new Unit[workload.units()];
        world = NetWorld.builder()
                .level(LEVEL)
                .service(UnitServer.class, this)
                .maxConnections(workload.clients())
                .dedicatedServer(transport);
        Arrays.setAll(
                units,
                i -> world.spawn(Unit.class, unit -> {
                    unit.set(PlainUnit.of(game, i));
                    if (culled) {
                        unit.setNetCullDistance(workload.range());
                        unit.setLocation(unit.x, 0, unit.z);
                    }
                    unit.setNetDormancy(i < workload.active() ? NetDormancy.AWAKE : NetDormancy.DORMANT_ALL);
                }));
    }

    static NetWorld connect(int client, ClientTransport transport) {
        return NetWorld.builder()
                .level(LEVEL)
                .option("client", Integer.toString(client))
                .connect(transport);
    }

    void tick() {
        game.step(this);
        world.tick(Game.TICK_SECONDS);
    }

    List<NetConnection> connections() {
        return requireNonNull(world.getNetDriver()).getClientConnections();
    }

    @Override
    public void moved(int unit, float x, float z, float yaw) {
        Unit actor = units[unit];
        actor.x = x;
        actor.z = z;
        actor.yaw = yaw;
        if (culled) {
            actor.setLocation(x, 0, z);
        }
    }

    @Override
    public void hurt(int unit, int health) {
        units[unit].health = health;
    }
}
