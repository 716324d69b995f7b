package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The thread that does all of a process's work on one database. It lasts while a world uses it, or a save is still to be written. */
final class Writer {
    private static final Map<Object, Writer> OPEN = new HashMap<>();

    /** How often it asks for a lease that another server has. */
    private static final long POLL_MILLIS = 50;

    /** Asking for one lease must not hold up the other worlds' saves. */
    private static final int ASKING_LOCK_MILLIS = 50;

    private static final int RENEWALS_PER_LEASE = 4;

    private static final int MOST_DELETIONS = 10_000;

    /** Each waits for the disk, and many in a row would hold up the saves and the renewals. */
    private static final int DELETIONS_PER_ROUND = 16;

    private final Object identity;
    private final Database database;
    private final Session session;
    private final Statements statements;
    private final ScheduledExecutorService thread;
    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
    private final Set<WriteQueue> queues = ConcurrentHashMap.newKeySet();
    private final Queue<Deletion> deletions = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean isWoken = new AtomicBoolean();

    /** Guarded by {@link #OPEN}. */
    private int users;

    // Each job waits out its own failures, so that a refused save delays no other world and no renewal.
    private final Backoff connecting = new Backoff();
    private final Backoff releasing = new Backoff();
    private final Backoff renewing = new Backoff();

