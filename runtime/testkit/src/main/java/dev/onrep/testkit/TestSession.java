package dev.onrep.testkit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.onrep.Actor;
import dev.onrep.ActorComponent;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.ServerQuery;
import dev.onrep.internal.probe.QueryProbe;
import dev.onrep.internal.probe.WorldProbe;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One or more servers and their clients, in one thread and in virtual time. They exchange real bytes over a simulated network, and
 * the same seed gives the same run. What game code throws comes out of the next method here that ticks, or out of
 * {@link #close}, unless that world was given an {@code onError} of its own. Use this class in unit tests of your
 * game's multiplayer rules, which then need no sockets and no waiting.
 */
public final class TestSession implements AutoCloseable {
    /** The invite of a session's first server, by which a client travels back there. */
    public static final String INVITE = "test-session";

    private static final int SETTLE_SECONDS = 10;
    private static final int PATIENCE_SECONDS = 120;

    /** The ways of closing that no game code chooses. */
    private static final Set<DisconnectReason> BREAKDOWNS =
            Set.of(DisconnectReason.INCOMPATIBLE, DisconnectReason.OVERFLOW, DisconnectReason.TIMED_OUT);

    private final SimulatedNetwork network = new SimulatedNetwork();
    private final List<Throwable> errors = new ArrayList<>();
    private final Ticker ticker = new Ticker(network);
    private final Roster roster = new Roster(network, ticker, errors::add);
    private final NetWorld server;

    private TestSession(Level level, boolean listens, Consumer<NetWorld.Builder> setUp) {
        server = roster.addServer(INVITE, "", level, listens, setUp);
        network.passTime = ticker::stepOthers;
    }

    /** {@return a session with a dedicated server in a level} */
    public static TestSession dedicated(Level level) {
        return dedicated(level, builder -> {});
    }

    /** {@return a session with a dedicated server, whose builder {@code setUp} can add to} */
    public static TestSession dedicated(Level level, Consumer<NetWorld.Builder> setUp) {
        return new TestSession(level, false, setUp);
    }

    /** {@return a session with a listen server in a level} */
    public static TestSession listen(Level level) {
        return listen(level, builder -> {});
    }

    /** {@return a session with a listen server, whose builder {@code setUp} can add to} */
    public static TestSession listen(Level level, Consumer<NetWorld.Builder> setUp) {
        return new TestSession(level, true, setUp);
    }

    /** {@return this session} Restarts the network's chance from a seed. The default is 0. */
    public TestSession seed(long seed) {
        network.random = new SplittableRandom(seed);
        return this;
    }

    /** {@return this session} Sets how datagrams are treated from now on. The default is {@link NetConditions#perfect}. */
    public TestSession conditions(NetConditions conditions) {
        network.conditions = requireNonNull(conditions);
        return this;
    }

    /** {@return this session} Gives one client conditions of its own from now on. With a loss of 1, it times out. */
    public TestSession conditions(NetWorld client, NetConditions conditions) {
        roster.deviceOf(client).conditions = requireNonNull(conditions);
        return this;
    }

    /** {@return this session} Sets the servers' ticks per second from now on, from 1 to 1000. The default is 30. */
    public TestSession tickRate(int perSecond) {
        ticker.setTickRate(perSecond);
        return this;
    }

    /** {@return this session} Gives one server a rate of its own from now on. */
    public TestSession tickRate(NetWorld server, int perSecond) {
        if (!roster.servers().contains(server)) {
            throw new IllegalArgumentException(server + " is not a server of this session.");
        }
        ticker.setRate(server, perSecond);
        return this;
    }

    /** {@return this session} Sets the clients' frames per second from now on, from 1 to 1000. The default is 30. */
    public TestSession frameRate(int perSecond) {
        ticker.setFrameRate(perSecond);
        return this;
    }

    /** {@return this session} Gives one client a rate of its own from now on. */
    public TestSession frameRate(NetWorld client, int perSecond) {
        ticker.setRate(known(client), perSecond);
        return this;
    }

    /** {@return the first server} */
    public NetWorld server() {
        return server;
    }

    /** {@return the server that a client is with, or has reached last} */
    public NetWorld serverOf(NetWorld client) {
        return roster.serverOf(client);
    }

    /**
     * {@return a further dedicated server} {@link PlayerController#clientTravel} leads there with the same invite and room.
     *
     * @param invite any text, or null for a room of the first server
     * @throws IllegalArgumentException if an open server has that invite and room
     */
    public NetWorld addServer(@Nullable String invite, String room, Level level) {
        return addServer(invite, room, level, builder -> {});
    }

    /** {@return a further dedicated server, whose builder {@code setUp} can add to} */
    public NetWorld addServer(@Nullable String invite, String room, Level level, Consumer<NetWorld.Builder> setUp) {
        return roster.addServer(requireNonNullElse(invite, INVITE), room, level, false, setUp);
    }

    /** {@return a new client that is playing} Throws {@link AssertionError} with the cause if it cannot get that far. */
    public NetWorld join() {
        return join(builder -> {});
    }

    /** {@return a new client that is playing} Its builder has the first level of each server so far, and {@code setUp} can add to it. */
    public NetWorld join(Consumer<NetWorld.Builder> setUp) {
        NetWorld client = connect(setUp);
        tickUntil(() -> client.getConnectionState() == ConnectionState.PLAYING
                || client.getDisconnect().isPresent());
        client.getDisconnect().ifPresent(why -> {
            throw new AssertionError("The client could not join. " + why);
        });
        return client;
    }

    /** {@return a new client, which connects as the session ticks} */
    public NetWorld connect() {
        return connect(builder -> {});
    }

    /** {@return a new client, which connects as the session ticks} {@code setUp} can add to its builder. */
    public NetWorld connect(Consumer<NetWorld.Builder> setUp) {
        return roster.addClient(setUp);
    }

    /** {@return a future of the first server's answer to a {@link ServerQuery}} It completes as the session ticks. */
    public CompletableFuture<ServerQuery.Answer> query() {
        return query(null, server.getRoom());
    }

    /**
     * {@return a future of the answer of the server that has an invite and a room} The query goes under the session's conditions.
     *
     * @param invite as given to {@code addServer}, so null for a room of the first server
     */
    public CompletableFuture<ServerQuery.Answer> query(@Nullable String invite, String room) {
        SimulatedClient device = new SimulatedClient(network);
        device.room = () -> room;
        QueryProbe query =
                new QueryProbe(device.connect(requireNonNullElse(invite, INVITE)), room, ServerQuery.Failure::new);
        ticker.add(query);
        return query.future();
    }

    /** {@return a client's controller on its server} Throws {@link IllegalStateException} if it has none now. */
    public PlayerController controllerOf(NetWorld client) {
        PlayerController own = known(client).getLocalPlayerController();
        if (own != null && probe(serverOf(client)).counterpartOf(own) instanceof PlayerController controller) {
            return controller;
        }
        throw new IllegalStateException(
                client + " has no controller on the server. It is " + client.getConnectionState() + ".");
    }

    /** {@return a client's controller on its server, as a subclass} */
    public <T extends PlayerController> T controllerOf(NetWorld client, Class<T> type) {
        return type.cast(controllerOf(client));
    }

    /** {@return a client's copy of one of a server's actors, or null if it does not hold one} */
    @SuppressWarnings("unchecked") // An id names actors of one class on every side.
    public <A extends Actor> @Nullable A replicaOf(A actor, NetWorld client) {
        return (A) counterpartOf(actor, actor.getWorld(), client);
    }

    /** {@return a client's copy of one of a server's components, or null if it does not hold one} */
    @SuppressWarnings("unchecked") // An id names components of one class on every side.
    public <C extends ActorComponent> @Nullable C replicaOf(C component, NetWorld client) {
        return (C) counterpartOf(component, component.getWorld(), client);
    }

    /** Breaks a client's connection for good, without a goodbye, as a crash would. Both sides notice in their next tick. */
    public void drop(NetWorld client) {
        roster.deviceOf(client).isGone = true;
        probe(client).stopReconnecting();
        cut(client);
    }

    /**
     * Ends a client's transport, as a change of network would. Both sides notice in their next tick. If the server has a
     * {@code reconnectWindow}, the session gives the client a new transport as soon as its conditions let anything through.
     */
    public void cut(NetWorld client) {
        roster.deviceOf(client).cut();
    }

    /** Lets {@code count} thirtieths of a second pass. At the default rates each is one tick, first of the servers and then of the clients. */
    public void tick(int count) {
        rethrow();
        for (int i = 0; i < count; i++) {
            ticker.step();
            rethrow();
        }
    }

    /** Ticks until a condition holds. Throws {@link AssertionError} after two minutes of virtual time. */
    public void tickUntil(BooleanSupplier condition) {
        for (int ticks = 0; !condition.getAsBoolean(); ticks++) {
            if (ticks == PATIENCE_SECONDS * Ticker.STEPS_PER_SECOND) {
                throw new AssertionError(
                        "The condition is still false after " + PATIENCE_SECONDS + " s of virtual time." + troubles());
            }
            tick(1);
        }
    }

    /** Ticks until traffic rests, or for 10 s if it does not. */
    public void settle() {
        drain(SETTLE_SECONDS, () -> {});
    }

    /**
     * Pauses actors' ticks and timers, lets the traffic drain, and throws {@link AssertionError} naming each actor and
     * visible field in which a client differs from its server. Clients that have closed are left out, unless their connection breaks down meanwhile.
     * It also fails for one mutable object in two places that a client sees, because that client has two objects. Steps pause
     * once the server has run those that the clients have predicted, so no input is lost.
     */
    public void assertConverged() {
        try (Pause pause = new Pause(roster)) {
            List<NetWorld> playing = roster.clients().stream()
                    .filter(client -> client.getConnectionState() == ConnectionState.PLAYING)
                    .toList();
            boolean rested = drain(PATIENCE_SECONDS, pause::followTravels);
            List<String> lines = new ArrayList<>();
            playing.forEach(client -> client.getDisconnect()
                    .filter(why -> BREAKDOWNS.contains(why.reason()))
                    .ifPresent(why -> lines.add(client + " closed as the traffic drained: " + why)));
            roster.clients().stream()
                    .filter(client -> client.getDisconnect().isEmpty())
                    .forEach(client -> lines.addAll(probe(serverOf(client)).differences(probe(client))));
            if (!rested) {
                lines.add(
                        0,
                        "traffic has not come to rest after " + PATIENCE_SECONDS + " s (" + network.conditions + ")");
            }
            rethrow();
            if (!lines.isEmpty()) {
                throw new AssertionError("The session has not converged:\n  " + String.join("\n  ", lines));
            }
        }
    }

    /** Closes the clients and the servers, and cancels the queries that have no answer yet. */
    @Override
    public void close() {
        network.passTime = () -> 0;
        ticker.cancelQueries();
        roster.clients().forEach(NetWorld::close);
        roster.servers().forEach(NetWorld::close);
        rethrow();
    }

    /** Quiet must last long enough for the server to have looked at every actor and every client's surroundings. */
    private boolean drain(int mostSeconds, Runnable afterTick) {
        int quietTicks = 0;
        for (int ticks = 0; ticks < mostSeconds * Ticker.STEPS_PER_SECOND; ticks++) {
            tick(1);
            afterTick.run();
            boolean quiet =
                    ticker.worlds().stream().allMatch(world -> probe(world).isAtRest()) && !roster.awaitsGoodbye();
            quietTicks = quiet ? quietTicks + 1 : 0;
            if (quietTicks >= 2
                    && quietTicks >= 2L * ticker.stepsOfSlowestTick() + slowestNoticeNanos() / Ticker.STEP_NANOS) {
                return true;
            }
        }
        return false;
    }

    private long slowestNoticeNanos() {
        return roster.servers().stream()
                .mapToLong(each -> probe(each).slowestNoticeNanos())
                .max()
                .orElseThrow();
    }

    private @Nullable Object counterpartOf(Object object, NetWorld home, NetWorld client) {
        return roster.isElsewhere(home, client) ? null : probe(client).counterpartOf(object);
    }

    private String troubles() {
        return ticker.worlds().stream()
                .flatMap(world -> Stream.concat(world.getDisconnect().stream(), world.getFaults().stream())
                        .map(trouble -> "\n  " + world + ": " + trouble))
                .collect(Collectors.joining());
    }

    private NetWorld known(NetWorld client) {
        roster.deviceOf(client);
        return client;
    }

    private static WorldProbe probe(NetWorld world) {
        return WorldProbe.of(world);
    }

    private void rethrow() {
        if (errors.isEmpty()) {
            return;
        }
        Throwable first = errors.get(0);
        errors.stream().filter(other -> other != first).forEach(first::addSuppressed);
        errors.clear();
        if (first instanceof RuntimeException e) {
            throw e;
        }
        throw first instanceof Error e ? e : new AssertionError("Game code threw " + first, first);
    }
}
