package dev.onrep.internal.probe;

import static java.util.Objects.requireNonNull;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.internal.client.Client;
import dev.onrep.internal.diagnose.Convergence;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.loop.TickLoop;
import dev.onrep.internal.loop.WorldTick;
import dev.onrep.internal.session.Server;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the test kit and the Agones module may see of a world. */
public final class WorldProbe {
    private static volatile @Nullable Function<NetWorld, WorldProbe> source;
    private static volatile @Nullable BiFunction<Level, Integer, Map<String, Class<?>>> placements;

    final WorldContext context;

    private final TickLoop loop;
    private final WorldTick tick;
    private final @Nullable Server server;
    private final @Nullable Client client;
    private final Runnable settleModules;

    @SuppressWarnings("exports") // Only the runtime itself makes one.
    public WorldProbe(
            WorldContext context,
            TickLoop loop,
            WorldTick tick,
            @Nullable Server server,
            @Nullable Client client,
            Runnable settleModules) {
        this.settleModules = settleModules;
        this.context = context;
        this.loop = loop;
        this.tick = tick;
        this.server = server;
        this.client = client;
    }

    /** {@link NetWorld} calls this as it loads, because no public method leads to a world's parts. */
    public static void install(
            Function<NetWorld, WorldProbe> probeOfWorld,
            BiFunction<Level, Integer, Map<String, Class<?>>> placementsOfLevel) {
        source = probeOfWorld;
        placements = placementsOfLevel;
    }

    /** Returns the class of each actor that a level places in a protocol, by name and in order. */
    static Map<String, Class<?>> placedIn(Level level, int protocol) {
        return requireNonNull(placements).apply(level, protocol);
    }

    public static WorldProbe of(NetWorld world) {
        return requireNonNull(source).apply(world);
    }

    /**
     * Stops the actors' ticks and timers on a server and its clients, while replication goes on. The server, and each client that
     * predicts steps, first run up to the furthest step that any has predicted, so that no input is lost.
     */
    public void pauseWith(List<WorldProbe> clients) {
        long last = clients.stream()
                .mapToLong(each -> each.predictedStep().orElse(Long.MIN_VALUE))
                .max()
                .orElse(Long.MIN_VALUE);
        tick.pause(last);
        clients.forEach(each -> each.tick.pause(each.predictedStep().isPresent() ? last : Long.MIN_VALUE));
    }

    public void resume() {
        tick.resume();
    }

    private OptionalLong predictedStep() {
        return client == null ? OptionalLong.empty() : client.predictedStep();
    }

    /** Waits for the threads of the world's modules to catch up. */
    public void settleModules() {
        settleModules.run();
    }

    /** {@return whether nothing is known to be waiting or in flight} */
    public boolean isAtRest() {
        return tick.closedBy() != null || tick.side.isAtRest();
    }

    /** {@return how long a change in a field or in relevancy can go unnoticed} */
    public long slowestNoticeNanos() {
        return server == null ? 0 : server.replicator().slowestNoticeNanos();
    }

    /** {@return this world's copy of an actor of another world, or null} */
    public @Nullable Object counterpartOf(Object actor) {
        NetCore core = NetCore.of(actor);
        long id = core.builtAt() < 0
                ? core.id
                : core.actorCore().layout().at(context.protocol()).sentId(core.id);
        return id > 0 && !core.context.actors.isFromEarlierServer(core) ? context.actors.resolve(id) : null;
    }

    /** {@return on a server, a line for each way in which a client is not up to date} */
    public List<String> differences(WorldProbe other) {
        ActorCore own = other.context.actors.ownController();
        ActorCore viewer = own == null ? null : context.actors.get(own.id);
        return viewer == null
                ? List.of(other.context + " is " + other.tick.side.state() + ", and has no controller on the server")
                : new Convergence(context, requireNonNull(server), other.context.actors, other.context.protocol())
                        .differences(viewer);
    }

    /** {@return whether the world has closed and its last hook has returned} Any thread may ask. */
    public boolean hasEnded() {
        return loop.hasEnded();
    }

    /** {@return whether the calling thread is inside the world's tick or its closing} */
    public boolean isCalledFromWithin() {
        return loop.isCalledFromWithin();
    }

    /** {@return on a server, whether it keeps the seats of lost connections} */
    public boolean keepsSeats() {
        return context.limits.reconnectWindowNanos() > 0;
    }

    /** Has a client close when its connection is lost, although it could reconnect. */
    public void stopReconnecting() {
        Connection connection = client == null ? null : client.connection();
        if (connection != null) {
            connection.setResumeWindow(0);
        }
    }
}
