package dev.onrep.saves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.Rotator;
import dev.onrep.Vec3;
import dev.onrep.saves.game.Calendar;
import dev.onrep.saves.game.Cart;
import dev.onrep.saves.game.Chest;
import dev.onrep.saves.game.Fuel;
import dev.onrep.saves.game.Ghost;
import dev.onrep.saves.game.Guard;
import dev.onrep.saves.game.Hero;
import dev.onrep.saves.game.Horn;
import dev.onrep.saves.game.Lamp;
import dev.onrep.saves.game.Realm;
import dev.onrep.saves.game.Sampler;
import dev.onrep.saves.game.Score;
import dev.onrep.saves.game.Spark;
import dev.onrep.saves.game.Sword;
import dev.onrep.testkit.TestSession;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

final class WorldTest extends SavesTestBase {
    @Test
    void aWorldIsNewOnlyUntilItIsSaved() {
        Saves saves = database.saves();
        for (boolean isNew : new boolean[] {true, false}) {
            try (TestSession session = start(CAVE, saves)) {
                assertThat(saves.isNewWorld()).isEqualTo(isNew);
                assertThat(session.server().getService(Saves.class).isNewWorld())
                        .isEqualTo(isNew);
            }
        }
        try (TestSession session = start(CAVE, saves.slot("second"))) {
            assertThat(session.server().getService(Saves.class).isNewWorld()).isTrue();
        }
    }

    @Test
    void valuesComeBackExactly() {
        String text =
                "nul \0, half a pair \ud83d, a whole one \ud83d\ude00, \"quotes\" and '); DROP TABLE onrep_actors; --";
        float[] singles = {
            0.1f, -0f, Float.NaN, Float.NEGATIVE_INFINITY, Float.MIN_VALUE, Float.MAX_VALUE, 7.038531e-26f
        };
        double[] doubles = {0.1, -0d, Double.NaN, Double.MIN_VALUE, Double.MAX_VALUE, 1e22};
        Sampler.Loot loot =
                new Sampler.Bag(List.of(new Sampler.Gem(0.3f, Sampler.Metal.GOLD), new Sampler.Bag(List.of())));
        UUID uuid = new UUID(-1, 42);
        play(session -> session.server().spawn(Sampler.class, sampler -> {
            sampler.setReplicates(false);
            sampler.angle = 0.123456f;
            sampler.level = 99;
            sampler.big = Long.MIN_VALUE + 1;
            sampler.text = text;
            sampler.singles = singles;
            sampler.doubles = doubles;
            sampler.tiles = new byte[] {-1, 0, 7};
            sampler.uuid = uuid;
            sampler.loot = loot;
            sampler.counts.put("z", 1);
            sampler.counts.put(text, null);
            sampler.counts.put("ref", 3);
            sampler.hide(5);
        }));
        play(session -> {
            Sampler sampler = only(session, Sampler.class);
            assertThat(List.<Object>of(
                            sampler.angle, sampler.level, sampler.big, sampler.text, sampler.uuid, sampler.loot))
                    .containsExactly(0.123456f, 99, Long.MIN_VALUE + 1, text, uuid, loot);
            assertThat(sampler.singles).isEqualTo(singles);
            assertThat(sampler.doubles).isEqualTo(doubles);
            assertThat(sampler.tiles).containsExactly(-1, 0, 7);
            assertThat(sampler.counts.keySet()).containsExactly("z", text, "ref");
            assertThat(sampler.secret()).isEqualTo(5);
        });
    }

    @Test
    void referencesAreThereBeforeAnyBeginPlay() {
        play(CAVE, session -> {
            NetWorld world = session.server();
            Chest first = world.spawn(Chest.class);
            first.neighbour = world.spawn(Chest.class, second -> {
                second.items.add("key");
                second.neighbour = first;
            });
            world.spawn(Chest.class, third -> third.neighbour = world.spawn(Spark.class));
        });
        play(CAVE, session -> {
            List<Chest> chests = session.server().getActors(Chest.class);
            assertThat(chests).extracting(chest -> chest.neighbour).containsExactly(chests.get(1), chests.get(0), null);
            assertThat(chests.get(0).neighboursItemsAtBeginPlay).containsExactly("key");
            assertThat(session.server().getActors(Spark.class)).isEmpty();
        });
    }

