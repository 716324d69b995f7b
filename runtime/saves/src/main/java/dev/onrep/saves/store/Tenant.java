package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One world's use of a database: its leases and its saves. If the world hangs, another thread can end all of that. */
public final class Tenant {
    /** How long a closing world waits for a database that fails. */
    private static final long CLOSING_NANOS = TimeUnit.SECONDS.toNanos(5);

    private static final long CLOSING_POLL_MILLIS = 100;

    public final WriteQueue queue = new WriteQueue();

    private final Writer writer;

    /** The writer holds each for as long as it matters. */
    private final Set<Lease> leases = Collections.newSetFromMap(new WeakHashMap<>());

    private final AtomicBoolean hasLoss = new AtomicBoolean();
    private boolean hasLeft;

    /** @param referencesIn gives the ids of the rows that a row's JSON refers to */
    public Tenant(Database database, Function<String, Collection<String>> referencesIn) {
        writer = Writer.join(database, referencesIn);
    }

    /** {@return a lease that the writer begins to ask for} */
    public synchronized Lease lease(String name, long millis) {
        if (hasLeft) {
            throw abandonment();
        }
        Lease lease = new Lease(name, millis, () -> hasLoss.set(true));
        leases.add(lease);
        writer.ask(lease);
        return lease;
    }

    /** {@return whether any lease has been lost since the last call} */
    public boolean takeLoss() {
        return hasLoss.getAndSet(false);
    }

    /** Ends a lease, or the asking for it, without a save. */
    public synchronized void giveUp(Lease lease) {
        if (!hasLeft) {
            writer.giveUp(lease);
        }
    }

    public synchronized void write(Transaction save) {
        if (hasLeft) {
            save.waiting.forEach(future -> future.completeExceptionally(abandonment()));
        } else {
            writer.write(queue, save);
        }
    }

    /** Waits until all that is pending has been tried once more. */
    public void settle() {
        tryPending().join();
    }

    private synchronized CompletableFuture<Void> tryPending() {
        return hasLeft ? CompletableFuture.completedFuture(null) : writer.tryPending();
    }

    /** Waits for the last saves. If this was the last user and they are written, the database is closed by then. */
    public void leave() {
        long deadline = System.nanoTime() + CLOSING_NANOS;
        await(tryPending(), deadline);
        while (!queue.isEmpty() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(CLOSING_POLL_MILLIS));
            await(tryPending(), deadline);
        }
        if (beginLeaving()) {
            CompletableFuture<Void> left = writer.leave();
            if (queue.isEmpty()) {
                await(left, deadline);
            }
        }
    }

    /** A large save can take any time, and the process may end after the closing. So only a lost database cuts the wait short. */
    private void await(CompletableFuture<Void> attempt, long deadline) {
        while (!attempt.isDone() && (System.nanoTime() - deadline < 0 || !writer.isUnreachable())) {
            attempt.copy()
                    .completeOnTimeout(null, CLOSING_POLL_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    /** {@return why a save is still to be written after {@link #leave}, if one is} */
    public @Nullable SaveException whyUnwritten() {
        SaveException failure = queue.failure();
        if (queue.isEmpty()) {
            return null;
        }
        return failure != null ? failure : new SaveException("The database does not answer.", null);
    }

    /** Takes no more saves, and ends every lease once the saves that have been made are written. This does not wait. */
    @SuppressWarnings("FutureReturnValueIgnored") // A round catches its own failures.
    public synchronized void abandon() {
        if (beginLeaving()) {
            List<Lease> all = List.copyOf(leases);
            queue.whenEmpty(() -> all.forEach(lease -> lease.isGivenUp = true));
            writer.leave();
        }
    }

    private synchronized boolean beginLeaving() {
        boolean isFirst = !hasLeft;
        hasLeft = true;
        return isFirst;
    }

    private static SaveException abandonment() {
        return new SaveException(
                "This world saves no more, because it stopped responding and its leases were let go.", null);
    }
}
