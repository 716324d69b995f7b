package dev.onrep.saves.store;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one save writes. The world's thread fills it, and then hands it over. */
public final class Transaction {
    /**
     * A row to write. Its JSON is made on the writer's thread.
     *
     * @param isNew whether no earlier transaction has written this id
     */
    record Put(Lease record, int version, Supplier<String> json, boolean isNew) {}

    /** By it, a second attempt finds out whether the first was committed after all. */
    final String id = UUID.randomUUID().toString();

    /** A row without a value is deleted. */
    final Map<String, @Nullable Put> rows = new HashMap<>();

    /** The records that this saves, each with its game time. */
    final Map<Lease, Long> records = new LinkedHashMap<>();

    final Set<Lease> released = new HashSet<>();
    final List<CompletableFuture<@Nullable Void>> waiting = new ArrayList<>();

    /** When the world had the state that this holds, by the network's clock. */
    long madeNanos;

    public void put(String id, Lease record, int version, Supplier<String> json, boolean isNew) {
        put(id, new Put(record, version, json, isNew));
    }

    private void put(String id, Put row) {
        Put earlier = rows.get(id);
        boolean isNew = earlier == null ? row.isNew() && !rows.containsKey(id) : earlier.isNew();
        rows.put(id, isNew == row.isNew() ? row : new Put(row.record(), row.version(), row.json(), isNew));
    }

    /** A row that was never written is just forgotten, so that a long outage keeps nothing of the actors that came and went. */
    public void delete(String id) {
        Put earlier = rows.put(id, null);
        if (earlier != null && earlier.isNew()) {
            rows.remove(id);
        }
    }

    /** Makes the transaction depend on a lease, and marks its record as saved. */
    public void include(Lease record, long gameNanos) {
        records.put(record, gameNanos);
    }

    /** Ends a lease in this transaction. */
    public void release(Lease record, long gameNanos) {
        include(record, gameNanos);
        released.add(record);
    }

    public void setMadeNanos(long nanos) {
        madeNanos = nanos;
    }

    public boolean isEmpty() {
        return records.isEmpty();
    }

    /** Has a future completed on the writer's thread, once this is durable or can never be. */
    public void whenDurable(CompletableFuture<@Nullable Void> future) {
        waiting.add(future);
    }

    /** Takes in a later transaction, which has had to wait behind this one. */
    void add(Transaction later) {
        later.rows.forEach((key, row) -> {
            if (row == null) {
                delete(key);
            } else {
                put(key, row);
            }
        });
        records.putAll(later.records);
        released.addAll(later.released);
        waiting.addAll(later.waiting);
        madeNanos = Math.max(madeNanos, later.madeNanos);
    }
}