    @Test
    void transformOwnerAndAttachmentComeBack() {
        play(CAVE, session -> {
            Sword sword = session.server().spawn(Sword.class);
            Cart cart = session.server().spawn(Cart.class);
            sword.attachToActor(cart);
            sword.setOwner(cart);
            sword.setActorRelativeLocation(new Vec3(0.1f, 0, 2));
            save(session);
            cart.setLocation(10.00001f, 20, 30);
            cart.setRotation(0, 90, 0);
        });
        play(CAVE, session -> {
            Sword sword = only(session, Sword.class);
            Cart cart = only(session, Cart.class);
            assertThat(cart.getLocation()).isEqualTo(new Vec3(10.00001f, 20, 30));
            assertThat(cart.getRotation()).isEqualTo(new Rotator(0, 90, 0));
            assertThat(sword.getOwner()).isSameAs(cart);
            cart.setLocation(0, 0, 0);
            cart.setRotation(0, 0, 0);
            assertThat(sword.getLocation()).isEqualTo(new Vec3(0.1f, 0, 2));
        });
    }

    @Test
    void aChildOfAnUnsavedParentComesBackWhereItWasCarried() {
        play(CAVE, session -> {
            Spark raft = session.server().spawn(Spark.class);
            session.server().spawn(Sword.class).attachToActor(raft);
            save(session);
            raft.setLocation(5, 0, 0);
        });
        play(
                CAVE,
                session -> assertThat(only(session, Sword.class).getLocation()).isEqualTo(new Vec3(5, 0, 0)));
    }

    @Test
    void componentsComeBackOnceEach() {
        play(CAVE, session -> {
            Cart cart = session.server().spawn(Cart.class);
            cart.tank.litres = 4;
            cart.horn.destroyComponent();
            Fuel spare = cart.addComponentByClass(Fuel.class);
            Lamp lamp = session.server().spawn(Lamp.class);
            lamp.source = cart.addComponentByClass(Fuel.class, can -> can.litres = 1);
            save(session);
            spare.destroyComponent();
            lamp.oil.litres = 2;
        });
        for (int restart = 0; restart < 2; restart++) {
            play(CAVE, session -> {
                Cart cart = only(session, Cart.class);
                Lamp lamp = only(session, Lamp.class);
                assertThat(cart.getComponentsByClass(Fuel.class)).containsExactly(cart.tank, lamp.source);
                assertThat(cart.findComponentByClass(Horn.class)).isNull();
                assertThat(lamp.getComponentsByClass(Fuel.class)).containsExactly(lamp.oil);
                assertThat(List.of(cart.tank.litres, lamp.source.litres, lamp.oil.litres, lamp.oil.capacity))
                        .containsExactly(4, 1, 2, 5);
                join(session, "ann");
                session.assertConverged();
            });
        }
    }

    @Test
    void aDormantPlacedActorReachesClientsWithItsSavedValues() {
        play(session -> only(session, Chest.class).items.add("rope"));
        play(session -> {
            NetWorld client = join(session, "ann");
            session.assertConverged();
            assertThat(client.getActors(Chest.class).get(0).items).containsExactly("map", "rope");
        });
    }

    @Test
    void aDestroyedPlacedActorStaysDestroyed() {
        play(session -> only(session, Chest.class).destroy());
        for (int restart = 0; restart < 2; restart++) {
            play(session -> {
                NetWorld client = join(session, "ann");
                session.assertConverged();
                assertThat(session.server().getActors(Chest.class)).isEmpty();
                assertThat(client.getActors(Chest.class)).isEmpty();
            });
        }
    }

    @Test
    void aPlacementThatTheLevelHasLostIsKept() {
        play(session -> only(session, Chest.class).items.add("rope"));
        play(
                Level.builder("overworld")
                        .gameMode(Realm.class)
                        .place("town chest", Sword.class)
                        .build(),
                session -> {
                    assertThat(session.server().getActors(Chest.class)).isEmpty();
                    only(session, Sword.class).kills++;
                });
        play(session -> assertThat(only(session, Chest.class).items).containsExactly("map", "rope"));
    }

    @Test
    void aRenamedPlacementIsLoggedUntilAMigrationRenamesItsRow() {
        play(session -> only(session, Chest.class).items.add("coin"));
        Level renamed = Level.builder("overworld")
                .gameMode(Realm.class)
                .place("old chest", Chest.class, chest -> {})
                .build();
        assertThat(logOf(() -> play(renamed, session -> {})))
                .singleElement()
                .asString()
                .contains("world:overworld", "\"town chest\"", "saves.migration");
        Saves saves = database.saves().migration(1, row -> {
            if (row.path("name").asText().equals("old chest")) {
                row.removeAll();
            } else if (row.path("name").asText().equals("town chest")) {
                row.put("name", "old chest");
            }
        });
        List<String> lines = logOf(() -> {
            try (TestSession session = start(renamed, saves)) {
                assertThat(only(session, Chest.class).items).containsExactly("map", "coin");
            }
        });
        assertThat(lines).isEmpty();
    }

