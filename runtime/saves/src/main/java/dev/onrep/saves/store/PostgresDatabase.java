package dev.onrep.saves.store;

import dev.onrep.saves.SaveException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.sql.DataSource;

/** A PostgreSQL that several servers may share. Its settings last for one transaction, so a pool gets its connection back as it was. */
final class PostgresDatabase extends Database {
    /** A server that freezes in a transaction would otherwise keep its rows locked after its leases have run out. */
    private static final int FROZEN_MILLIS = 8_000;

    /** A machine that dies in the middle of a statement is not idle, and by default would keep its rows locked for two hours. */
    private static final String KEEP_ALIVE =
            "SET LOCAL tcp_keepalives_idle = 4; SET LOCAL tcp_keepalives_interval = 1; SET LOCAL tcp_keepalives_count = 4";

    /** With this off, a crash of the database takes back commits. Any other value waits for the disk, and is the operator's choice. */
    private static final String DURABLE =
            "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'";

    /** Any number will do that other programs are unlikely to lock. This one spells OnRep. */
    private static final long SCHEMA_LOCK = 0x4f6e526570L;

    private static final int CONNECTING_SECONDS = 10;

    private static final String LOCK_NOT_AVAILABLE = "55P03";

    private final DataSource source;

    PostgresDatabase(DataSource source) {
        this.source = source;
    }

    @Override
    Object identity() {
        return source;
    }

    @Override
    Connection connect() throws SQLException {
        Connection connection = connectInTime();
        try {
            String product = connection.getMetaData().getDatabaseProductName();
            if (!product.equals("PostgreSQL")) {
                throw new SaveException(
                        "The data source is for " + product
                                + ", but must be for PostgreSQL. For SQLite, give Saves.in a path.",
                        null);
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** By default the driver waits for ever for a silent server's greeting, and the source's own timeout is the game's to set. */
    private Connection connectInTime() throws SQLException {
        CompletableFuture<Connection> made = new CompletableFuture<>();
        Thread thread = new Thread(() -> connectInto(made), "onrep-saves-connect");
        thread.setDaemon(true);
        thread.start();
        try {
            return made.get(CONNECTING_SECONDS, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException own ? own : new SQLException(e.getCause());
        } catch (TimeoutException | InterruptedException e) {
            // It may have come just now, and nobody else would then close it.
            made.cancel(false);
            if (!made.isCompletedExceptionally()) {
                return made.join();
            }
            throw new SQLException("No connection came within " + CONNECTING_SECONDS + " s.", e);
        }
    }

    private void connectInto(CompletableFuture<Connection> made) {
        try {
            Connection connection = source.getConnection();
            if (!made.complete(connection)) {
                connection.close();
            }
        } catch (SQLException | RuntimeException | Error e) {
            made.completeExceptionally(e);
        }
    }

    @Override
    void begin(Connection connection, int lockMillis) throws SQLException {
        run(
                connection,
                "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = " + lockMillis
                        + "; SET LOCAL idle_in_transaction_session_timeout = " + FROZEN_MILLIS + "; " + KEEP_ALIVE
                        + "; " + DURABLE);
    }

    @Override
    void beforeTables(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SHOW server_encoding")) {
            row.next();
            String encoding = row.getString(1);
            // SQL_ASCII keeps any bytes. In the others, one player's text could make every save fail.
            if (!encoding.equals("UTF8") && !encoding.equals("SQL_ASCII")) {
                throw new SaveException(
                        "The database's encoding is " + encoding
                                + ", which cannot hold all text. Create it with ENCODING 'UTF8'.",
                        null);
            }
        }
        run(connection, "SELECT pg_advisory_xact_lock(" + SCHEMA_LOCK + ")");
    }

    @Override
    String findTable(String name) {
        return "SELECT 1 FROM pg_tables WHERE schemaname = current_schema() AND tablename = '" + name + "'";
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    String bytewise() {
        return " COLLATE \"C\"";
    }

    @Override
    boolean isLocked(SQLException error) {
        return LOCK_NOT_AVAILABLE.equals(error.getSQLState());
    }

    /** No timeout ends a session that has sent half a statement. A role sees and ends only its own sessions, and that only rolls back. */
    @Override
    void endFrozen(Connection connection, String record) throws SQLException {
        try (PreparedStatement end = connection.prepareStatement(
                "SELECT pg_terminate_backend(a.pid) FROM onrep_records r JOIN pg_stat_activity a ON a.backend_xid = r.xmax"
                        + " WHERE r.name = ? AND coalesce(r.held_until, 0) < " + now()
                        + " AND a.state = 'active' AND a.wait_event IN ('ClientRead', 'ClientWrite')"
                        + " AND a.query_start < clock_timestamp() - INTERVAL '" + FROZEN_MILLIS + " milliseconds'")) {
            end.setString(1, record);
            end.execute();
        }
    }

    @Override
    boolean isShared() {
        return true;
    }

    @Override
    String now() {
        return "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)";
    }

    @Override
    public String toString() {
        return "PostgreSQL";
    }
}
