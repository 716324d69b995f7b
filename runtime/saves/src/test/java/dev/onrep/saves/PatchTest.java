package dev.onrep.saves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.saves.game.Chest;
import dev.onrep.saves.game.Hero;
import dev.onrep.saves.game.Sampler;
import dev.onrep.saves.game.Tint;
import dev.onrep.testkit.TestSession;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Loads a save with later builds of its game. */
final class PatchTest extends SavesTestBase {
    private static final String MODE = "package game; @NetClass public class Mode extends GameMode {}";

    @TempDir
    static Path builds;

    private static Build first;
    private static Build smaller;

    @BeforeAll
    static void compile() {
        first = new Build(
                builds,
                """
                package game;
                @NetClass public class Mode extends GameMode {
                    @Override protected void startPlay() {
                        if (getWorld().getService(dev.onrep.saves.Saves.class).isNewWorld()) {
                            getWorld().spawn(Chest.class, chest -> {
                                chest.locked = true;
                                chest.coins = 100_000;
                                chest.weight = 1.5f;
                                chest.items.add(new Chest.Item(Chest.Kind.GOLD, (short) 3));
                                chest.items.add(new Chest.Item(Chest.Kind.RUBY, (short) 1));
                                chest.trap = getWorld().spawn(Trap.class, trap -> trap.armed = true);
                            });
                        }
                        super.startPlay();
                    }
                }""",
                """
                package game;
                @NetClass public class Chest extends Actor {
                    public enum Kind { DIRT, GOLD, RUBY }
                    public record Item(Kind kind, short count) {}
                    @SaveGame boolean locked;
                    @SaveGame int coins;
                    @SaveGame float weight;
                    @SaveGame final List<Item> items = new ArrayList<>();
                    @SaveGame Actor trap;
                    @Override public String toString() { return locked + " " + coins + " " + items.size(); }
                }""",
                "package game; @NetClass public class Trap extends Actor { @SaveGame boolean armed; }");
        smaller = new Build(builds, MODE, """
                package game;
                @NetClass public class Chest extends Actor {
                    public enum Kind { GOLD }
                    public record Item(Kind kind) {}
                    @SaveGame short coins;
                    @SaveGame float weight;
                    @SaveGame final List<Item> items = new ArrayList<>();
                    @SaveGame Actor trap;
                    @Override public String toString() { return coins + " " + items + " " + trap; }
                }""");
    }

    @Test
    void fieldsAreAddedRenamedAndWidenedConstantsReorderedAndClassesMoved() {
        first.run(database.saves());
        Build second = new Build(builds, MODE, """
                package props;
                @NetClass public class Container extends Actor {
                    @SaveGame protected double weight;
                }""", """
                package props;
                @NetClass @Formerly("game.Chest") public class Crate extends Container {
                    public enum Sort { @Formerly("RUBY") GEM, IRON, GOLD, DIRT }
                    public record Stack(@Formerly("count") long amount, String label, Sort kind) {}
                    @SaveGame int hinges = 2;
                    @SaveGame Stack[] items;
                    @SaveGame Long coins;
                    @SaveGame @Formerly("locked") private boolean sealed;
                    @SaveGame game.Snare trap;
                    @Override public String toString() {
                        return List.of(hinges, Arrays.toString(items), coins, sealed, weight, trap.armed).toString();
                    }
                }""", """
                package game;
                @NetClass @Formerly("Trap") public class Snare extends Actor { @SaveGame public boolean armed; }""");
        for (int restart = 0; restart < 2; restart++) {
            assertThat(second.run(database.saves()))
                    .containsExactly(
                            "[2, [Stack[amount=3, label=null, kind=GOLD], Stack[amount=1, label=null, kind=GEM]],"
                                    + " 100000, true, 1.5, true]");
        }
    }

    @Test
    void eachThingWithoutAPlaceStopsTheLoadUntilItsCureIsApplied() {
        first.run(database.saves());
        List<String> before = database.rows();
        Saves saves = database.saves().discard("game.Trap");
        assertThatThrownBy(() -> smaller.run(database.saves().discard("game.Chest")))
                .isInstanceOf(SaveException.class)
                .hasMessageContainingAll("@Formerly(\"game.Trap\")", "saves.discard(\"game.Trap\")");
        assertThatThrownBy(() -> smaller.run(saves))
                .hasMessageContainingAll("@Formerly(\"locked\")", "saves.discard(\"game.Chest.locked\")");
        saves.discard("game.Chest.locked");
        assertThatThrownBy(() -> smaller.run(saves)).hasMessageContainingAll("coins", "100000", "migration");
        saves.migration(1, row -> {
            if (row.path("class").asText().equals("game.Chest")) {
                ObjectNode fields = row.withObject("/fields");
                fields.put("coins", fields.get("coins").asInt() / 100);
            }
        });
        assertThatThrownBy(() -> smaller.run(saves)).hasMessageContaining("saves.discard(\"game.Chest.Item.count\")");
        saves.discard("game.Chest.Item.count");
        assertThatThrownBy(() -> smaller.run(saves)).hasMessageContaining("saves.discard(\"game.Chest.Kind.RUBY\")");
        saves.discard("game.Chest.Kind.RUBY");
        assertThat(database.rows()).isEqualTo(before);

        for (int restart = 0; restart < 2; restart++) {
            assertThat(smaller.run(saves)).containsExactly("1000 [Item[kind=GOLD], Item[kind=null]] null");
        }
        assertThat(database.rows()).hasSize(1);
        assertThatThrownBy(() -> first.run(database.saves())).hasMessageContaining("a later build has saved version 1");
    }

