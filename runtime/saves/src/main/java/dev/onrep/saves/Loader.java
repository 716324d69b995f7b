package dev.onrep.saves;

import dev.onrep.saves.image.FieldPlacer;
import dev.onrep.saves.image.Image;
import dev.onrep.saves.image.RowReader;
import dev.onrep.saves.level.Contents;
import dev.onrep.saves.store.Lease;
import dev.onrep.saves.store.StoredRecord;
import dev.onrep.saves.store.Tenant;
import dev.onrep.spi.module.AuthorityView;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One record on its way from the database: first the lease and the rows, on the writer's thread, and then their images, on the world's. */
final class Loader {
    /** A record that is ready to be restored. */
    record Loaded(Contents contents, boolean isNew, long gameNanos) {}

    private static final long POLL_MILLIS = 10;

    final Lease lease;

    private final Tenant tenant;
    private final Settings settings;
    private final long patienceMillis;
    private final long startNanos = System.nanoTime();

    Loader(Tenant tenant, Settings settings, String name) {
        this.tenant = tenant;
        this.settings = settings;
        patienceMillis = settings.patienceMillis();
        lease = tenant.lease(name, settings.lease.toMillis());
    }

    /** Returns the record once it has come. If the classes cannot place it, or it is too long in coming, this throws. */
    @Nullable
    Loaded poll(List<ClassLoader> loaders) {
        StoredRecord stored = lease.takeRecord();
        if (stored != null) {
            return new Loaded(read(stored, loaders), stored.isNew(), stored.gameNanos());
        } else if (System.nanoTime() - startNanos > TimeUnit.MILLISECONDS.toNanos(patienceMillis)) {
            SaveException failure = lease.failure();
            throw failure != null
                    ? failure
                    : new SaveException(
                            "Another server, or another world of this one, still has " + lease.name() + " after "
                                    + patienceMillis / 1000 + " s. Close that one, or give this one a slot of its own.",
                            null);
        }
        return null;
    }

    /** Waits for the record, which is only right before play has begun. A failure of the database is not waited out. */
    Loaded await(List<ClassLoader> loaders) {
        while (true) {
            tenant.settle();
            Loaded loaded = poll(loaders);
            SaveException failure = lease.failure();
            if (loaded != null) {
                return loaded;
            } else if (failure != null) {
                throw new SaveException(String.valueOf(failure.getMessage()), failure.getCause());
            }
            try {
                Thread.sleep(POLL_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new SaveException("The wait for " + lease.name() + " was interrupted.", e);
            }
        }
    }

    private Contents read(StoredRecord stored, List<ClassLoader> loaders) {
        Contents contents = new Contents(lease);
        RowReader reader = new RowReader(new FieldPlacer(settings.discarded, stored.gone()), loaders);
        for (StoredRecord.Row row : stored.rows()) {
            Throwable error = AuthorityView.attempt(() -> read(row, reader, contents));
            if (error != null) {
                throw refusal(lease, "In the row " + row.id() + ", ", error);
            }
        }
        return contents;
    }

    private void read(StoredRecord.Row row, RowReader reader, Contents contents) {
        if (row.version() > settings.version()) {
            throw new IllegalArgumentException("a later build has saved version " + row.version()
                    + ", and the last migration of this one is " + settings.version() + ". Run the later build.");
        }
        Image image = reader.read(
                row.id(),
                row.json(),
                settings.migrations.tailMap(row.version(), false).values());
        if (image == null) {
            contents.dropped.add(row.id());
        } else {
            contents.resting.put(row.id(), image);
            if (row.version() < settings.version()) {
                contents.migrated.add(row.id());
            }
        }
    }

    /** Returns the error for a record that the game's classes cannot take. */
    static SaveException refusal(Lease record, String where, Throwable cause) {
        return new SaveException(
                "The save " + record.name() + " cannot be loaded, and is left as it is. " + where
                        + AuthorityView.describe(cause),
                cause);
    }
}
