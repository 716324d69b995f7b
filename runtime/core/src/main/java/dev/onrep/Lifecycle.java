package dev.onrep;

import dev.onrep.internal.link.Closure;
import dev.onrep.internal.link.Limits;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All of a world that involves threads: who may tick it, the tasks that others hand it, and closing it from anywhere. */
final class Lifecycle {
    static final int MAX_TASKS = 65_536;

    /** A tick that calls System.exit waits for shutdown hooks, so a hook that closes the world must not wait for ever. */
    private static final long PATIENCE_SECONDS = 5;

    private final WorldCore world;
    private final ReentrantLock lock = new ReentrantLock();
    private final AtomicBoolean inTick = new AtomicBoolean();
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>(MAX_TASKS);
    private final CountDownLatch ended = new CountDownLatch(1);

    /** The thread of the latest tick, or null until the first, when the game may still be handing the world over. */
    private volatile @Nullable Thread ticker;

    private volatile boolean running;
    private volatile boolean closeAsked;
    private volatile @Nullable Disconnect disconnect;

    Lifecycle(WorldCore world) {
        this.world = world;
    }

    void start() {
        exclusively(world.side()::start);
    }

    void tick(float seconds) {
        if (!(seconds >= 0 && Float.isFinite(seconds))) {
            throw new IllegalArgumentException("A tick's length must be zero or more seconds, but is " + seconds + ".");
        }
        if (!inTick.compareAndSet(false, true)) {
            throw new IllegalStateException(
                    world + " is already in a tick. Tick it from one loop, and never from its own hooks.");
        }
        try {
            ticker = Thread.currentThread();
            lock.lock();
            try {
                if (!closeAsked) {
                    world.step(seconds);
                }
                shutDownIfDue();
            } finally {
                lock.unlock();
            }
        } finally {
            inTick.set(false);
        }
        world.faults.rethrowEscaped();
    }

    /** Every tick is a whole number of steps, which is one unless the loop has fallen behind. */
    void run(int ticksPerSecond) {
        if (ticksPerSecond < 1 || ticksPerSecond > 1000) {
            throw new IllegalArgumentException(
                    "The ticks per second are " + ticksPerSecond + ", outside the range 1 to 1000.");
        }
        long stepNanos = Limits.SECOND / ticksPerSecond;
        running = true;
        try {
            for (long due = System.nanoTime(); !hasEnded(); ) {
                long late = System.nanoTime() - due;
                closeAsked |= Thread.currentThread().isInterrupted();
                if (late < 0 && !closeAsked) {
                    LockSupport.parkNanos(-late);
                } else {
                    long steps = 1 + Math.max(0, late) / stepNanos;
                    due += steps * stepNanos;
                    tick((float) steps / ticksPerSecond);
                }
            }
        } finally {
            running = false;
        }
    }

    void execute(Runnable task) {
        if (closeAsked) {
            throw new RejectedExecutionException(world + " is closed.");
        } else if (!tasks.offer(task)) {
            throw new RejectedExecutionException("This would be task " + (MAX_TASKS + 1) + " waiting for " + world
                    + ", over the limit of " + MAX_TASKS + ". Is it being ticked?");
        }
    }

    /** A task that a task adds waits for the next tick. */
    void runTasks() {
        for (int left = tasks.size(); left > 0; left--) {
            world.faults.guard(tasks.remove());
        }
    }

    void close() {
        closeAsked = true;
        Thread thread = ticker;
        boolean mayTick = thread == null || thread == Thread.currentThread();
        if (isCalledFromWithin() || (mayTick && world.faults.isGuarding())) {
            return;
        } else if (thread == null || mayTick || !thread.isAlive()) {
            ticker = thread == null ? null : Thread.currentThread();
            exclusively(() -> {});
            return;
        }
        try {
            LockSupport.unpark(thread);
            // Game code runs only on the ticking thread, so without a loop to wake, its actors end play in its next
            // tick.
            if (!(running && ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS))
                    && lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                try {
                    closeNetwork();
                } finally {
                    lock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Nullable
    Disconnect disconnect() {
        return disconnect;
    }

    boolean hasEnded() {
        return ended.getCount() == 0;
    }

    boolean isCalledFromWithin() {
        return lock.isHeldByCurrentThread();
    }

    void requireTickingThread(String method) {
        Thread thread = ticker;
        if (thread != Thread.currentThread() && thread != null) {
            throw new IllegalStateException(method + " was called on the thread "
                    + Thread.currentThread().getName() + ", but " + world + " ticks on " + thread.getName()
                    + ". Hand the work over with world.execute(...).");
        }
    }

    /** Reads the world from any thread, waiting for the end of another thread's tick. */
    <T> T betweenTicks(String method, Supplier<T> reading) {
        try {
            if (lock.tryLock() || lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
                try {
                    return reading.get();
                } finally {
                    lock.unlock();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(method + " was interrupted.", e);
        }
        throw new IllegalStateException(
                method + " has waited " + PATIENCE_SECONDS + " s for a tick of " + world + " to end.");
    }

    void requireOpen(String method) {
        if (hasEnded()) {
            throw new IllegalStateException(
                    method + " was called on " + world + ", which is closed (" + disconnect + ").");
        }
    }

    private void exclusively(Runnable work) {
        lock.lock();
        try {
            work.run();
            shutDownIfDue();
        } finally {
            lock.unlock();
        }
        world.faults.rethrowEscaped();
    }

    private void shutDownIfDue() {
        if (hasEnded() || !(closeAsked || world.side().closure() != null)) {
            return;
        }
        closeAsked = true;
        try {
            runTasks();
            if (disconnect == null && world.side().closure() == null) {
                world.publish();
            }
            closeNetwork();
            world.side().closeGame();
            world.play.endLevel(EndPlayReason.QUIT);
        } finally {

            ended.countDown();
        }
    }

    private void closeNetwork() {
        if (disconnect == null) {
            Closure closure = world.side().closure();
            disconnect = new Disconnect(
                    closure != null ? closure : new Closure(Closure.Reason.CLOSED, "The world was closed."));
            world.side().closeNetwork();
            world.instruments.settle(world.nowNanos);
        }
    }
}
