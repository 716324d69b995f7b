package dev.onrep.rooms;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import dev.onrep.spi.module.Doorway;
import dev.onrep.spi.module.Hosting;
import dev.onrep.transport.ServerTransport;
import java.lang.System.Logger.Level;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One world under its name, from the call of {@code open} until it has ended or been given up. */
final class Room {
    final String name;
    final RoomTransport transport = new RoomTransport(() -> this.world != null);
    final Hosting hosting;

    /** Completes when the name is free again. */
    final CompletableFuture<@Nullable Void> gone = new CompletableFuture<>();

    /** Whether it is with the pool. */
    final AtomicBoolean isBusy = new AtomicBoolean();

    /** Null until it has been built in time. */
    volatile @Nullable NetWorld world;

    volatile boolean hasEnded;

    /** The dispatcher's frame of its last tick, and the length of its next. */
    long frame;

    float seconds;

    Room(String name, Doorway doorway) {
        this.name = name;
        hosting = new Hosting(doorway, name);
    }

    NetWorld build(Function<ServerTransport, NetWorld> factory, Thread keeper) {
        NetWorld built = hosting.build(() -> factory.apply(transport));
        hosting.park(keeper);
        return built;
    }

    /** What comes out of a tick has got past the game's {@code onError}, or has come from that, so it ends the room. */
    void tick(Thread keeper) {
        NetWorld own = requireNonNull(world);
        Throwable error = failureOf(() -> own.tick(seconds));
        if (error != null) {
            Rooms.LOG.log(Level.ERROR, "[" + own + "] The room closes, because its tick has thrown.", error);
            close(own, error);
        }
        hasEnded = error != null || hosting.hasEnded();
        hosting.park(keeper);
    }

    /** Closes a world that has been built too late to be ticked, on the thread that has built it. */
    void discard(NetWorld late) {
        hosting.park(Thread.currentThread());
        close(late, null);
    }

    private static void close(NetWorld world, @Nullable Throwable logged) {
        Throwable error = failureOf(world::close);
        if (error != null && !error.equals(logged)) {
            Rooms.LOG.log(Level.ERROR, "[" + world + "] Its closing has thrown.", error);
        }
    }

    static @Nullable Throwable failureOf(Runnable gameCode) {
        try {
            gameCode.run();
            return null;
        } catch (Throwable e) {
            return e;
        }
    }

    boolean isClosing() {
        return hasEnded || hosting.isClosing();
    }
}
