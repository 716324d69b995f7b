package dev.onrep.rooms;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import dev.onrep.spi.module.Doorway;
import dev.onrep.spi.module.Reception;
import dev.onrep.transport.ServerTransport;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Many worlds behind one port, ticked on a pool of threads. Use it for a server with many matches, or a dungeon for each party. A client
 * names its room with {@link NetWorld.Builder#room}.
 *
 * <pre>{@code
 * Rooms rooms = Rooms.on(QuicServer.bind(7777), 30);
 * rooms.open("cave-7", transport -> NetWorld.builder().level(cave).dedicatedServer(transport));
 * }</pre>
 *
 * <p>Any thread may use it. Each world is ticked by one thread at a time, but not always the same one, so reach into a world only with
 * {@link NetWorld#execute}. The process lives until {@link #close}.
 */
public final class Rooms implements AutoCloseable {
    static final System.Logger LOG = System.getLogger("dev.onrep");

    private final Doorway doorway = new Doorway();
    private final Directory directory = new Directory();
    private final Reception reception = new Reception(doorway, this::readStatus);
    private final Dispatcher dispatcher;
    private final ThreadPoolExecutor statusReader;

    private Rooms(ServerTransport transport, int ticksPerSecond) {
        dispatcher = new Dispatcher(
                new Switchboard(transport, doorway, reception, directory::get), directory, ticksPerSecond);
        statusReader = new ThreadPoolExecutor(
                0,
                1,
                1,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> new RoomThread(dispatcher, work, "onrep-rooms-status"));
    }

    private void readStatus(Runnable reading) {
        statusReader.execute(reading);
    }

    /**
     * {@return running rooms, of which none is open yet} They own the transport.
     *
     * @param ticksPerSecond from 1 to 1,000, for every room
     */
    public static Rooms on(ServerTransport transport, int ticksPerSecond) {
        if (ticksPerSecond < 1 || ticksPerSecond > 1000) {
            transport.close();
            throw new IllegalArgumentException(
                    "The ticks per second are " + ticksPerSecond + ", outside the range 1 to 1000.");
        }
        Rooms rooms = new Rooms(requireNonNull(transport), ticksPerSecond);
        rooms.dispatcher.start();
        return rooms;
    }

    /**
     * {@return a future of a room's world} The function runs on a thread of the pool, and must build a server on the transport that it is
     * given. Clients that ask for the room wait from now on, and it goes when its world closes. If one of this name is closing, the new
     * one is built after that.
     *
     * <p>The future fails with what the function throws, which is also logged. It fails with {@link IllegalStateException} if the name is
     * in use, the limit on rooms is reached, the rooms have been closed, or building {@linkplain #setHangTimeout hangs}.
     *
     * @param name up to 64 characters; a client that names no room gets the one whose name is empty
     * @throws IllegalArgumentException if no room can have the name
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Building reports its own failure.
    public CompletableFuture<NetWorld> open(String name, Function<ServerTransport, NetWorld> world) {
        requireNonNull(world);
        Room room = new Room(Doorway.checkedName(name), doorway);
        CompletableFuture<NetWorld> opened = new CompletableFuture<>();
        try {
            directory.add(room).thenRun(() -> dispatcher.builds.submit(new BuildPool.Job(room, world, opened)));
        } catch (IllegalStateException e) {
            opened.completeExceptionally(e);
        }
        return opened;
    }

    /** {@return the world of a room that has been built and is not closing} */
    public Optional<NetWorld> find(String name) {
        return Optional.ofNullable(directory.get(name))
                .filter(room -> !room.isClosing())
                .map(room -> room.world);
    }

    /** {@return a snapshot of the rooms that are open or opening, each with its number of players} A kept seat counts as a player. */
    public SortedMap<String, Integer> getPlayerCounts() {
        SortedMap<String, Integer> counts = new TreeMap<>();
        directory.named().stream()
                .filter(room -> !room.isClosing())
                .forEach(room -> counts.put(room.name, room.hosting.players()));
        return Collections.unmodifiableSortedMap(counts);
    }

    /**
     * Gives what a {@link dev.onrep.ServerQuery} that names no room is told, beside the players of all rooms. A room whose name is empty
     * answers in its place. The supplier runs on a thread of its own, at most once a tick and only if someone asks. It has the limit of
     * {@link NetWorld.Builder#status}, and its first failure is logged.
     */
    public void setStatus(Supplier<Map<String, String>> status) {
        reception.setStatus(
                requireNonNull(status), error -> LOG.log(Level.ERROR, "The status of the rooms has failed.", error));
    }

    /** Limits the rooms. The default is 10,000. */
    public void setMaxRooms(int count) {
        directory.setMost(positive("setMaxRooms", count));
    }

    /** Limits the players of all rooms together, beside each world's own {@code maxConnections}. The default is 1,024. */
    public void setMaxConnections(int count) {
        doorway.setMaxConnections(positive("setMaxConnections", count));
    }

    /** Limits the players from one IPv4 address or IPv6 /64 in all rooms together. Loopback is exempt. The default is 16. */
    public void setMaxConnectionsPerAddress(int count) {
        doorway.setMaxConnectionsPerAddress(positive("setMaxConnectionsPerAddress", count));
    }

    /** Limits the background data that all rooms together hold for their clients. The default is 128 MiB. */
    public void setMaxTotalBackgroundBytes(int bytes) {
        doorway.setMaxTotalBackgroundBytes(positive("setMaxTotalBackgroundBytes", bytes));
    }

    /** Sets how many threads tick the rooms. The default is one for each processor. */
    public void setThreads(int count) {
        dispatcher.threads = positive("setThreads", count);
    }

    /**
     * Sets how long one tick may take before its room is given up. The room's players are then disconnected, its leases are released, and
     * its thread is interrupted and replaced. The default is 10 seconds. Building a world may take a minute, or this long if that is
     * longer.
     */
    public void setHangTimeout(Duration timeout) {
        if (timeout.compareTo(Duration.ofMillis(1)) < 0 || timeout.compareTo(Duration.ofDays(365)) > 0) {
            throw new IllegalArgumentException(
                    "The timeout is " + timeout + ", outside the range of a millisecond to 365 days.");
        }
        dispatcher.hangNanos = timeout.toNanos();
    }

    /** Lets a test see a build given up without waiting for a minute. */
    void setLeastBuildTime(Duration time) {
        dispatcher.leastBuildNanos = time.toNanos();
    }

    private static int positive(String setter, int value) {
        if (value < 1) {
            throw new IllegalArgumentException(setter + " needs at least 1, but got " + value + ".");
        }
        return value;
    }

    /** {@return whether the rooms are being ticked} They are not once closed, nor while every thread is stuck. Use it in a health check. */
    public boolean isTicking() {
        return dispatcher.isTicking();
    }

    /** Begins to {@link #close}, and returns at once. */
    public void disconnect() {
        directory.beginClosing();
    }

    /** {@return whether every room has ended and the transport is closed} */
    public boolean isClosed() {
        return !dispatcher.isAlive();
    }

    /** Waits until {@link #isClosed}. */
    public void awaitClosed() throws InterruptedException {
        dispatcher.join();
    }

    /**
     * Closes every world, as {@link NetWorld#disconnect} does, and then the transport. It waits for all that, unless it is called from a
     * room or the thread is interrupted. Any thread may call this, any number of times.
     */
    @Override
    public void close() {
        disconnect();
        if (!RoomThread.isCurrentOf(dispatcher)) {
            try {
                awaitClosed();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