    @Test
    void textAndBytesAreNeverTakenForEachOther() {
        String mode = """
                package game;
                @NetClass public class Mode extends GameMode {
                    @SaveGame %s
                    @Override public String toString() { return %s; }
                }""";
        Build text = new Build(builds, mode.formatted("String key = \"rope\";", "key"));
        Build bytes = new Build(builds, mode.formatted("byte[] key = {1, -2};", "Arrays.toString(key)"));
        text.run(database.saves().slot("text"));
        bytes.run(database.saves().slot("bytes"));
        List<String> before = database.rows();
        assertThatThrownBy(() -> bytes.run(database.saves().slot("text")))
                .hasMessageContainingAll("key", "\"rope\", which does not fit");
        assertThatThrownBy(() -> text.run(database.saves().slot("bytes")))
                .hasMessageContainingAll("key", "does not fit");
        assertThat(database.rows()).isEqualTo(before);
        assertThat(bytes.run(database.saves()
                        .slot("text")
                        .migration(1, row -> row.withObject("/fields").put("key", new byte[] {7}))))
                .containsExactly("[7]");
    }

    @Test
    void aMigrationRunsOnceEvenIfItChangesNothing() {
        first.run(database.saves());
        List<String> steps = new ArrayList<>();
        Saves saves = database.saves().migration(5, row -> steps.add("five")).migration(2, row -> steps.add("two"));
        first.run(saves);
        first.run(saves);
        assertThat(steps).containsExactly("two", "five", "two", "five");
    }

    @Test
    void aPlayerWhoseSaveHasNoPlaceIsRefusedAndHarmsNoOther() {
        play(session -> List.of("ann", "bob")
                .forEach(id -> heroOf(session, join(session, id)).items.add(id)));
        database.sql(
                "UPDATE onrep_actors SET json = replace(json, '\"home\"', '\"nest\"') WHERE record = 'player:ann'");
        List<String> before = database.sql("SELECT json FROM onrep_actors WHERE record = 'player:ann' ORDER BY id");
        List<Throwable> errors = new ArrayList<>();
        try (TestSession session = TestSession.dedicated(
                OVERWORLD, builder -> builder.with(database.saves()).onError(errors::add))) {
            NetWorld ann = session.connect(builder -> builder.option("id", "ann"));
            session.tickUntil(() -> ann.getDisconnect().isPresent());
            assertThat(ann.getDisconnect().get().reason()).isEqualTo(DisconnectReason.REFUSED);
            assertThat(errors).singleElement().asString().contains("player:ann", "@Formerly(\"nest\")");
            join(session, "bob");
            assertThat(only(session, Hero.class).items).containsExactly("bob");
        }
        assertThat(database.sql("SELECT json FROM onrep_actors WHERE record = 'player:ann' ORDER BY id"))
                .isEqualTo(before);
    }

    @Test
    void aLevelWhoseSaveHasNoPlaceIsNotTravelledTo() {
        play(CAVE, session -> session.server().spawn(Chest.class));
        database.sql("UPDATE onrep_actors SET json = '{\"class\":' WHERE json LIKE '%.Chest%'");
        play(session -> {
            session.server().serverTravel("cave");
            assertThatThrownBy(() -> session.tick(5)).hasMessageContainingAll("world:cave", "not JSON");
            session.tick(5);
            assertThat(session.server().getLevel()).isSameAs(OVERWORLD);
            assertThat(database.sql("SELECT name FROM onrep_records WHERE holder IS NOT NULL"))
                    .containsExactly("world:overworld");
        });
    }

    @Test
    void aValueThatTheGamesCodecRefusesClosesATravellingWorldAndLosesNothing() {
        play(CAVE, session -> session.server().spawn(Sampler.class, sampler -> sampler.tint = new Tint("teal", -300)));
        database.sql("UPDATE onrep_actors SET json = replace(json, 'BXRlYWzTFQ==', 'f3RlYWzTFQ==')");
        String cave = "SELECT json FROM onrep_actors WHERE record = 'world:cave' ORDER BY id";
        List<String> before = database.sql(cave);
        List<Throwable> errors = new ArrayList<>();
        try (TestSession session = TestSession.dedicated(
                OVERWORLD,
                builder -> builder.with(database.saves()).levels(name -> CAVE).onError(errors::add))) {
            heroOf(session, join(session, "ann"))
                    .items
                    .add(only(session, Chest.class).items.remove(0));
            session.server().serverTravel("cave");
            session.tickUntil(() -> session.server().getConnectionState() == ConnectionState.CLOSED);
        }
        assertThat(errors).singleElement().asString().contains("world:cave", "tint cannot take its saved value");
        assertThat(database.sql(cave)).isEqualTo(before);
        play(session -> {
            assertThat(heroOf(session, join(session, "ann")).items).containsExactly("map");
            assertThat(only(session, Chest.class).items).isEmpty();
        });
    }
}
