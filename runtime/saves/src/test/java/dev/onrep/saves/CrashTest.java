package dev.onrep.saves;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.onrep.saves.FaultyProxy.Chunk;
import dev.onrep.saves.FaultyProxy.Then;
import dev.onrep.testkit.TestSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real processes and real faults. {@code -Dkills} sets how many faults each test makes, and {@code -Dseed} where they fall. */
@Tag("slow")
final class CrashTest extends SavesTestBase {
    private static final int KILLS = Integer.getInteger("kills", 2);
    private static final Pattern ITEM = Pattern.compile("item-\\w-\\d+");
    private static final Pattern MINTED = Pattern.compile("^world:(\\w)\\|.*\"minted\":(\\d+)");

    private final Random random = new Random(Long.getLong("seed", 7));
    private final List<MarketProcess> started = new ArrayList<>();

    @AfterEach
    void killAll() throws InterruptedException {
        for (MarketProcess server : started) {
            server.kill();
        }
    }

    @Test
    void aKilledServerDoublesAndLosesNothing() throws Exception {
        for (int kill = 0; kill < KILLS; kill++) {
            MarketProcess server = launch("a");
            // Some kills fall in the first tick, before the loaded world has been saved again.
            server.awaitTotal(kill % 5 == 4 ? "tick" : "durable", kill % 5 == 4 ? 1 : 3);
            killSoon(server);
        }
        auditByPlaying();
    }

    @Test
    void playersMoveBetweenTwoServersThatAreKilled() throws Exception {
        assumeTrue(TestDatabase.POSTGRES != null);
        MarketProcess[] servers = {launch("a"), launch("b")};
        for (int kill = 0; kill < KILLS; kill++) {
            String player = Market.PLAYERS.get(random.nextInt(Market.PLAYERS.size()));
            int victim = random.nextInt(2);
            servers[1 - victim].awaitMore("joined-" + player, 1);
            servers[victim].awaitMore("joined-" + player, 1);
            killSoon(servers[victim]);
            servers[victim] = launch(servers[victim].level);
        }
        for (MarketProcess server : servers) {
            server.awaitMore("durable", 1);
            server.stop();
            assertThat(server.complaints()).isEmpty();
        }
        auditByPlaying();
    }

    @Test
    void aServerThatFreezesPastItsLeaseClosesAndWritesNothing() throws Exception {
        assumeTrue(TestDatabase.POSTGRES != null);
        MarketProcess other = launch("b");
        // A server that freezes inside a transaction keeps its rows for 8 seconds, so these are fewer.
        for (int freeze = 0; freeze < Math.max(1, KILLS / 5); freeze++) {
            MarketProcess frozen = launch(database.url, "a", "ann");
            frozen.awaitTotal("joined-ann", 1);
            frozen.awaitMore("durable", 3);
            Thread.sleep(random.nextInt(200));
            frozen.signal("STOP");
            other.awaitMore("joined-ann", 1);
            String query = "SELECT * FROM onrep_actors WHERE record = 'world:a' ORDER BY id";
            List<String> before = database.sql(query);
            frozen.signal("CONT");
            frozen.awaitTotal("closed", 1);
            frozen.awaitExit();
            assertThat(frozen.complaints()).anyMatch(line -> line.contains("another server has taken it"));
            assertThat(database.sql(query)).isEqualTo(before);
            audit();
        }
        other.stop();
        assertThat(other.complaints()).isEmpty();
        auditByPlaying();
    }

    @Test
    void playGoesOnWhileTheDatabaseIsAway() throws Exception {
        assumeTrue(TestDatabase.POSTGRES != null);
        try (FaultyProxy proxy = new FaultyProxy(database.url)) {
            MarketProcess server = launch(proxy.url, "a", "");
            server.awaitTotal("durable", 3);
            // Each count gives all six pairs of a place and a sequel their turn.
            for (int outage = 0; outage < Math.max(6, KILLS); outage++) {
                Then then = List.of(Then.CUT, Then.REFUSE, Then.SILENCE).get(outage % 3);
                Predicate<Chunk> kind = outage % 2 == 0 ? Chunk::confirmsCommit : chunk -> true;
                AtomicInteger spared = new AtomicInteger(random.nextInt(outage % 2 == 0 ? 4 : 40));
                int errors = server.count("error");
                proxy.lose(kind.and(chunk -> spared.getAndDecrement() == 0), then)
                        .get(MarketProcess.PATIENCE_SECONDS, SECONDS);
                if (then == Then.REFUSE) {
                    server.awaitTotal("error", errors + 1);
                }
                server.awaitMore("tick", 20 + random.nextInt(60));
                audit();
                proxy.mend();
                awaitFreshSave(server);
                audit();
            }
            server.stop();
            assertOnlyFailedWrites(server);
        }
        auditByPlaying();
    }

