package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetConnection;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.testkit.NetConditions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class CollectionTest extends InEverySetting {
    private NetWorld ada;

    @BeforeEach
    void joinOne() {
        start(EMPTY);
        ada = join();
    }

    @Test
    void oneChangedEntryOfAThousandCostsUnderFortyBytesWithAllHeaders() {
        Hoard hoard = server.spawn(Hoard.class, created -> created.fill(1000));
        NetConnection connection = session.controllerOf(ada).getNetConnection();
        List<Runnable> edits = List.of(
                () -> hoard.list.set(700, "changed"),
                () -> hoard.list.add("one more"),
                () -> hoard.list.remove(1000),
                () -> hoard.array[999] = Integer.MIN_VALUE,
                () -> hoard.set.remove(500),
                () -> hoard.set.add(-1),
                () -> hoard.map.get("key 3").add(4),
                () -> hoard.map.remove("key 900"));
        for (Runnable edit : edits) {
            session.settle();
            // Longer than stamps are kept, since a quiet collection must not fall back to being sent whole.
            session.tick(12 * 30);
            long before = connection.getStats().bytesSent();
            edit.run();
            session.tick(1);

            assertThat(connection.getStats().bytesSent() - before).isBetween(1L, 39L);
        }
        session.settle();
        session.replicaOf(hoard, ada).assertEquals(hoard);
    }

    @Test
    void listEqualsAnArrayListGivenTheSameCalls() {
        Hoard hoard = server.spawn(Hoard.class);
        List<Consumer<List<String>>> calls = List.of(
                list -> list.addAll(List.of("a", "b", "c", "d")),
                list -> list.subList(2, 4).clear(),
                list -> list.add("e"),
                list -> list.add(0, "f"));
        for (Consumer<List<String>> call : calls) {
            call.accept(hoard.list);
            session.tick(2);
        }
        session.settle();

        assertThat(session.replicaOf(hoard, ada).list).containsExactly("f", "a", "b", "e");
    }

    @Test
    void clientThatMissedMoreThanIsRememberedGetsTheWholeCollection() {
        Hoard hoard = server.spawn(Hoard.class, created -> created.fill(100));
        session.settle();
        session.conditions(NetConditions.perfect().withLoss(1));
        for (int second = 0; second < 12; second++) {
            hoard.set.remove(second);
            hoard.list.set(second, null);
            session.tick(30);
        }
        session.conditions(Setting.LOSSY);
        session.settle();

        session.replicaOf(hoard, ada).assertEquals(hoard);
    }

    @Test
    void newOwnerGetsAllOfAHiddenCollectionAndNotItsLastChange() {
        Hoard hoard = spawnFor(ada, Hoard.class);
        hoard.secret.addAll(Collections.nCopies(100, 1));
        session.settle();
        hoard.setOwner(null);
        hoard.secret.set(5, 2);
        hoard.list.add("moves the baseline on");
        session.settle();
        assertThat(session.replicaOf(hoard, ada).secret).containsOnly(1);

        hoard.setOwner(session.controllerOf(ada));
        hoard.secret.set(6, 3);
        session.settle();

        assertThat(session.replicaOf(hoard, ada).secret).isEqualTo(hoard.secret);
    }

    @Test
    void nullIsDistinctFromEmpty() {
        Hoard hoard = server.spawn(Hoard.class);
        for (int[] array : new int[][] {null, {}, {1}, null, {2, 3}, {}}) {
            hoard.array = array;
            session.settle();
            assertThat(session.replicaOf(hoard, ada).array).isEqualTo(array);
        }
    }

    @NetClass
    static class Inventory extends Actor {
        @Replicated
        final List<String> items = new ArrayList<>();

        @Override
        protected void beginPlay() {
            if (hasAuthority()) {
                items.add("sword");
            }
        }
    }

    @NetClass
    static class Outfitter extends GameMode {
        @Override
        protected void postLogin(PlayerController player) {
            getWorld().spawn(Inventory.class);
        }
    }

    @Test
    void itemAddedInBeginPlayInTheTickOfAJoinArrivesOnce() {
        session.close();
        start(Level.builder("shop").gameMode(Outfitter.class).build());
        List<NetWorld> clients = List.of(join(), join());
        session.settle();

        for (NetWorld client : clients) {
            assertThat(client.getActors(Inventory.class))
                    .hasSizeGreaterThan(1)
                    .allMatch(each -> each.items.equals(List.of("sword")));
        }
    }

    @NetClass
    static class Terrain extends Actor {
        @Replicated
        byte[] tiles;
    }

    @Test
    void tileArrayArrivesWholeUpToTheLimitAndBeyondItIsAnError() {
        Terrain terrain = server.spawn(Terrain.class, created -> created.tiles = new byte[100_000]);
        new Random(1).nextBytes(terrain.tiles);
        session.assertConverged();
        assertThat(session.replicaOf(terrain, ada).tiles).isEqualTo(terrain.tiles);

        terrain.tiles = new byte[1 << 20];

        assertThatThrownBy(() -> session.tick(1)).hasMessageContainingAll("Terrain.tiles", "over the limit of 1048576");
    }

    @NetClass
    static class Roster extends Actor {
        @Replicated
        final List<Beacon> list = new ArrayList<>();

        @Replicated
        final Set<Beacon> set = new HashSet<>();

        @ReplicatedUsing("onRepRanks")
        final Map<Beacon, Integer> ranks = new HashMap<>();

        void onRepRanks(Map<Beacon, Integer> previous) {
            Journal.note(this, previous.values() + " to " + ranks.values());
        }
    }

    @Test
    void actorThatIsNotHeldIsNullInAListAndAbsentAsAKey() {
        Beacon beacon = server.spawn(Beacon.class, created -> created.setReplicates(false));
        Roster roster = server.spawn(Roster.class);
        roster.list.add(beacon);
        roster.set.add(beacon);
        roster.ranks.put(beacon, 1);
        for (boolean held : new boolean[] {false, true, false}) {
            beacon.setReplicates(held);
            session.assertConverged();

            Roster replica = session.replicaOf(roster, ada);
            Beacon target = session.replicaOf(beacon, ada);
            assertThat(target != null).isEqualTo(held);
            assertThat(replica.list).containsExactly(target);
            assertThat(replica.set).isEqualTo(held ? Set.of(target) : Set.of());
            assertThat(replica.ranks).isEqualTo(held ? Map.of(target, 1) : Map.of());
        }
        assertThat(Journal.take(ada)).containsExactly("[] to [1]", "begin", "end REMOVED_FROM_WORLD", "[1] to []");
    }
}
