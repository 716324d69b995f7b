package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** The saves of one world that are not durable yet. It holds two: the one being tried, and all later ones as one. */
public final class WriteQueue {
    final Backoff backoff = new Backoff();

    private final ArrayDeque<Transaction> waiting = new ArrayDeque<>();
    private @Nullable SaveException failure;
    private @Nullable SaveException unreported;
    private @Nullable SaveException refusal;
    private Runnable onEmpty = () -> {};
    private volatile long durableNanos;

    synchronized void add(Transaction save) {
        if (refusal != null) {
            drop(save, refusal);
        } else if (waiting.size() == 2) {
            waiting.getLast().add(save);
        } else {
            waiting.add(save);
        }
    }

    synchronized @Nullable Transaction first() {
        return waiting.peek();
    }

    synchronized void succeeded() {
        failure = null;
        durableNanos = Math.max(durableNanos, waiting.element().madeNanos);
        waiting.remove().waiting.forEach(future -> future.complete(null));
        whenEmpty(onEmpty);
    }

    synchronized void whenEmpty(Runnable action) {
        onEmpty = action;
        if (waiting.isEmpty()) {
            action.run();
        }
    }

    synchronized void failed(SaveException why) {
        unreported = failure == null ? why : unreported;
        failure = why;
    }

    /** Nothing of this world can be written any more, since a later save builds on the one that was refused. */
    synchronized void refuse(SaveException why) {
        refusal = why;
        waiting.forEach(save -> drop(save, why));
        waiting.clear();
        onEmpty.run();
    }

    private static void drop(Transaction save, SaveException why) {
        save.released.forEach(lease -> lease.isGivenUp = true);
        save.waiting.forEach(future -> future.completeExceptionally(why));
    }

    public synchronized boolean isEmpty() {
        return waiting.isEmpty();
    }

    /** {@return when the newest durable save was made, or 0 if there is none} */
    public long durableNanos() {
        return durableNanos;
    }

    /** {@return why the last attempt failed, if it did} */
    public synchronized @Nullable SaveException failure() {
        return failure;
    }

    /** {@return the first failure since the last success, once} */
    public synchronized @Nullable SaveException takeNewFailure() {
        SaveException why = unreported;
        unreported = null;
        return why;
    }

    /** {@return why nothing can be written any more, if a lease has been lost} */
    public synchronized @Nullable SaveException refusal() {
        return refusal;
    }
}
