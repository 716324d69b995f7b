package dev.onrep.rooms;

import java.lang.System.Logger.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The threads that tick the rooms, in the order that those fell due. A thread that stays in one tick for longer than a frame gets a stand-in,
 * so a room that blocks or hangs does not hold up the others. Only the dispatcher's thread calls this.
 */
final class TickPool {
    private final class Worker extends RoomThread {
        volatile @Nullable Room current;
        volatile long ticks;
        volatile boolean isRetired;

        // What the dispatcher has seen. It counts the time itself, so that a pause of the whole JVM is no room's fault.
        long seenTicks;
        long stuckNanos;
        boolean isAbandoned;

        Worker() {
            super(dispatcher, null, "onrep-room-" + ++threadsMade);
        }

        @Override
        public void run() {
            while (!isRetired) {
                Room room = due.poll();
                if (room == null) {
                    LockSupport.park();
                } else {
                    tick(room);
                }
                // One room's interrupt is not for the next.
                Thread.interrupted();
            }
            // It may have been woken for a room, which another thread must then take.
            LockSupport.unpark(dispatcher);
        }

        @SuppressWarnings("NonAtomicVolatileUpdate") // Only this thread writes it.
        private void tick(Room room) {
            ticks++;
            current = room;
            try {
                room.tick(dispatcher);
            } finally {
                current = null;
                if (room.hasEnded) {
                    ended.add(room);
                }
                if (finish(room) && busy.get() == 0) {
                    LockSupport.unpark(dispatcher);
                }
            }
        }
    }

    /** The rooms whose worlds have ended in a tick. */
    final Queue<Room> ended = new ConcurrentLinkedQueue<>();

    private final Thread dispatcher;
    private final Queue<Room> due = new ConcurrentLinkedQueue<>();
    private final AtomicInteger busy = new AtomicInteger();
    private final List<Worker> workers = new ArrayList<>();
    private int threadsMade;
    private boolean hasReportedLimit;

    TickPool(Thread dispatcher) {
        this.dispatcher = dispatcher;
    }

    void submit(Room room) {
        room.isBusy.set(true);
        busy.incrementAndGet();
        due.add(room);
    }

    /** Returns whether the caller is the first to end a room's turn, which its thread and the dispatcher may both try. */
    private boolean finish(Room room) {
        boolean isFirst = room.isBusy.getAndSet(false);
        if (isFirst) {
            busy.decrementAndGet();
        }
        return isFirst;
    }

    boolean isBusy() {
        return busy.get() > 0;
    }

    /** Returns whether some thread has been in the same tick at the last two looks. */
    boolean hasSlowTick() {
        for (Worker worker : workers) {
            if (worker.stuckNanos > 0 && !worker.isAbandoned) {
                return true;
            }
        }
        return false;
    }

    /** Wakes as many threads as the waiting rooms need. */
    void wake(int wanted) {
        int left = Math.min(wanted, busy.get());
        for (int i = 0; i < workers.size() && left > 0 && !due.isEmpty(); i++) {
            Worker worker = workers.get(i);
            if (!worker.isRetired && worker.current == null) {
                LockSupport.unpark(worker);
                left--;
            }
        }
    }

    /** Keeps so many threads free of long ticks, and tells of each room whose tick has passed the limit. Returns whether any thread is free. */
    boolean watch(int wanted, long passedNanos, long slowNanos, long hangNanos, BiConsumer<Room, Thread> onHang) {
        workers.removeIf(worker -> worker.isRetired && !worker.isAlive());
        int free = 0;
        for (Worker worker : workers) {
            Room room = worker.current;
            long ticks = worker.ticks;
            worker.stuckNanos = room != null && ticks == worker.seenTicks ? worker.stuckNanos + passedNanos : 0;
            worker.seenTicks = ticks;
            if (room != null && worker.stuckNanos > hangNanos && !worker.isAbandoned) {
                abandon(worker, room, onHang);
            } else if (!worker.isRetired && worker.stuckNanos <= slowNanos && ++free > wanted && room == null) {
                retire(worker);
            }
        }
        for (; free < wanted && workers.size() < wanted + RoomThread.MOST_REPLACED; free++) {
            Worker worker = new Worker();
            workers.add(worker);
            worker.start();
        }
        if (free < wanted && !hasReportedLimit) {
            Rooms.LOG.log(
                    Level.ERROR,
                    "Over " + RoomThread.MOST_REPLACED
                            + " threads are stuck in their rooms' ticks, and no more are started.");
        }
        hasReportedLimit |= free < wanted;
        return free > 0;
    }

    private void abandon(Worker worker, Room room, BiConsumer<Room, Thread> onHang) {
        worker.isAbandoned = true;
        retire(worker);
        if (finish(room)) {
            onHang.accept(room, worker);
            worker.interrupt();
        }
    }

    private static void retire(Worker worker) {
        worker.isRetired = true;
        LockSupport.unpark(worker);
    }

    void close() {
        workers.forEach(TickPool::retire);
    }
}
