package dev.onrep.rooms;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The thread that keeps the rooms' time, and moves their datagrams. All rooms fall due together, so one poll serves them all. */
final class Dispatcher extends Thread {
    /** While rooms tick, what they have sent waits at most this long. */
    private static final long FLUSH_NANOS = TimeUnit.MILLISECONDS.toNanos(2);

    /** Of a longer gap between two looks at the threads, the rest was a pause of the whole process. */
    private static final long LONGEST_LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private static final long LONGEST_WAIT_FOR_THREAD_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** It is longer than the longest frame. */
    private static final long LONGEST_SILENCE_NANOS = TimeUnit.SECONDS.toNanos(2);

    volatile int threads = Runtime.getRuntime().availableProcessors();
    volatile long hangNanos = TimeUnit.SECONDS.toNanos(10);

    /** Saves wait half a minute for a world that another server has, so building needs longer than a tick. */
    volatile long leastBuildNanos = TimeUnit.MINUTES.toNanos(1);

    final BuildPool builds;

    private final Switchboard switchboard;
    private final Directory directory;
    private final int ticksPerSecond;
    private final long frameNanos;
    private final TickPool pool = new TickPool(this);
    private final List<Room> playing = new ArrayList<>();
    private volatile long soundNanos = System.nanoTime();
    private long frame;
    private long closingFrames;

    Dispatcher(Switchboard switchboard, Directory directory, int ticksPerSecond) {
        super("onrep-rooms");
        // The caller may be a daemon, and the process must live for as long as its rooms do.
        setDaemon(false);
        this.switchboard = switchboard;
        this.directory = directory;
        this.ticksPerSecond = ticksPerSecond;
        builds = new BuildPool(this, directory);
        frameNanos = TimeUnit.SECONDS.toNanos(1) / ticksPerSecond;
    }

    boolean isTicking() {
        return isAlive() && System.nanoTime() - soundNanos < LONGEST_SILENCE_NANOS;
    }

    @Override
    public void run() {
        try {
            long start = System.nanoTime();
            for (long last = start; !directory.isFinished(); ) {
                long now = System.nanoTime();
                look(now, (now - start) / frameNanos + 1, Math.min(now - last, LONGEST_LOOK_NANOS));
                last = now;
                long untilFrame = start + frame * frameNanos - System.nanoTime();
                if (pool.isBusy()) {
                    LockSupport.parkNanos(Math.min(FLUSH_NANOS, untilFrame));
                } else {
                    // The last room may have finished since this look began.
                    guarded(switchboard::send);
                    LockSupport.parkNanos(untilFrame);
                }
                Thread.interrupted();
            }
        } finally {
            pool.close();
            switchboard.close();
        }
    }

    private void look(long nowNanos, long frameDue, long passedNanos) {
        // A room that is closing waits inside its tick for the last acks, so a long tick needs polls too.
        if (frameDue > frame || pool.hasSlowTick()) {
            guarded(() -> switchboard.receive(nowNanos));
        }
        boolean hasFreeThread = pool.watch(
                threads, passedNanos, Math.min(frameNanos, LONGEST_WAIT_FOR_THREAD_NANOS), hangNanos, this::giveUp);
        if (hasFreeThread) {
            soundNanos = nowNanos;
        }
        for (Room room = pool.ended.poll(); room != null; room = pool.ended.poll()) {
            remove(room, DisconnectReason.SERVER_CLOSED, "The room has closed.");
        }
        if (frameDue > frame) {
            frame = frameDue;
            beginFrame();
        }
        pool.wake(threads);
        if (pool.isBusy()) {
            guarded(switchboard::send);
        }
    }

    private void beginFrame() {
        playing.removeIf(room -> room.gone.isDone());
        boolean isClosing = directory.isClosing();
        closingFrames += isClosing ? 1 : 0;
        builds.watch(frameNanos, closingFrames * frameNanos > hangNanos ? 0 : Math.max(leastBuildNanos, hangNanos));
        for (Room room = builds.done.poll(); room != null; room = builds.done.poll()) {
            if (room.world != null) {
                room.frame = frame - 1;
                room.hosting.setTicksPerSecond(ticksPerSecond);
                playing.add(room);
            } else if (isClosing) {
                remove(room, DisconnectReason.SERVER_CLOSED, "The server closed.");
            } else {
                remove(room, DisconnectReason.REFUSED, "The room has failed to open.");
            }
        }
        for (Room room : playing) {
            NetWorld world = room.world;
            if (isClosing && world != null) {
                world.disconnect();
            }
            // A room that is still busy misses this frame, and its next tick is the longer for it.
            if (!room.isBusy.get() && !room.hasEnded) {
                room.seconds = (float) (frame - room.frame) / ticksPerSecond;
                room.frame = frame;
                pool.submit(room);
            }
        }
    }

    private void giveUp(Room room, Thread thread) {
        IllegalStateException where = new IllegalStateException("The room's thread is here.");
        where.setStackTrace(thread.getStackTrace());
        Rooms.LOG.log(
                Level.ERROR,
                "[" + room.world + "] The room is given up, because one tick has taken over "
                        + TimeUnit.NANOSECONDS.toMillis(hangNanos) + " ms.",
                where);
        room.hasEnded = true;
        remove(room, DisconnectReason.SERVER_CLOSED, "The room has stopped responding.");
    }

    private void remove(Room room, DisconnectReason reason, String message) {
        if (!room.gone.isDone()) {
            switchboard.clear(room.transport, reason, message);
            Throwable error = Room.failureOf(room.hosting::release);
            if (error != null) {
                Rooms.LOG.log(Level.ERROR, "A module of the room \"" + room.name + "\" has failed to let go.", error);
            }
            directory.remove(room);
        }
    }

    /** Without its transport no room can go on, so they are closed in order, and can still save. */
    private void guarded(Runnable transportCall) {
        Throwable error = Room.failureOf(transportCall);
        if (error != null && directory.beginClosing()) {
            Rooms.LOG.log(Level.ERROR, "All rooms close, because their transport has thrown.", error);
        }
    }
}
