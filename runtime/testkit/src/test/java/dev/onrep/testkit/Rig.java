package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;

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
        double speed = 1;
        double stalledSeconds;
        Runnable before = () -> {};
        Runnable after = () -> {};
    }

    /** Tells a world the network's time, as a transport over sockets does. */
    private record Clocked(SimulatedEndpoint endpoint, SimulatedNetwork network)
            implements ServerTransport, ClientTransport {
        @Override
        public Optional<LongSupplier> networkClock() {
            return Optional.of(() -> network.nowNanos);
        }

        @Override
        public void poll(TransportListener listener) {
            endpoint.poll(listener);
        }

        @Override
        public void flush() {}

        @Override
        public long awaitDatagrams() {
            return 0;
        }

        @Override
        public void close() {
            endpoint.close();
        }
    }

    Rig(boolean listens, int ticksPerSecond, NetConditions conditions) {
        network.conditions = conditions;
        server = add(
                listens
                        ? builder().listenServer(new Clocked(network.server, network))
                        : builder().dedicatedServer(new Clocked(network.server, network)),
                ticksPerSecond);
    }

    NetWorld join(int framesPerSecond) {
        NetWorld client =
                add(builder().connect(new Clocked(new SimulatedClient(network).connect(), network)), framesPerSecond);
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

    /** The game's seconds to each real one. */
    void setSpeed(NetWorld world, double speed) {
        loopOf(world).speed = speed;
    }

    /** A world with a fixed step does not report the stall in its next tick. */
    void stall(NetWorld world, double seconds, boolean reports) {
        loopOf(world).dueNanos += (long) (seconds * 1e9);
        loopOf(world).stalledSeconds = reports ? seconds : 0;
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
            next.world.tick((float) (next.speed / next.perSecond + next.stalledSeconds));
            next.stalledSeconds = 0;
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
