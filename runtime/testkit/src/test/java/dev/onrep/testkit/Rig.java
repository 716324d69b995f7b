package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Worlds that each tick at a rate of their own, in virtual time. */
final class Rig implements AutoCloseable {
    static final Level LEVEL = Level.builder("field").build();

    final SimulatedNetwork network = new SimulatedNetwork();
    final NetWorld server;
    private final List<Loop> loops = new ArrayList<>();

    private static final class Loop {
        NetWorld world;
        int perSecond;
        long dueNanos;
        Runnable before = () -> {};
        Runnable after = () -> {};
    }

    Rig(boolean listens, int ticksPerSecond, NetConditions conditions) {
        network.conditions = conditions;
        server = add(
                listens ? builder().listenServer(network.server) : builder().dedicatedServer(network.server),
                ticksPerSecond);
    }

    NetWorld join(int framesPerSecond) {
        NetWorld client = add(builder().connect(network.connect()), framesPerSecond);
        run(3);
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        return client;
    }

    /** Spawns a pawn for the newest player, and waits until all hold it. */
    Runner possess() {
        List<PlayerController> players = server.getActors(PlayerController.class);
        Runner runner = server.spawn(Runner.class);
        players.get(players.size() - 1).possess(runner);
        run(2);
        return runner;
    }

    void beforeEachFrame(NetWorld world, Runnable action) {
        loopOf(world).before = action;
    }

    void afterEachFrame(NetWorld world, Runnable action) {
        loopOf(world).after = action;
    }

    double seconds() {
        return network.nowNanos / 1e9;
    }

    void run(double seconds) {
        long end = network.nowNanos + (long) (seconds * 1e9);
        while (network.nowNanos < end) {
            Loop next = Collections.min(loops, Comparator.comparingLong(loop -> loop.dueNanos));
            network.nowNanos = next.dueNanos;
            next.dueNanos += Math.round(1e9 / next.perSecond);
            next.before.run();
            next.world.tick(1f / next.perSecond);
            next.after.run();
        }
    }

    static Runner runnerOn(NetWorld world) {
        return world.getActors(Runner.class).get(0);
    }

    @Override
    public void close() {
        loops.forEach(loop -> loop.world.close());
    }

    private Loop loopOf(NetWorld world) {
        return loops.stream().filter(loop -> loop.world == world).findFirst().orElseThrow();
    }

    private NetWorld add(NetWorld world, int perSecond) {
        Loop loop = new Loop();
        loop.world = world;
        loop.perSecond = perSecond;
        loop.dueNanos = network.nowNanos + 3_000_000L * (loops.size() + 1);
        loops.add(loop);
        return world;
    }

    private static NetWorld.Builder builder() {
        return NetWorld.builder().level(LEVEL).onError(error -> {
            throw new AssertionError(error);
        });
    }
}
