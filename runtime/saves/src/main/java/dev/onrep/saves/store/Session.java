package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** The writer's connection, which it opens again after any failure, and the tables that it needs. */
final class Session {
    /** The work of one transaction. */
    @FunctionalInterface
    interface Work<T> {
        T run(Connection connection) throws SQLException;
    }

    static final int FORMAT = 1;
    static final int LOCK_MILLIS = 5_000;

    private static final int SILENCE_MILLIS = 30_000;

    private final Database database;
    private @Nullable Connection connection;
    private boolean isPrepared;
    private volatile boolean isUnreachable;

    // Not every pool resets these when it gets a connection back.
    private boolean hadAutoCommit;
    private int hadTimeoutMillis;

    Session(Database database) {
        this.database = database;
    }

    Connection connect() throws SQLException {
        Connection open = connection;
        if (open == null) {
            try {
                open = database.connect();
            } finally {
                isUnreachable = open == null;
            }
            connection = open;
            hadAutoCommit = open.getAutoCommit();
            hadTimeoutMillis = open.getNetworkTimeout();
            open.setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
            open.setAutoCommit(false);
        }
        if (!isPrepared) {
            prepare(open);
            isPrepared = true;
        }
        return open;
    }

    boolean isConnected() {
        return connection != null;
    }

    /** Returns whether the last attempt to connect has failed. Any thread may ask. */
    boolean isUnreachable() {
        return isUnreachable;
    }

    /** Runs a transaction. If this throws, the caller must {@link #close}, which rolls it back. */
    <T> T run(int lockMillis, Work<T> work) throws SQLException {
        Connection open = connect();
        database.begin(open, lockMillis);
        T result = work.run(open);
        open.commit();
        return result;
    }

    private void prepare(Connection open) throws SQLException {
        database.begin(open, LOCK_MILLIS);
        database.beforeTables(open);
        try (Statement sql = open.createStatement()) {
            // PostgreSQL wants the right to create even for IF NOT EXISTS, and a server's role may lack that.
            boolean hasTables;
            try (ResultSet row = sql.executeQuery(database.findTable("onrep_format"))) {
                hasTables = row.next();
            }
            if (!hasTables) {
                sql.execute("CREATE TABLE onrep_format (version INTEGER NOT NULL)");
            }
            int found;
            try (ResultSet row = sql.executeQuery("SELECT max(version) FROM onrep_format")) {
                found = row.next() ? row.getInt(1) : 0;
            }
            if (found > FORMAT) {
                throw new SaveException(
                        database + " has saves in format " + found + ", and this OnRep reads only format " + FORMAT
                                + ". Use a later OnRep.",
                        null);
            } else if (found == 0) {
                sql.execute("CREATE TABLE onrep_records (name TEXT" + database.bytewise() + " PRIMARY KEY,"
                        + " saved_at BIGINT, game_nanos BIGINT, last_save TEXT, holder TEXT, held_until BIGINT)");
                sql.execute("CREATE TABLE onrep_actors (id TEXT PRIMARY KEY, record TEXT NOT NULL,"
                        + " version INTEGER NOT NULL, json TEXT NOT NULL)");
                sql.execute("CREATE INDEX onrep_actors_by_record ON onrep_actors (record)");
                sql.execute("INSERT INTO onrep_format VALUES (" + FORMAT + ")");
            }
            if (!database.isShared()) {
                // This process has the file to itself, so any lease is from one that has crashed.
                sql.execute("UPDATE onrep_records SET holder = NULL, held_until = NULL WHERE holder IS NOT NULL");
            }
        }
        open.commit();
    }

    void close() {
        Connection open = connection;
        connection = null;
        if (open != null) {
            try (open) {
                open.rollback();
                open.setAutoCommit(hadAutoCommit);
                open.setNetworkTimeout(Runnable::run, hadTimeoutMillis);
            } catch (SQLException | RuntimeException | Error e) {
                // A broken connection has no transaction left to undo.
            }
        }
    }
}
