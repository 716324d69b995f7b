package dev.onrep.saves;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.onrep.ConnectionState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.saves.game.Chest;
import dev.onrep.saves.game.Guild;
import dev.onrep.saves.game.Hero;
import dev.onrep.saves.game.Realm;
import dev.onrep.saves.image.Json;
import dev.onrep.saves.store.Database;
import dev.onrep.saves.store.Deletion;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

final class DeleteTest extends SavesTestBase {
    private List<String> records() {
        return database.sql("SELECT name FROM onrep_records");
    }

    private static void await(CompletableFuture<?> future) throws Exception {
        future.get(MarketProcess.PATIENCE_SECONDS, SECONDS);
    }

    @Test
    void aSlotGoesWithAllItsLevelsAndItsLocalPlayerAndNothingElseDoes() throws Exception {
        Saves saves = database.saves();
        for (String other : List.of("one0", "one/cave", "on", "ONE", "one.", "o_e")) {
            start(CAVE, saves.slot(other)).close();
        }
        play(Level.builder("one").gameMode(Realm.class).build(), session -> join(session, "one"));
        List<String> records = records();
        List<String> rows = database.rows();
        for (Level level : List.of(OVERWORLD, CAVE)) {
            TestSession.listen(level, builder -> builder.with(saves.slot("one")))
                    .close();
        }
        assertThat(records()).contains("world:one/overworld", "world:one/cave", "player:one/local");

        await(saves.delete("one"));

        assertThat(records()).containsExactlyInAnyOrderElementsOf(records);
        assertThat(database.rows()).isEqualTo(rows);
    }

    @Test
    void deletingWhatWasNeverSavedSucceeds() throws Exception {
        await(database.saves().delete("nowhere"));
        await(database.saves().deletePlayer("nobody"));
        assertThat(records()).isEmpty();
        assertThatThrownBy(() -> database.saves().delete("")).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void anOpenWorldKeepsItsSaveUntilItHasClosed() throws Exception {
        CompletableFuture<?> deleted;
        start(CAVE, database.saves().slot("one")).close();
        try (TestSession session = start(OVERWORLD, database.saves().slot("one"))) {
            save(session);
            List<String> rows = database.rows();
            Saves other = database.saves();
            deleted = other.delete("one");
            // One that waits does not hold up another.
            await(other.delete("two"));
            session.tick(5);
            save(session);
            assertThat(deleted).isNotDone();
            assertThat(database.rows()).isEqualTo(rows);
        }
        await(deleted);
        assertThat(records()).isEmpty();
        assertThat(database.rows()).isEmpty();
    }

    @Test
    void aWorldThatStaysOpenFailsTheDeletionAndPlaysOn() {
        try (TestSession session = start(OVERWORLD, database.saves().slot("one"))) {
            Database own = TestDatabase.POSTGRES == null
                    ? Database.sqlite(database.file)
                    : Database.postgres(TestDatabase.source(database.url));
            // The public call waits 30 s.
            Deletion impatient = new Deletion("player:one/local", "world:one/", 1_000);
            assertThatThrownBy(() -> await(impatient.start(own, Json::referencesIn)))
                    .hasCauseInstanceOf(SaveException.class)
                    .hasMessageContaining("a world still has world:one/ after 1 s");
            only(session, Chest.class).items.add("coin");
        }
        assertThat(database.rows()).anyMatch(row -> row.contains("coin"));
    }

    @Test
    void aWorldThatStartsAfterTheCallIsNew() throws Exception {
        Saves saves = database.saves();
        for (int game = 0; game < 5; game++) {
            CompletableFuture<?> deleted = saves.delete("one");
            try (TestSession session = start(OVERWORLD, saves.slot("one"))) {
                assertThat(session.server().getService(Saves.class).isNewWorld())
                        .isTrue();
                await(deleted);
            }
        }
    }

    @Test
    void aPlayerGoesAfterTheirLogoutAndComesBackAsANewOne() throws Exception {
        Saves saves = database.saves();
        try (TestSession session = start(CAVE, saves)) {
            NetWorld ann = join(session, "ann");
            heroOf(session, ann).items.add("bread");
            heroOf(session, join(session, "bob")).items.add("wine");
            session.server().spawn(Guild.class).members.addAll(session.server().getActors(Hero.class));
            CompletableFuture<?> deleted = saves.deletePlayer("ann");
            session.tick(5);
            assertThat(deleted).isNotDone();
            leave(session, ann);
            await(deleted);
        }
        assertThat(records()).containsExactlyInAnyOrder("world:cave", "player:bob");
        play(CAVE, session -> {
            assertThat(heroOf(session, join(session, "ann")).items).isEmpty();
            Hero bob = heroOf(session, join(session, "bob"));
            assertThat(bob.items).containsExactly("wine");
            assertThat(only(session, Guild.class).members).containsExactly(bob);
        });
    }

    @Test
    void aServerThatHasStalledPastItsLeaseCannotWriteADeletedSaveAgain() throws Exception {
        assumeTrue(TestDatabase.POSTGRES != null);
        List<Throwable> errors = new ArrayList<>();
        Saves stalled = database.saves().lease(Duration.ofHours(1)).slot("one");
        try (TestSession session = TestSession.dedicated(
                OVERWORLD, builder -> builder.with(stalled).onError(errors::add))) {
            save(session);
            database.sql("UPDATE onrep_records SET held_until = 0");
            await(database.saves().delete("one"));
            only(session, Chest.class).items.add("coin");
            assertThatThrownBy(() -> save(session)).hasMessageContaining("another server has taken it");
            session.tickUntil(() -> session.server().getConnectionState() == ConnectionState.CLOSED);
        }
        assertThat(errors).hasSize(1);
        assertThat(records()).isEmpty();
        assertThat(database.rows()).isEmpty();
    }
}
