package dev.onrep.rooms;

import dev.onrep.NetWorld;
import dev.onrep.transport.ServerTransport;
import java.lang.System.Logger.Level;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The threads that build the rooms' worlds, in the order of their opening. Building may wait for a save, so these are not the threads that
 * tick. A build that hangs is given up, and leaves its place to the next. Any thread may use this.
 */
final class BuildPool {
    private static final int MOST_AT_ONCE = 16;

    /** One call of {@code open}. */
    record Job(Room room, Function<ServerTransport, NetWorld> factory, CompletableFuture<NetWorld> opened) {}

    private final class Worker extends RoomThread {
        final Job job;
        long takenNanos;
        private @Nullable NetWorld world;

        Worker(Job job) {
            super(dispatcher, null, "onrep-room-builder");
            this.job = job;
        }

        @Override
        public void run() {
            Throwable error = Room.failureOf(() -> world = job.room.build(job.factory, dispatcher));
            boolean isInTime = finish(this);
            if (isInTime && error != null) {
                reportFailure(job.room, error);
                job.opened.completeExceptionally(error);
            } else if (isInTime) {
                job.room.world = world;
                done.add(job.room);
                job.opened.complete(world);
            } else if (world != null) {
                // The interrupt that was meant for the build must not abort the closing.
                Thread.interrupted();
                job.room.discard(world);
            }
        }
    }

    /** The rooms that have a world now, or never will. */
    final Queue<Room> done = new ConcurrentLinkedQueue<>();

    private final Thread dispatcher;
    private final Directory directory;

    // These are guarded by this object. The limit on rooms bounds the queue.
    private final Queue<Job> waiting = new ArrayDeque<>();
    private final List<Worker> running = new ArrayList<>();
    private int stuck;

    BuildPool(Thread dispatcher, Directory directory) {
        this.dispatcher = dispatcher;
        this.directory = directory;
    }

    synchronized void submit(Job job) {
        waiting.add(job);
        startWaiting();
    }

    /** Gives up the builds that have taken too long. The dispatcher counts the time, so that a pause of the whole JVM is no room's fault. */
    synchronized void watch(long passedNanos, long limitNanos) {
        for (int i = running.size() - 1; i >= 0; i--) {
            Worker worker = running.get(i);
            worker.takenNanos += passedNanos;
            if (worker.takenNanos > limitNanos) {
                running.remove(i);
                giveUp(worker, limitNanos);
            }
        }
        startWaiting();
    }

    private void giveUp(Worker worker, long limitNanos) {
        String name = worker.job.room.name;
        IllegalStateException error = new IllegalStateException(
                directory.isClosing()
                        ? "The rooms were closed while \"" + name + "\" was being built."
                        : "Building \"" + name + "\" has taken over " + TimeUnit.NANOSECONDS.toMillis(limitNanos)
                                + " ms. Its thread is here.");
        error.setStackTrace(worker.getStackTrace());
        stuck++;
        refuse(worker.job, error);
        worker.interrupt();
    }

    /** Returns whether a build has ended before it was given up. */
    private synchronized boolean finish(Worker worker) {
        boolean isInTime = running.removeIf(each -> each == worker);
        stuck -= isInTime ? 0 : 1;
        startWaiting();
        return isInTime;
    }

    private void startWaiting() {
        boolean isClosing = directory.isClosing();
        boolean refuses = isClosing || stuck >= RoomThread.MOST_REPLACED;
        while (!waiting.isEmpty() && (refuses || running.size() < MOST_AT_ONCE)) {
            Job job = waiting.remove();
            if (refuses) {
                refuse(
                        job,
                        new IllegalStateException(
                                isClosing
                                        ? "The rooms were closed before \"" + job.room.name + "\" was built."
                                        : stuck + " threads are stuck in building rooms, and no more are started."));
            } else {
                Worker worker = new Worker(job);
                running.add(worker);
                worker.start();
            }
        }
    }

    /** The caller may be the dispatcher, which must not run what the game has chained to the future. */
    @SuppressWarnings("FutureReturnValueIgnored") // Completing a future throws nothing.
    private void refuse(Job job, Throwable error) {
        reportFailure(job.room, error);
        CompletableFuture.runAsync(() -> job.opened.completeExceptionally(error));
    }

    private void reportFailure(Room room, Throwable error) {
        room.hasEnded = true;
        done.add(room);
        if (!directory.isClosing()) {
            Rooms.LOG.log(Level.ERROR, "The room \"" + room.name + "\" has failed to open.", error);
        }
    }
}
