package dev.onrep.saves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import dev.onrep.saves.game.Account;
import dev.onrep.saves.game.Chest;
import dev.onrep.saves.game.Ghost;
import dev.onrep.saves.game.Guild;
import dev.onrep.saves.game.Hero;
import dev.onrep.saves.game.Realm;
import dev.onrep.saves.game.Score;
import dev.onrep.saves.game.Sword;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PlayerTest extends SavesTestBase {
    @NetClass
    static class Lobby extends Realm {
        Lobby() {
            setDefaultPawnClass(Ghost.class);
        }
    }

    @NetClass
    static class Handmade extends Realm {
        Handmade() {
            setDefaultPawnClass(null);
        }

        @Override
        protected void postLogin(PlayerController player) {
            if (player.getPawn() == null) {
                player.possess(getWorld().spawn(Hero.class));
            }
        }

        @Override
        protected void logout(PlayerController player) {
            player.getPawn().destroy();
        }
    }

    private static Hero equip(TestSession session, NetWorld client) {
        Hero hero = heroOf(session, client);
        hero.items.add("bread");
        hero.setLocation(1, 2, 3);
        hero.wielded = session.server().spawn(Sword.class, sword -> {
            sword.kills = 2;
            sword.setOwner(hero);
        });
        return hero;
    }

    private static void assertEquipped(Hero hero) {
        assertThat(hero.items).containsExactly("bread");
        assertThat(hero.wielded.kills).isEqualTo(2);
        assertThat(hero.wielded.getOwner()).isSameAs(hero);
        assertThat(hero.getWorld().getActors(Sword.class)).containsExactly(hero.wielded);
    }

    @Test
    void aPlayersActorsLeaveWithThemAndAreBackBeforePostLogin() {
        play(session -> {
            NetWorld ann = join(session, "ann");
            equip(session, ann);
            session.controllerOf(ann, Account.class).coins = 50;
            only(session, Score.class).points = 4;
            leave(session, ann);
            assertThat(session.server().getActors(Sword.class)).isEmpty();
            assertEquipped(heroOf(session, join(session, "ann")));
        });
        play(session -> {
            assertThat(session.server().getActors(Sword.class)).isEmpty();
            NetWorld ann = join(session, "ann");
            Hero hero = heroOf(session, ann);
            assertEquipped(hero);
            assertThat(hero.getLocation()).isEqualTo(new Vec3(1, 2, 3));
            assertThat(hero.itemsAtBeginPlay).containsExactly("bread");
            assertThat(only(session, Realm.class).events).containsExactly("postLogin [bread]");
            assertThat(session.controllerOf(ann, Account.class).coins).isEqualTo(50);
            assertThat(only(session, Score.class).points).isEqualTo(4);
            session.assertConverged();
        });
    }

    @Test
    void aPlayerWithoutAnIdIsNotSaved() {
        play(CAVE, session -> {
            equip(session, session.join());
            save(session);
            assertThat(database.rows()).hasSize(2).noneMatch(row -> row.contains("Hero") || row.contains("Sword"));
        });
    }

    @Test
    void aPlaceHoldsOnlyInItsOwnWorldAndAReferenceWaitsForThat() {
        play(session -> equip(session, join(session, "ann")).home = only(session, Chest.class));
        play(CAVE, session -> {
            Hero hero = heroOf(session, join(session, "ann"));
            assertEquipped(hero);
            assertThat(hero.getLocation()).isEqualTo(new Vec3(0, 0, 0));
            assertThat(hero.home).isNull();
            hero.items.add("ore");
        });
        play(session -> assertThat(heroOf(session, join(session, "ann")).home).isSameAs(only(session, Chest.class)));
    }

    @Test
    void aPawnOfAnotherClassIsKeptUntouched() {
        play(session -> equip(session, join(session, "ann")));
        List<String> before =
                database.sql("SELECT json FROM onrep_actors WHERE json LIKE '%.Hero%' OR json LIKE '%.Sword%'");
        play(Level.builder("lobby").gameMode(Lobby.class).build(), session -> {
            join(session, "ann");
            only(session, Ghost.class).hauntings = 1;
            assertThat(session.server().getActors(Sword.class)).isEmpty();
        });
        assertThat(database.sql("SELECT json FROM onrep_actors")).containsAll(before);
        play(session -> assertEquipped(heroOf(session, join(session, "ann"))));
    }

    @Test
    void aPawnThatTheGameSpawnsAndDestroysItselfKeepsItsValues() {
        play(session -> equip(session, join(session, "ann")));
        for (int visit = 0; visit < 2; visit++) {
            play(Level.builder("arena").gameMode(Handmade.class).build(), session -> {
                assertEquipped(heroOf(session, join(session, "ann")));
                session.assertConverged();
            });
        }
        assertThat(database.rows()).filteredOn(row -> row.contains(".Hero")).hasSize(1);
    }

    @Test
    void aPlayerWhoLeavesInAVehicleComesBackInIt() {
        play(session -> {
            NetWorld ann = join(session, "ann");
            equip(session, ann);
            session.controllerOf(ann).possess(session.server().spawn(Ghost.class, ghost -> ghost.hauntings = 6));
        });
        play(session -> {
            assertThat(session.controllerOf(join(session, "ann")).getPawn(Ghost.class).hauntings)
                    .isEqualTo(6);
            assertEquipped(only(session, Hero.class));
        });
    }

    @Test
    void aDeadPawnDoesNotComeBack() {
        play(session -> {
            Hero hero = equip(session, join(session, "ann"));
            save(session);
            hero.destroy();
        });
        play(session -> {
            assertThat(heroOf(session, join(session, "ann")).items).isEmpty();
            assertThat(only(session, Sword.class).getOwner()).isNull();
        });
    }

    @Test
    void whatThePawnDropsAsItEndsIsNotDoubledEvenByASecondLogin() {
        play(CAVE, session -> {
            equip(session, join(session, "ann")).dropsItems = true;
            Hero again = heroOf(session, join(session, "ann"));
            assertThat(again.items).isEmpty();
            assertThat(only(session, Chest.class).items).containsExactly("bread");
            assertThat(only(session, Sword.class).getOwner()).isSameAs(again);
        });
    }

    @Test
    void aPlacedActorThatAPlayerCarriesOffIsNotPlacedAgain() {
        play(session -> only(session, Chest.class).setOwner(heroOf(session, join(session, "ann"))));
        play(session -> {
            assertThat(session.server().getActors(Chest.class)).isEmpty();
            join(session, "ann");
            only(session, Chest.class).setOwner(null);
        });
        play(session -> assertThat(only(session, Chest.class).items).containsExactly("map"));
    }

    @Test
    void aHouseStaysHiddenAndGetsItsOwnerBack() {
        play(CAVE, session -> {
            PlayerController ann = session.controllerOf(join(session, "ann"));
            session.server().spawn(Sword.class, stash -> {
                stash.setOwner(ann);
                stash.setOnlyRelevantToOwner(true);
            });
            session.server().spawn(Chest.class, stash -> {
                stash.setOwner(ann);
                stash.setNetUseOwnerRelevancy(true);
            });
        });
        play(CAVE, session -> only(session, Sword.class).kills++);
        play(CAVE, session -> {
            NetWorld bob = join(session, "bob");
            for (int visit = 0; visit < 2; visit++) {
                session.settle();
                assertThat(only(session, Sword.class).getOwner()).isNull();
                NetWorld ann = join(session, "ann");
                session.assertConverged();
                assertThat(only(session, Sword.class).getOwner()).isSameAs(session.controllerOf(ann));
                assertThat(List.of(ann.getActors(Sword.class), ann.getActors(Chest.class)))
                        .allMatch(held -> held.size() == 1);
                leave(session, ann);
            }
            assertThat(List.of(bob.getActors(Sword.class), bob.getActors(Chest.class)))
                    .allMatch(List::isEmpty);
        });
        try (TestSession session = start(CAVE)) {
            NetWorld bob = join(session, "bob");
            session.settle();
            assertThat(bob.getActors(Actor.class)).noneMatch(actor -> actor instanceof Sword || actor instanceof Chest);
        }
    }

    @Test
    void referencesToAnAbsentPlayerSurviveEditsAndRestarts() {
        play(CAVE, session -> {
            NetWorld ann = join(session, "ann");
            Guild guild = session.server().spawn(Guild.class);
            guild.founder = session.controllerOf(ann);
            enrol(guild, heroOf(session, ann), "chief", 10);
        });
        play(CAVE, session -> {
            Guild guild = only(session, Guild.class);
            assertThat(guild.founder).isNull();
            assertThat(guild.members).isEmpty();
            enrol(guild, heroOf(session, join(session, "bob")), "cook", 20);
        });
        play(CAVE, session -> {
            Guild guild = only(session, Guild.class);
            guild.motto = "Together";
            Hero bob = heroOf(session, join(session, "bob"));
            for (int visit = 0; visit < 2; visit++) {
                NetWorld client = join(session, "ann");
                Hero ann = heroOf(session, client);
                assertThat(guild.founder).isSameAs(ann.getController());
                assertThat(guild.members).containsExactlyInAnyOrder(ann, bob);
                assertThat(guild.ranks).hasSize(2).containsEntry(ann, "chief").containsEntry(bob, "cook");
                assertThat(guild.loans)
                        .extracting(Guild.Loan::to, Guild.Loan::coins)
                        .containsExactly(tuple(bob, 20), tuple(ann, 10));
                leave(session, client);
            }
        });
    }

    private static void enrol(Guild guild, Hero hero, String rank, int loan) {
        guild.members.add(hero);
        guild.ranks.put(hero, rank);
        guild.loans.add(0, new Guild.Loan(hero, loan));
    }

    @Test
    void aPlayerTravelsWithTheServer() {
        play(session -> {
            NetWorld ann = join(session, "ann");
            Hero before = equip(session, ann);
            session.server().serverTravel("cave");
            session.tickUntil(() -> before.isDestroyed()
                    && !session.server().getActors(Hero.class).isEmpty());
            assertEquipped(only(session, Hero.class));
        });
        play(session -> assertEquipped(heroOf(session, join(session, "ann"))));
    }

    @Test
    void aNewerLoginWinsAmongTheWorldsOfOneSaves() {
        Saves saves = database.saves();
        try (TestSession first = start(OVERWORLD, saves);
                TestSession second = start(CAVE, saves.slot("cave"))) {
            NetWorld bystander = join(first, "bob");
            NetWorld here = join(first, "ann");
            equip(first, here);

            NetWorld there = second.connect(builder -> builder.option("id", "ann"));
            for (int tick = 0; tick < 30; tick++) {
                first.tick(1);
                second.tick(1);
            }

            assertThat(here.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.KICKED);
            assertThat(bystander.getDisconnect()).isEmpty();
            assertEquipped(heroOf(second, there));
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aLoginThatWasGivenUpOrFindsNoSeatKicksNobodyInAnotherWorld(boolean givesUp) {
        Saves saves = database.saves();
        try (TestSession first = start(OVERWORLD, saves);
                TestSession second = TestSession.dedicated(
                        CAVE, builder -> builder.with(saves).maxConnections(givesUp ? 2 : 1))) {
            join(second, "bob");
            NetWorld here = join(first, "ann");
            Realm cave = only(second, Realm.class);
            cave.accountService = new CompletableFuture<>();
            NetWorld there = second.connect(builder -> builder.option("id", "ann"));
            second.tick(10);
            if (givesUp) {
                leave(second, there);
            }

            cave.accountService.complete(null);
            for (int tick = 0; tick < 30; tick++) {
                second.tick(1);
                first.tick(1);
            }

            assertThat(here.getDisconnect()).isEmpty();
            assertThat(there.getDisconnect()).isPresent();
            assertThat(cave.events).endsWith("lost ann");
        }
    }

    @Test
    void aLoginElsewhereWaitsForTheLogout() {
        try (TestSession first = start(OVERWORLD);
                TestSession second = start(CAVE)) {
            NetWorld here = join(first, "ann");
            equip(first, here);
            NetWorld there = second.connect(builder -> builder.option("id", "ann"));
            second.tick(90);
            assertThat(there.getConnectionState()).isEqualTo(ConnectionState.CONNECTING);
            leave(first, here);
            second.tickUntil(() -> there.getConnectionState() == ConnectionState.PLAYING);
            assertEquipped(heroOf(second, there));
            NetWorld late = first.connect(builder -> builder.option("id", "ann"));
            first.tickUntil(() -> late.getDisconnect().isPresent());
            first.tick(2);
            assertThat(late.getDisconnect().get().reason()).isEqualTo(DisconnectReason.REFUSED);
            assertThat(only(first, Realm.class).events).endsWith("lost ann");
            leave(second, there);
            first.tick(2);
            assertThat(database.sql("SELECT name FROM onrep_records WHERE holder IS NOT NULL"))
                    .allMatch(name -> name.startsWith("world:"));
        }
    }

    @Test
    void theLogSaysWhyALoginElsewhereHasTimedOut() {
        try (TestSession first = start(OVERWORLD);
                TestSession second = start(CAVE)) {
            join(first, "ann");
            NetWorld late = second.connect(builder -> builder.option("id", "ann"));
            List<String> lines = logOf(() -> {
                second.tickUntil(() -> late.getDisconnect().isPresent());
                second.tick(2);
            });
            assertThat(lines).singleElement().asString().contains("player:ann", "another room or server");
        }
    }

    @Test
    void theLogSaysOnceThatPlayersWithoutIdsAreNotSaved() {
        assertThat(logOf(() -> play(session -> join(session, "ann")))).isEmpty();
        List<String> lines = logOf(() -> play(session -> {
            session.join();
            session.join();
        }));
        assertThat(lines).singleElement().asString().contains("world:overworld", "withPlayerId");
    }

    @Test
    void aRejoinKeepsTheSeatsActorsAndItsOneClaim() {
        try (TestSession session = TestSession.dedicated(
                CAVE, builder -> builder.with(database.saves()).reconnectWindow(Duration.ofSeconds(30)))) {
            NetWorld ann = join(session, "ann");
            Hero hero = equip(session, ann);
            String token = ann.getRejoinToken();
            session.drop(ann);
            NetWorld again = session.join(builder -> builder.option("id", "ann").rejoin(token));
            assertThat(heroOf(session, again)).isSameAs(hero);
            leave(session, again);
            assertThat(database.sql("SELECT name FROM onrep_records WHERE holder IS NOT NULL"))
                    .containsExactly("world:cave");
        }
    }

    @Test
    void anyTwoIdsHaveRecordsOfTheirOwn() {
        List<String> ids = List.of("a/b", "a%002fb", "nul\0", "x#1", "'; --", "\ud83d\ude00");
        play(
                CAVE,
                session -> ids.forEach(
                        id -> heroOf(session, join(session, id)).items.add(id)));
        play(CAVE, session -> {
            ids.forEach(id ->
                    assertThat(heroOf(session, join(session, id)).items).containsExactly(id));
            NetWorld tooLong = session.connect(builder -> builder.option("id", "x".repeat(257)));
            session.tickUntil(() -> tooLong.getDisconnect().isPresent());
            assertThat(tooLong.getDisconnect().get().message()).contains("over the limit of 256");
        });
    }

    @Test
    void eachSlotHasItsOwnLocalPlayer() {
        for (String slot : List.of("one", "two", "one")) {
            try (NetWorld world = NetWorld.builder()
                    .level(CAVE)
                    .with(database.saves().slot(slot))
                    .standalone()) {
                world.getLocalPlayerController().getPawn(Hero.class).items.add(slot);
            }
        }
        try (NetWorld world = NetWorld.builder()
                .level(CAVE)
                .with(database.saves().slot("one"))
                .standalone()) {
            assertThat(world.getLocalPlayerController().getPawn(Hero.class).items)
                    .containsExactly("one", "one");
        }
    }
}