    @Test
    void playGoesOnWhileTheDiskIsFull() throws Exception {
        assumeTrue(TestDatabase.POSTGRES == null && MarketProcess.isInstalled("prlimit"));
        MarketProcess server = launch("a");
        for (int outage = 0; outage < KILLS; outage++) {
            awaitFreshSave(server);
            int errors = server.count("error");
            server.limitFiles(Integer.toString(random.nextInt(100_000)));
            server.awaitTotal("error", errors + 1);
            server.awaitMore("tick", 20 + random.nextInt(60));
            if (outage % 4 == 1) {
                server.kill();
                assertOnlyFailedWrites(server);
                audit();
                server = launch("a");
            } else {
                server.limitFiles("unlimited");
                awaitFreshSave(server);
                audit();
            }
        }
        awaitFreshSave(server);
        server.stop();
        assertOnlyFailedWrites(server);
        assertThat(database.sql("PRAGMA integrity_check")).containsExactly("ok");
        auditByPlaying();
    }

    @Test
    void aRunningServersFileRefusesASecondAndCanBeReadByTheShell() throws Exception {
        assumeTrue(TestDatabase.POSTGRES == null);
        MarketProcess server = launch("a");
        server.awaitTotal("durable", 1);
        assertThatThrownBy(() -> start(CAVE))
                .isInstanceOf(SaveException.class)
                .hasMessageContaining("Another process has " + database.file + " open");
        if (MarketProcess.isInstalled("sqlite3")) {
            assertThat(MarketProcess.run("sqlite3", database.file.toString(), "SELECT json(json) FROM onrep_actors"))
                    .contains("item-a-0");
        }
        awaitFreshSave(server);
        server.stop();
        assertThat(server.complaints()).isEmpty();
        auditByPlaying();
    }

    private MarketProcess launch(String level) throws IOException {
        return launch(TestDatabase.POSTGRES == null ? database.file.toString() : database.url, level, "");
    }

    private MarketProcess launch(String where, String level, String resident) throws IOException {
        MarketProcess server = new MarketProcess(where, level, random.nextLong(), resident, database.file.getParent());
        started.add(server);
        return server;
    }

    private void killSoon(MarketProcess server) throws InterruptedException {
        Thread.sleep(random.nextInt(300));
        server.kill();
        assertThat(server.complaints()).isEmpty();
        audit();
    }

    /** Two transactions can be waiting with many futures each, so only a third burst of them is surely of a save made from now on. */
    private static void awaitFreshSave(MarketProcess server) throws InterruptedException {
        for (int burst = 0; burst < 3; burst++) {
            server.awaitMore("durable", 1);
            server.awaitMore("tick", 1);
        }
    }

    private static void assertOnlyFailedWrites(MarketProcess server) {
        assertThat(server.complaints())
                .allMatch(line -> line.contains("A save has failed") || line.contains("Logins wait"));
    }

    /** One query sees one moment, so this holds while servers run. */
    private void audit() {
        Map<String, Integer> promised = promised();
        Map<String, Integer> minted = new HashMap<>();
        List<String> items = new ArrayList<>();
        for (String row : database.sql("SELECT record, json FROM onrep_actors")) {
            ITEM.matcher(row).results().forEach(item -> items.add(item.group()));
            Matcher mint = MINTED.matcher(row);
            if (mint.find()) {
                minted.put(mint.group(1), Integer.parseInt(mint.group(2)));
            }
        }
        check(items, minted, promised);
    }

    /** Loads every world and every player, and counts what the game sees. */
    private void auditByPlaying() {
        Map<String, Integer> promised = promised();
        Map<String, Integer> minted = new HashMap<>();
        List<String> items = new ArrayList<>();
        // The leases of killed servers run out in real time, which a test session does not pass.
        database.sql("UPDATE onrep_records SET held_until = 0");
        for (String level : promised.keySet()) {
            play(Market.level(level), session -> {
                if (minted.isEmpty()) {
                    Market.PLAYERS.forEach(id -> session.join(builder -> builder.option("id", id)));
                }
                minted.put(level, only(session, Market.Mint.class).minted);
                collect(session, items);
            });
        }
        assertThat(items).isNotEmpty();
        check(items, minted, promised);
    }

    private static void collect(TestSession session, List<String> items) {
        session.server().getActors(Market.Trader.class).forEach(trader -> items.addAll(trader.items));
        session.server().getActors(Market.Box.class).forEach(box -> items.addAll(box.items));
    }

    private Map<String, Integer> promised() {
        Map<String, Integer> promised = new TreeMap<>();
        started.forEach(server -> promised.merge(server.level, server.durable(), Math::max));
        return promised;
    }

    private static void check(List<String> items, Map<String, Integer> minted, Map<String, Integer> promised) {
        promised.forEach((level, count) -> assertThat(minted.getOrDefault(level, 0))
                .as("items of %s whose save had completed", level)
                .isGreaterThanOrEqualTo(count));
        Map<String, Integer> surplus = new TreeMap<>();
        items.forEach(item -> surplus.merge(item, 1, Integer::sum));
        minted.forEach((level, count) -> {
            for (int i = 0; i < count; i++) {
                surplus.merge("item-" + level + "-" + i, -1, Integer::sum);
            }
        });
        surplus.values().removeIf(count -> count == 0);
        assertThat(surplus).as("doubled (1) and lost (-1) items").isEmpty();
    }
}
