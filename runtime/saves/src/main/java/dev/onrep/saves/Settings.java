package dev.onrep.saves;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.HashSet;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** What a {@link Saves} has been told. Each world takes a copy as it starts. */
final class Settings {
    private static final long LEAST_PATIENCE_MILLIS = 30_000;

    final Set<String> discarded = new HashSet<>();
    final NavigableMap<Integer, Consumer<ObjectNode>> migrations = new TreeMap<>();
    Duration interval = Duration.ofMinutes(1);

    /** It is shorter than the default admission timeout, so that a login outwaits a server that has crashed. */
    Duration lease = Duration.ofSeconds(8);

    synchronized Settings copy() {
        Settings copy = new Settings();
        copy.discarded.addAll(discarded);
        copy.migrations.putAll(migrations);
        copy.interval = interval;
        copy.lease = lease;
        return copy;
    }

    /** Returns how long to wait for a record that another world has. */
    synchronized long patienceMillis() {
        return Math.max(LEAST_PATIENCE_MILLIS, 2 * lease.toMillis());
    }

    int version() {
        return migrations.isEmpty() ? 0 : migrations.lastKey();
    }
}
