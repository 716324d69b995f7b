package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The SQL for leasing, reading, writing and deleting records. Each method runs inside its caller's transaction. */
final class Statements {
    /** Rows are sent in batches of this many, so that the JSON of a whole world is never in memory at once. */
    private static final int BATCH = 500;

    private final Database database;
    private final Function<String, Collection<String>> referencesIn;

    Statements(Database database, Function<String, Collection<String>> referencesIn) {
        this.database = database;
        this.referencesIn = referencesIn;
    }

    /** Returns whether the lease was free, had run out, or was this one already. */
    boolean acquire(Connection connection, Lease lease) throws SQLException {
        if (database.isShared() && isAnothers(connection, lease)) {
            return false;
        }
        lease.mayBeHeld = true;
        try (PreparedStatement take = connection.prepareStatement(
                "INSERT INTO onrep_records (name, holder, held_until) VALUES (?, ?, " + database.now() + " + ?)"
                        + " ON CONFLICT (name) DO UPDATE SET holder = excluded.holder, held_until = excluded.held_until"
                        + " WHERE onrep_records.holder IS NULL OR onrep_records.holder = excluded.holder"
                        + (database.isShared() ? " OR onrep_records.held_until < " + database.now() : ""))) {
            take.setString(1, lease.name);
            take.setString(2, lease.token);
            take.setLong(3, lease.millis);
            return take.executeUpdate() == 1;
        }
    }