    @Test
    void theModeTheStateAndTheTimeGoOn() {
        play(session -> {
            only(session, Realm.class).visits = 7;
            only(session, Calendar.class).day = 3;
            session.server().tick(1_000_000);
        });
        play(session -> {
            assertThat(only(session, Realm.class).visits).isEqualTo(7);
            NetWorld client = join(session, "ann");
            session.tick(30);
            client.getLocalPlayerController().getPawn(Hero.class).walks = true;
            session.tick(30);
            assertThat(heroOf(session, client).steps).isBetween(25, 30);
            assertThat(client.getGameState(Calendar.class).day).isEqualTo(3);
            for (NetWorld side : List.of(session.server(), client)) {
                assertThat(side.getGameState().getServerWorldTimeSeconds()).isBetween(1_000_002d, 1_000_003d);
            }
        });
    }

    @Test
    void aBotComesBackWithItsPawnAndItsState() {
        play(CAVE, session -> {
            Guard guard = session.server().spawn(Guard.class);
            guard.possess(session.server().spawn(Ghost.class));
            ((Score) guard.initPlayerState()).points = 9;
        });
        play(CAVE, session -> {
            Guard guard = only(session, Guard.class);
            assertThat(guard.getPawn()).isSameAs(only(session, Ghost.class));
            assertThat(guard.getPlayerState()).isSameAs(only(session, Score.class));
            assertThat(only(session, Score.class).points).isEqualTo(9);
        });
    }

    @Test
    void onlyWhatChangedIsWritten() {
        play(CAVE, session -> {
            for (int i = 0; i < 200; i++) {
                session.server().spawn(Chest.class, chest -> chest.items.add("coin"));
            }
        });
        play(CAVE, session -> {
            database.sql("UPDATE onrep_actors SET json = json || ' '");
            List<Chest> chests = session.server().getActors(Chest.class);
            session.tick(1);
            chests.get(3).items.add("gem");
            chests.get(70).setLocation(1, 0, 0);
            chests.get(150).items.set(0, "co".concat("in"));
            chests.get(199).destroy();
        });
        assertThat(database.rows())
                .hasSize(201)
                .filteredOn(row -> !row.endsWith(" "))
                .hasSize(2);
    }

    @Test
    void aWorldSavesEveryMinute() {
        play(CAVE, session -> {
            session.server().spawn(Sword.class);
            session.tick(30 * 59);
            assertThat(database.rows()).isEmpty();
            session.tick(30 * 2);
            assertThat(database.rows()).hasSize(3);
        });
    }

    @Test
    void theFutureCompletesInATickOnceTheRowsAreThere() {
        play(CAVE, session -> {
            List<Object> seen = new ArrayList<>();
            var done = session.server().getService(Saves.class).save().thenRun(() -> {
                seen.add(Thread.currentThread());
                seen.add(database.rows().size());
            });
            session.tickUntil(done::isDone);
            assertThat(seen).containsExactly(Thread.currentThread(), 2);
        });
    }

    @Test
    void aTickCannotWaitForItsOwnSave() {
        play(CAVE, session -> {
            session.server().execute(() -> save(session));
            assertThatThrownBy(() -> session.tick(1)).hasMessageContaining("cannot wait for a save");
        });
    }

    @Test
    void aFieldThatCannotBeSavedKeepsItsValueAndStopsNoOther() {
        play(CAVE, session -> {
            List<Sampler.Loot> content = new ArrayList<>();
            Sampler sampler = session.server().spawn(Sampler.class, made -> made.loot = new Sampler.Bag(content));
            save(session);
            content.add(sampler.loot);
            sampler.big = 5;
            assertThatThrownBy(() -> save(session)).hasMessageContaining(".loot cannot be saved");
            content.clear();
            assertThatThrownBy(() -> session.tick(1)).isInstanceOf(SaveException.class);
            assertThat(database.rows()).anyMatch(row -> row.contains("\"big\":5") && row.contains("\"content\":[]"));
        });
    }

    @Test
    void travelSavesOneLevelAndLoadsTheOther() {
        play(session -> {
            only(session, Chest.class).items.add("rope");
            for (String level : List.of("cave", "overworld", "overworld", "cave")) {
                Realm before = only(session, Realm.class);
                before.visits++;
                session.server().serverTravel(level);
                session.tickUntil(before::isDestroyed);
            }
            assertThat(only(session, Realm.class).visits).isEqualTo(1);
        });
        play(session -> {
            assertThat(only(session, Realm.class).visits).isEqualTo(3);
            assertThat(only(session, Chest.class).items).containsExactly("map", "rope");
        });
    }
}
