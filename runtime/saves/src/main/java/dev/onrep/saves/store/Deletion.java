package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request to delete some records, all in one transaction, once no world has any of them. */
public final class Deletion {
    /** The name of one record. */
    final String name;

    /** The others are those from this name up to but without {@link #until}. */
    final String from;

    final String until;

    // Only the writer's thread uses these two.
    final Backoff backoff = new Backoff();

    @Nullable
    SaveException failure;

    final CompletableFuture<@Nullable Void> outcome = new CompletableFuture<>();

    private final long startNanos = System.nanoTime();
    private final long patienceMillis;

    /** Takes the name of a record, and what the names of any others begin with. */
    public Deletion(String name, @Nullable String prefix, long patienceMillis) {
        this.name = name;
        this.patienceMillis = patienceMillis;
        from = prefix == null ? "" : prefix;
        until = prefix == null
                ? ""
                : prefix.substring(0, prefix.length() - 1) + (char) (prefix.charAt(prefix.length() - 1) + 1);
    }

    /**
     * {@return the outcome} It completes on another thread, so that what the game chains to it cannot hold up the writer. If
     * nothing else uses the database, that is closed by then.
     */
    public CompletableFuture<@Nullable Void> start(
            Database database, Function<String, Collection<String>> referencesIn) {
        Writer writer;
        try {
            writer = Writer.join(database, referencesIn);
        } catch (SaveException e) {
            return CompletableFuture.failedFuture(e);
        }
        writer.delete(this);
        // The caller gets a copy, because cancelling the stage itself would skip the leaving.
        return outcome.whenCompleteAsync((result, error) -> writer.leave().join())
                .copy();
    }

    boolean covers(Lease lease) {
        return lease.name.equals(name) || (!from.isEmpty() && lease.name.startsWith(from));
    }

    /** Fails the deletion if it has waited too long, and returns whether it has ended in any way. */
    boolean hasEnded() {
        if (System.nanoTime() - startNanos > TimeUnit.MILLISECONDS.toNanos(patienceMillis)) {
            outcome.completeExceptionally(
                    failure != null
                            ? failure
                            : new SaveException(
                                    "Nothing was deleted, because a world still has " + (from.isEmpty() ? name : from)
                                            + " after " + patienceMillis / 1000
                                            + " s. Close that world, or have the player leave it.",
                                    null));
        }
        return outcome.isDone();
    }
}