    /** The statement that takes a lease locks its row even when it fails. A server that froze there would stop the holder's saves. */
    private boolean isAnothers(Connection connection, Lease lease) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(
                "SELECT 1 FROM onrep_records WHERE name = ? AND holder <> ? AND held_until >= " + database.now())) {
            select.setString(1, lease.name);
            select.setString(2, lease.token);
            try (ResultSet row = select.executeQuery()) {
                return row.next();
            }
        }
    }

    /**
     * Extends leases, locks their rows, and returns those that another server has taken. One that has only run out still has its token,
     * which proves that nobody has had the record since.
     */
    List<Lease> renew(Connection connection, Collection<Lease> leases) throws SQLException {
        try (PreparedStatement renew = connection.prepareStatement(
                "UPDATE onrep_records SET held_until = " + database.now() + " + ? WHERE name = ? AND holder = ?")) {
            for (Lease lease : leases) {
                renew.setLong(1, lease.millis);
                renew.setString(2, lease.name);
                renew.setString(3, lease.token);
                renew.addBatch();
            }
            int[] counts = renew.executeBatch();
            List<Lease> lost = new ArrayList<>();
            int at = 0;
            for (Lease lease : leases) {
                if (counts[at++] != 1) {
                    lost.add(lease);
                }
            }
            return lost;
        }
    }

    void release(Connection connection, Collection<Lease> leases) throws SQLException {
        try (PreparedStatement release = connection.prepareStatement(
                "UPDATE onrep_records SET holder = NULL, held_until = NULL WHERE name = ? AND holder = ?")) {
            for (Lease lease : leases) {
                release.setString(1, lease.name);
                release.setString(2, lease.token);
                release.addBatch();
            }
            release.executeBatch();
        }
    }

    /** Deletes records with their rows, and returns true, unless any of them is leased. */
    boolean delete(Connection connection, Deletion deletion) throws SQLException {
        String isFree = "(holder IS NULL" + (database.isShared() ? " OR held_until < " + database.now() : "") + ")";
        List<String> names = new ArrayList<>();
        try (PreparedStatement select = connection.prepareStatement("SELECT name, " + isFree
                + " FROM onrep_records WHERE name = ? OR (name" + database.bytewise() + " >= ? AND name"
                + database.bytewise() + " < ?) ORDER BY name")) {
            select.setString(1, deletion.name);
            select.setString(2, deletion.from);
            select.setString(3, deletion.until);
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    if (!row.getBoolean(2)) {
                        return false;
                    }
                    names.add(row.getString(1));
                }
            }
        }
        try (PreparedStatement record =
                        connection.prepareStatement("DELETE FROM onrep_records WHERE name = ? AND " + isFree);
                PreparedStatement rows = connection.prepareStatement("DELETE FROM onrep_actors WHERE record = ?")) {
            for (String name : names) {
                record.setString(1, name);
                if (record.executeUpdate() != 1) {
                    // Another server has leased or deleted it since the query.
                    connection.rollback();
                    return false;
                }
                rows.setString(1, name);
                rows.executeUpdate();
            }
        }
        return true;
    }

    StoredRecord read(Connection connection, String name) throws SQLException {
        List<StoredRecord.Row> rows = new ArrayList<>();
        Set<String> mentioned = new HashSet<>();
        try (PreparedStatement select =
                connection.prepareStatement("SELECT id, version, json FROM onrep_actors WHERE record = ?")) {
            select.setString(1, name);
            select.setFetchSize(20 * BATCH);
            try (ResultSet row = select.executeQuery()) {
                while (row.next()) {
                    String json = row.getString(3);
                    rows.add(new StoredRecord.Row(row.getString(1), row.getInt(2), json));
                    mentioned.addAll(referencesIn.apply(json));
                }
            }
        }
        rows.forEach(row -> mentioned.remove(row.id()));
        mentioned.removeAll(lookUp(connection, "SELECT id, record FROM onrep_actors WHERE id", List.copyOf(mentioned))
                .keySet());
        try (PreparedStatement select = connection.prepareStatement(
                "SELECT saved_at, game_nanos, coalesce(last_save, '') FROM onrep_records WHERE name = ?")) {
            select.setString(1, name);
            try (ResultSet row = select.executeQuery()) {
                row.next();
                return new StoredRecord(
                        row.getObject(1) == null && rows.isEmpty(), row.getLong(2), row.getString(3), rows, mentioned);
            }
        }
    }

    /** Runs a query of two columns that ends in the name of its key, for some keys. */
    private static Map<String, String> lookUp(Connection connection, String query, List<String> keys)
            throws SQLException {
        Map<String, String> found = new HashMap<>();
        for (int from = 0; from < keys.size(); from += BATCH) {
            List<String> some = keys.subList(from, Math.min(keys.size(), from + BATCH));
            try (PreparedStatement select = connection.prepareStatement(
                    query + " IN (" + String.join(",", Collections.nCopies(some.size(), "?")) + ")")) {
                for (int i = 0; i < some.size(); i++) {
                    select.setString(i + 1, some.get(i));
                }
                try (ResultSet row = select.executeQuery()) {
                    while (row.next()) {
                        found.put(row.getString(1), row.getString(2));
                    }
                }
            }
        }
        return found;
    }

    /** Writes a save, or else writes nothing and returns why it never can be written. */
    @Nullable
    SaveException write(Connection connection, Transaction save) throws SQLException {
        Set<Lease> records = save.records.keySet();
        // This waits for an earlier attempt that is still committing, so it comes before asking about that.
        List<Lease> lost = renew(connection, records);
        Map<String, String> lastSaves = lookUp(
                connection,
                "SELECT name, coalesce(last_save, '') FROM onrep_records WHERE name",
                records.stream().map(Lease::name).toList());
        if (lastSaves.containsValue(save.id)) {
            return null;
        } else if (!lost.isEmpty()) {
            return lost.get(0).loss();
        }
        for (Lease lease : records) {
            // A save has only what has changed, so on top of an older one it would double and lose things.
            if (!lease.lastSave.equals(lastSaves.get(lease.name))) {
                return new SaveException(
                        database + " no longer has the last save of " + lease.name + ", as after a restored backup or a"
                                + " failover. This world can save no more. Start it again, from what the database has.",
                        null);
            }
        }
        writeRows(connection, save.rows);
        try (PreparedStatement mark = connection.prepareStatement("UPDATE onrep_records SET saved_at = "
                + database.now() + ", game_nanos = ?, last_save = ?, held_until = " + database.now()
                + " + ? WHERE name = ?")) {
            for (Map.Entry<Lease, Long> record : save.records.entrySet()) {
                mark.setLong(1, record.getValue());
                mark.setString(2, save.id);
                mark.setLong(3, record.getKey().millis);
                mark.setString(4, record.getKey().name);
                mark.addBatch();
            }
            mark.executeBatch();
        }
        release(connection, save.released);
        return null;
    }

    private static void writeRows(Connection connection, Map<String, Transaction.@Nullable Put> rows)
            throws SQLException {
        try (PreparedStatement delete = connection.prepareStatement("DELETE FROM onrep_actors WHERE id = ?");
                PreparedStatement put = connection.prepareStatement(
                        "INSERT INTO onrep_actors (id, record, version, json) VALUES (?, ?, ?, ?) ON CONFLICT (id)"
                                + " DO UPDATE SET record = excluded.record, version = excluded.version, json = excluded.json")) {
            int count = 0;
            // In the order of the index, neighbouring rows share their pages.
            for (String id : rows.keySet().stream().sorted().toList()) {
                Transaction.Put row = rows.get(id);
                if (row == null) {
                    delete.setString(1, id);
                    delete.addBatch();
                } else {
                    put.setString(1, id);
                    put.setString(2, row.record().name);
                    put.setInt(3, row.version());
                    put.setString(4, row.json().get());
                    put.addBatch();
                }
                if (++count % BATCH == 0 || count == rows.size()) {
                    delete.executeBatch();
                    put.executeBatch();
                }
            }
        }
    }
}
