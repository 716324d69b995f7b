package dev.onrep.saves.store;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;

/** Where saves are kept, with all that differs between SQLite and PostgreSQL. */
public abstract sealed class Database permits SqliteDatabase, PostgresDatabase {
    Database() {}

    public static Database sqlite(Path file) {
        return new SqliteDatabase(file);
    }

    public static Database postgres(DataSource source) {
        return new PostgresDatabase(source);
    }

    /** Returns what is equal for two that name the same database, so that they share a writer. */
    abstract Object identity();

    /** Takes what this process must have for itself, before its first connection. */
    void open() {}

    void close() {}

    abstract Connection connect() throws SQLException;

    /** Starts a transaction that waits at most so long for another's rows. */
    void begin(Connection connection, int lockMillis) throws SQLException {}

    /** Refuses a database that cannot hold saves, and keeps other servers from creating the tables until this transaction ends. */
    void beforeTables(Connection connection) throws SQLException {}

    /** Returns a query that has a row if the table exists. */
    abstract String findTable(String name);

    /** Returns what follows a text to have it sorted by its bytes, so that the names with one prefix are a range of the index. */
    String bytewise() {
        return "";
    }

    /** Returns whether a statement failed only because another transaction has its row. */
    boolean isLocked(SQLException error) {
        return false;
    }

    /** Ends the transaction of a server that has frozen with a record's row locked, once its lease has run out. */
    void endFrozen(Connection connection, String record) throws SQLException {}

    /** Returns whether other processes use it at the same time. Only then can a lease run out. */
    abstract boolean isShared();

    /** Returns SQL for the milliseconds since 1970. All servers use the database's clock, since their own may differ. */
    abstract String now();
}
