package dev.onrep.saves;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.onrep.ConnectionState;
import dev.onrep.NetWorld;
import dev.onrep.saves.FaultyProxy.Chunk;
import dev.onrep.saves.FaultyProxy.Then;
import dev.onrep.saves.game.Chest;
import dev.onrep.testkit.TestSession;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

final class PostgresTest extends SavesTestBase {
    private static final Duration HOUR = Duration.ofHours(1);

    private final List<Throwable> errors = new ArrayList<>();

    @BeforeEach
    void onlyOnPostgres() {
        assumeTrue(TestDatabase.POSTGRES != null);
    }

    @Test
    void serversCanCreateTheTablesAtOnce() throws Exception {
        int count = 4;
        CyclicBarrier together = new CyclicBarrier(count);
        List<Callable<Boolean>> servers = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Saves saves = database.saves().slot("s" + i);
            servers.add(() -> {
                together.await();
                try (TestSession session = start(CAVE, saves)) {
                    return session.server().getService(Saves.class).isNewWorld();
                }
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(count);
        try {
            for (Future<Boolean> isNew : threads.invokeAll(servers)) {
                assertThat(isNew.get()).isTrue();
            }
        } finally {
            threads.shutdown();
        }
        assertThat(database.sql("SELECT version FROM onrep_format")).containsExactly("1");
        assertThat(database.sql("SELECT name FROM onrep_records")).hasSize(count);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPoolGetsItsConnectionBackAsItWas(boolean autoCommit) throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(TestDatabase.POSTGRES);
            pool.setSchema(database.schema);
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(autoCommit);
            pool.setIsolateInternalQueries(true);
            pool.setTransactionIsolation("TRANSACTION_SERIALIZABLE");
            try (TestSession session = start(OVERWORLD, Saves.in(pool))) {
                join(session, "ann");
            }
            String before = stateOf(pool);
            try (TestSession session = start(OVERWORLD, Saves.in(pool))) {
                only(session, Chest.class).items.add("coin");
            }
            assertThat(pool.getHikariPoolMXBean().getActiveConnections()).isZero();
            assertThat(stateOf(pool)).isEqualTo(before).startsWith(autoCommit + " 0 serializable 0 0 0 ");
        }
        assertThat(database.rows()).anyMatch(row -> row.contains("coin"));
    }

    private static String stateOf(DataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection();
                Statement sql = connection.createStatement();
                ResultSet row = sql.executeQuery("SELECT concat_ws(' ', current_setting('transaction_isolation'),"
                        + " current_setting('lock_timeout'), current_setting('idle_in_transaction_session_timeout'),"
                        + " (SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()),"
                        + " current_setting('tcp_keepalives_idle'), pg_backend_pid())")) {
            row.next();
            return connection.getAutoCommit() + " " + connection.getNetworkTimeout() + " " + row.getString(1);
        }
    }

    @Test
    void aSaveWaitsForTheDiskEvenIfTheDatabaseIsSetNotTo() {
        play(session -> {});
        database.sql("ALTER TABLE onrep_actors ADD setting TEXT DEFAULT current_setting('synchronous_commit')");
        PGSimpleDataSource source = TestDatabase.source(database.url);
        source.setOptions("-c synchronous_commit=off");
        start(CAVE, Saves.in(source)).close();
        assertThat(database.sql("SELECT DISTINCT setting FROM onrep_actors WHERE record = 'world:cave'"))
                .containsExactly("on");
    }

    @Test
    void aRoleThatCannotCreateTablesCanUseThem() {
        play(session -> {});
        PGSimpleDataSource source = TestDatabase.source(database.url);
        String role = database.schema;
        source.setOptions("-c role=" + role);
        database.sql("CREATE ROLE " + role + "; GRANT USAGE ON SCHEMA " + database.schema + " TO " + role
                + "; GRANT SELECT, INSERT, UPDATE, DELETE ON onrep_format, onrep_records, onrep_actors TO " + role);
        try (TestSession session = start(OVERWORLD, Saves.in(source))) {
            only(session, Chest.class).items.add("coin");
        } finally {
            database.sql("DROP OWNED BY " + role + "; DROP ROLE " + role);
        }
        assertThat(database.rows()).anyMatch(row -> row.contains("coin"));
    }