    @SuppressWarnings("FutureReturnValueIgnored") // A round catches its own failures.
    private Writer(Object identity, Database database, Function<String, Collection<String>> referencesIn) {
        this.identity = identity;
        this.database = database;
        session = new Session(database);
        statements = new Statements(database, referencesIn);
        thread = Executors.newSingleThreadScheduledExecutor(work -> {
            Thread made = new Thread(work, "onrep-saves");
            made.setDaemon(true);
            return made;
        });
        thread.scheduleWithFixedDelay(this::roundIfDue, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Returns the writer of a database, for the caller to {@link #leave}. */
    static Writer join(Database database, Function<String, Collection<String>> referencesIn) {
        Object identity = database.identity();
        synchronized (OPEN) {
            Writer writer = OPEN.get(identity);
            if (writer == null) {
                database.open();
                writer = new Writer(identity, database, referencesIn);
                OPEN.put(identity, writer);
            }
            writer.users++;
            return writer;
        }
    }

    /** Returns the end of one more attempt at what is pending. */
    CompletableFuture<Void> leave() {
        synchronized (OPEN) {
            users--;
            return CompletableFuture.runAsync(() -> round(true), thread);
        }
    }

    void ask(Lease lease) {
        leases.add(lease);
        wake();
    }

    void giveUp(Lease lease) {
        lease.isGivenUp = true;
        wake();
    }

    void write(WriteQueue queue, Transaction save) {
        synchronized (queues) {
            queue.add(save);
            queues.add(queue);
        }
        wake();
    }

    void delete(Deletion deletion) {
        synchronized (deletions) {
            if (deletions.size() < MOST_DELETIONS) {
                deletions.add(deletion);
            } else {
                deletion.outcome.completeExceptionally(new SaveException(
                        MOST_DELETIONS + " deletions are waiting already, which is the limit.", null));
            }
        }
        wake();
    }

    /** Returns the end of one more attempt at what is pending, if anything is. */
    CompletableFuture<Void> tryPending() {
        return !queues.isEmpty()
                        || !deletions.isEmpty()
                        || leases.stream().anyMatch(lease -> !lease.isHeld || lease.isGivenUp)
                ? CompletableFuture.runAsync(() -> round(true), thread)
                : CompletableFuture.completedFuture(null);
    }

    boolean isUnreachable() {
        return session.isUnreachable();
    }

    private void wake() {
        if (isWoken.compareAndSet(false, true)) {
            thread.execute(this::roundIfDue);
        }
    }

    private void roundIfDue() {
        isWoken.set(false);
        if (connecting.isDue()) {
            round(false);
        }
    }

    private void round(boolean isForced) {
        deletions.removeIf(Deletion::hasEnded);
        for (WriteQueue queue : queues) {
            if (!attempt(() -> drain(queue), queue.backoff, isForced, queue::failed)) {
                return;
            }
        }
        if (!attempt(this::releaseGivenUp, releasing, isForced, why -> {})
                || !attempt(this::renew, renewing, isForced, why -> {})) {
            return;
        }
        // They take turns, so that those which wait for a world do not keep the others waiting.
        for (int left = Math.min(DELETIONS_PER_ROUND, deletions.size()); left > 0; left--) {
            Deletion deletion = deletions.element();
            boolean goesOn =
                    attempt(() -> carryOut(deletion), deletion.backoff, isForced, why -> deletion.failure = why);
            deletions.remove();
            if (!deletion.outcome.isDone()) {
                deletions.add(deletion);
            }
            if (!goesOn) {
                return;
            }
        }
        for (Lease lease : wanted()) {
            if (!attempt(() -> acquire(lease), lease.backoff, isForced, why -> lease.failure = why)) {
                return;
            }
        }
        closeIfUnused();
    }

    @FunctionalInterface
    private interface Job {
        void run() throws SQLException;
    }

    /** Returns whether the round can go on, which it cannot without a connection. Everything that waits then hears of that. */
    private boolean attempt(Job job, Backoff backoff, boolean isForced, Consumer<SaveException> onFailure) {
        if (!isForced && !backoff.isDue()) {
            return true;
        }
        SaveException failure = failureOf(job);
        if (failure == null) {
            backoff.succeeded();
            if (session.isConnected()) {
                connecting.succeeded();
            }
            return true;
        }
        backoff.failed();
        SaveException outage = failureOf(session::connect);
        if (outage == null) {
            connecting.succeeded();
            onFailure.accept(failure);
            return true;
        }
        connecting.failed();
        queues.forEach(queue -> queue.failed(outage));
        leases.forEach(lease -> lease.failure = outage);
        deletions.forEach(deletion -> deletion.failure = outage);
        forgetUnasked();
        closeIfUnused();
        return false;
    }

    /** It catches errors too, since one such as a lack of memory would otherwise end the rounds for good, and silently. */
    private @Nullable SaveException failureOf(Job job) {
        try {
            job.run();
            return null;
        } catch (SQLException | RuntimeException | Error e) {
            session.close();
            return describe(e);
        }
    }

    private SaveException describe(Throwable cause) {
        // A failed batch quotes its whole statement, with the players' data, and has the plain cause next in its chain.
        Throwable plain =
                cause instanceof SQLException sql && sql.getNextException() != null ? sql.getNextException() : cause;
        return plain instanceof SaveException own
                ? own
                : new SaveException(
                        database + " has failed: " + (plain instanceof SQLException ? plain.getMessage() : plain),
                        plain);
    }

    private void drain(WriteQueue queue) throws SQLException {
        // A world that saves all the time must not keep the others, and the renewals, waiting.
        for (int left = 2; left > 0; left--) {
            Transaction save = queue.first();
            if (save != null) {
                write(save, queue);
            }
        }
        synchronized (queues) {
            if (queue.isEmpty()) {
                queues.remove(queue);
            }
        }
    }

    private void write(Transaction save, WriteQueue queue) throws SQLException {
        Optional<SaveException> refusal =
                session.run(Session.LOCK_MILLIS, connection -> Optional.ofNullable(statements.write(connection, save)));
        if (refusal.isEmpty()) {
            save.records.keySet().forEach(lease -> lease.lastSave = save.id);
            leases.removeAll(save.released);
            queue.succeeded();
        } else {
            queue.refuse(refusal.get());
        }
    }

    private void forgetUnasked() {
        leases.removeIf(lease -> lease.isGivenUp && !lease.mayBeHeld);
    }

    private void releaseGivenUp() throws SQLException {
        forgetUnasked();
        List<Lease> over = select(lease -> lease.isGivenUp);
        if (!over.isEmpty()) {
            session.run(Session.LOCK_MILLIS, connection -> {
                statements.release(connection, over);
                return over;
            });
            over.forEach(leases::remove);
        }
    }

    /** Once one lease is due all are renewed, so that a process makes one such transaction in each period. */
    private void renew() throws SQLException {
        long now = System.nanoTime();
        List<Lease> held = database.isShared() ? select(lease -> lease.isHeld && !lease.isLost()) : List.of();
        if (held.stream().anyMatch(lease -> now - lease.renewAtNanos >= 0)) {
            session.run(Session.LOCK_MILLIS, connection -> statements.renew(connection, held)).stream()
                    // A save that is being tried again may have released it already.
                    .filter(lease -> queues.stream().noneMatch(queue -> releases(queue, lease)))
                    .forEach(Lease::lose);
            held.forEach(lease -> scheduleRenewal(lease, now));
        }
    }

    private static boolean releases(WriteQueue queue, Lease lease) {
        Transaction save = queue.first();
        return save != null && save.released.contains(lease);
    }

    private static void scheduleRenewal(Lease lease, long nowNanos) {
        lease.renewAtNanos = nowNanos + TimeUnit.MILLISECONDS.toNanos(lease.millis) / RENEWALS_PER_LEASE;
    }

    /** A lease that this writer holds can run out while the database fails, and must not then go to another of its own worlds. */
    private List<Lease> wanted() {
        List<Lease> asking = select(lease -> !lease.isHeld && !lease.isGivenUp);
        if (asking.isEmpty()) {
            return asking;
        }
        Set<String> own = select(lease -> lease.isHeld && !lease.isLost()).stream()
                .map(Lease::name)
                .collect(Collectors.toSet());
        // These wait for a world, and not for the database.
        asking.stream().filter(lease -> own.contains(lease.name)).forEach(lease -> {
            lease.failure = null;
            lease.wasTaken = true;
        });
        return asking.stream()
                .filter(lease -> !own.contains(lease.name))
                // A world that starts after a deletion was asked for must not load what that is about to delete.
                .filter(lease -> lease.mayBeHeld || deletions.stream().noneMatch(deletion -> deletion.covers(lease)))
                .toList();
    }

    private void acquire(Lease lease) throws SQLException {
        long now = System.nanoTime();
        try {
            if (session.run(ASKING_LOCK_MILLIS, connection -> statements.acquire(connection, lease))) {
                StoredRecord record =
                        session.run(Session.LOCK_MILLIS, connection -> statements.read(connection, lease.name));
                lease.lastSave = record.lastSave();
                lease.failure = null;
                lease.loaded = record;
                lease.isHeld = true;
                scheduleRenewal(lease, now);
            } else {
                lease.wasTaken = true;
            }
        } catch (SQLException e) {
            if (!database.isLocked(e)) {
                throw e;
            }
            session.connect().rollback();
            session.run(Session.LOCK_MILLIS, connection -> {
                database.endFrozen(connection, lease.name);
                return lease;
            });
        }
        lease.failure = null;
    }

    /** A lease of this writer's counts even if it has run out, as it does for another of its worlds. */
    private void carryOut(Deletion deletion) throws SQLException {
        boolean isOwn = leases.stream().anyMatch(lease -> lease.isHeld && !lease.isLost() && deletion.covers(lease));
        if (!isOwn && session.run(ASKING_LOCK_MILLIS, connection -> statements.delete(connection, deletion))) {
            deletion.outcome.complete(null);
        }
        deletion.failure = null;
    }

    private List<Lease> select(Predicate<Lease> which) {
        return leases.stream().filter(which).toList();
    }

    private void closeIfUnused() {
        synchronized (OPEN) {
            if (users == 0 && queues.isEmpty() && OPEN.remove(identity, this)) {
                leases.clear();
                session.close();
                database.close();
                thread.shutdown();
            }
        }
    }
}
