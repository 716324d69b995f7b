package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One world's sole right to a record. The writer takes it and renews it, and the world's thread polls it. */
public final class Lease {
    final String name;
    final String token = UUID.randomUUID().toString();
    final long millis;

    private final Runnable onLoss;

    // Only the writer's thread uses these four.
    final Backoff backoff = new Backoff();
    long renewAtNanos;

    /** Whether the database may have this token, which it can even if the asking has failed. */
    boolean mayBeHeld;

    /** The id of the save that the next one builds on, or empty for a record that has had none. */
    String lastSave = "";

    volatile boolean isHeld;
    volatile @Nullable StoredRecord loaded;
    volatile @Nullable SaveException failure;
    volatile boolean isGivenUp;
    volatile boolean wasTaken;

    private volatile boolean isLost;

    Lease(String name, long millis, Runnable onLoss) {
        this.name = name;
        this.millis = millis;
        this.onLoss = onLoss;
    }

    public String name() {
        return name;
    }

    /** {@return the record once it has been leased and read, to the first caller only} */
    public @Nullable StoredRecord takeRecord() {
        StoredRecord record = loaded;
        if (record != null) {
            loaded = null;
        }
        return record;
    }

    /** {@return why the last attempt to take it failed, unless that was only because another has it} */
    public @Nullable SaveException failure() {
        return failure;
    }

    /** {@return whether it still waits, and has found the record in another world's hands} */
    public boolean waitsForAnother() {
        return wasTaken && !isHeld;
    }

    /** {@return whether it ran out and another server took the record} */
    public boolean isLost() {
        return isLost;
    }

    void lose() {
        isLost = true;
        onLoss.run();
    }

    /** {@return the error of a world that has lost this lease} */
    public SaveException loss() {
        return new SaveException(
                "The lease on " + name + " ran out, and another server has taken it. This world can save no more,"
                        + " and what has happened in it since its last save is lost.",
                null);
    }
}