    @Test
    void anEncodingThatCannotHoldAllTextIsRefused() {
        PGSimpleDataSource source = TestDatabase.source(TestDatabase.POSTGRES);
        source.setDatabaseName(database.schema);
        database.sql("CREATE DATABASE " + database.schema + " TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
        try {
            assertThatThrownBy(() -> start(CAVE, Saves.in(source)))
                    .isInstanceOf(SaveException.class)
                    .hasMessageContainingAll("LATIN1", "UTF8");
        } finally {
            database.sql("DROP DATABASE " + database.schema);
        }
    }

    @Test
    void waitingForAPlayerDoesNotLockTheirRow() {
        try (TestSession first = start(OVERWORLD, database.saves().lease(HOUR));
                TestSession second = start(CAVE)) {
            join(first, "ann");
            // PostgreSQL notes in this column the last transaction that has locked a row.
            String query = "SELECT xmax FROM onrep_records WHERE name = 'player:ann'";
            List<String> before = database.sql(query);
            second.connect(builder -> builder.option("id", "ann"));
            second.tick(30);
            assertThat(database.sql(query)).hasSize(1).isEqualTo(before);
        }
    }

    @Test
    void aLogoutWhoseCommitWasNotAnsweredIsNotWrittenOverTheNextServers() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(database.url);
                TestSession first =
                        startNoting(Saves.in(TestDatabase.source(proxy.url)).lease(HOUR))) {
            NetWorld ann = join(first, "ann");
            heroOf(first, ann).items.add("bread");
            CompletableFuture<Void> lost = proxy.lose(Chunk::confirmsCommit, Then.REFUSE);
            leave(first, ann);
            assertThat(lost).isDone();
            play(CAVE, second -> {
                List<String> items = heroOf(second, join(second, "ann")).items;
                assertThat(items).containsExactly("bread");
                items.set(0, "crumbs");
            });
            proxy.mend();
            save(first);
            assertThat(heroOf(first, join(first, "ann")).items).containsExactly("crumbs");
            assertThat(errors).singleElement().asString().contains("A save has failed");
        }
    }

    @Test
    void aServerThatFallsSilentInTheMiddleOfAStatementLosesItsWorld() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(database.url)) {
            Saves saves = Saves.in(TestDatabase.source(proxy.url)).lease(Duration.ofSeconds(1));
            try (TestSession first = TestSession.dedicated(
                    OVERWORLD, builder -> builder.with(Market.unawaited(saves)).onError(errors::add))) {
                save(first);
                // The rows before the one that is cut have been run, so the session is not idle.
                for (int i = 0; i < 200; i++) {
                    first.server().spawn(Chest.class, chest -> chest.items.add("x".repeat(3_000)));
                }
                CompletableFuture<Void> silent =
                        proxy.lose(chunk -> chunk.text().startsWith("xxxx"), Then.SILENCE);
                CompletableFuture<?> saved = saves.save();
                first.tick(1);
                silent.get(MarketProcess.PATIENCE_SECONDS, SECONDS);
                assertThat(
                                database.sql(
                                        "SELECT a.state FROM pg_stat_activity a JOIN onrep_records r ON a.backend_xid = r.xmax"))
                        .containsExactly("active");
                play(second -> assertThat(only(second, Chest.class).items).containsExactly("map"));
                proxy.mend();
                assertThatThrownBy(saved::join).hasMessageContaining("another server has taken it");
            }
        }
        assertThat(database.rows()).noneMatch(row -> row.contains("xxxx"));
    }

    @Test
    void aDatabaseThatNeverGreetsIsNotWaitedForWithoutEnd() throws Exception {
        try (FaultyProxy proxy = new FaultyProxy(database.url)) {
            CompletableFuture<Void> silent = proxy.lose(chunk -> true, Then.SILENCE);
            // The first attempt alone gets no answer.
            CompletableFuture<Void> mended = silent.thenRun(proxy::letNewOnesThrough);
            // The load has a second attempt if the writer began the first by itself.
            Throwable error = catchThrowable(
                    () -> start(CAVE, Saves.in(TestDatabase.source(proxy.url))).close());
            if (error == null) {
                assertThat(database.rows()).isNotEmpty();
            } else {
                assertThat(error).hasMessageContaining("No connection came within 10 s");
            }
            assertThat(mended).isCompleted();
        }
    }

    @Test
    void aLeaseThatHasOnlyRunOutIsTakenAgain() {
        try (TestSession session = startNoting(database.saves())) {
            heroOf(session, join(session, "ann")).items.add("bread");
            database.sql("UPDATE onrep_records SET held_until = 0");
            save(session);
            assertThat(session.server().getConnectionState()).isNotEqualTo(ConnectionState.CLOSED);
            assertThat(database.rows()).anyMatch(row -> row.contains("bread"));
            assertThat(errors).isEmpty();
        }
    }

    @Test
    void theWriterOutlivesAnError() throws Exception {
        AtomicBoolean fails = new AtomicBoolean();
        CompletableFuture<Void> recovered = new CompletableFuture<>();
        DataSource source = watched(DataSource.class, TestDatabase.source(database.url), method -> {
            if (method.equals("commit") && fails.getAndSet(false)) {
                throw new OutOfMemoryError("Made by the test");
            } else if (method.equals("rollback")) {
                recovered.complete(null);
            }
        });
        try (TestSession session = startNoting(Saves.in(source).lease(Duration.ofSeconds(1)))) {
            // Nothing ticks, so it strikes a renewal.
            fails.set(true);
            recovered.get(MarketProcess.PATIENCE_SECONDS, SECONDS);
            only(session, Chest.class).items.add("coin");
            session.server().getService(Saves.class).save().get(MarketProcess.PATIENCE_SECONDS, SECONDS);
            assertThat(database.rows()).anyMatch(row -> row.contains("coin"));
        }
    }

    @Test
    void closingDoesNotWaitOutAConnectionToADatabaseThatIsLost() throws InterruptedException {
        AtomicBoolean refuses = new AtomicBoolean();
        AtomicBoolean isSilent = new AtomicBoolean();
        CompletableFuture<Void> mended = new CompletableFuture<>();
        DataSource source = watched(DataSource.class, TestDatabase.source(database.url), method -> {
            if (isSilent.get() && method.equals("getConnection")) {
                mended.join();
            } else if (refuses.get() && (method.equals("commit") || method.equals("getConnection"))) {
                throw new IllegalStateException("Made by the test");
            }
        });
        try (TestSession session = startNoting(Saves.in(source))) {
            only(session, Chest.class).items.add("coin");
            refuses.set(true);
            CompletableFuture<?> saved =
                    session.server().getService(Saves.class).save();
            session.tick(1);
            isSilent.set(true);
            long start = System.nanoTime();
            session.server().close();
            // One attempt to connect takes 10 s.
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(10));
            assertThat(saved).isCompletedExceptionally();
            assertThat(errors).last().asString().contains("closed unsaved");
        } finally {
            refuses.set(false);
            mended.complete(null);
        }
        // The attempts go on in real time, and another server could take the expired lease before them.
        for (int left = 600; left > 0 && database.rows().isEmpty(); left--) {
            Thread.sleep(50);
        }
        play(session -> assertThat(only(session, Chest.class).items).containsExactly("map", "coin"));
    }

    /** Tells of each call to an object, and to the connections that it gives, before that is made. */
    private static <T> T watched(Class<T> type, T real, Consumer<String> onCall) {
        return type.cast(Proxy.newProxyInstance(
                PostgresTest.class.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    onCall.accept(method.getName());
                    try {
                        Object result = method.invoke(real, arguments);
                        return result instanceof Connection made ? watched(Connection.class, made, onCall) : result;
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }

    private TestSession startNoting(Saves saves) {
        return TestSession.dedicated(OVERWORLD, builder -> builder.with(saves).onError(errors::add));
    }
}
