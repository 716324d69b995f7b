package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.onrep.Actor;
import dev.onrep.NetFault;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.testkit.TestSession;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The bytes and the garbage of a collection follow its edits, and not its size. */
final class CollectionCostTest {
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    record Item(int id, int count, String name) {}

    static final class Slot {
        int count;
        String name = "slot";
    }

    @NetClass
    static final class Store extends Actor {
        @ReplicatedUsing("onRepItems")
        final List<Item> items = new ArrayList<>();

        @Replicated
        final Map<Integer, Integer> map = new HashMap<>();

        @Replicated
        final Map<String, List<Integer>> lists = new HashMap<>();

        @Replicated
        final int[][] cells = new int[512][512];

        @Replicated
        @SuppressWarnings("JdkObsolete") // A list that cannot be read by index.
        final List<Slot> slots = new LinkedList<>();

        @Replicated
        final List<Actor> actors = new ArrayList<>();

        @Replicated
        int[] heights = IntStream.range(0, 5000).toArray();

        @Replicated
        final Set<Item> byId = new TreeSet<>(Comparator.comparingInt(Item::id));

        @Replicated
        int other;

        int callbacks;

        void onRepItems() {
            callbacks++;
        }
    }

    private final TestSession session = TestSession.dedicated(InEverySetting.EMPTY);
    private final NetWorld client = session.join();
    private final Store store = session.server().spawn(Store.class, created -> {
        for (int i = 0; i < 2000; i++) {
            created.items.add(new Item(i, i % 9, "item " + i));
            created.map.put(i, i);
            created.byId.add(created.items.get(i));
            created.slots.add(new Slot());
            created.actors.add(created);
            created.lists
                    .computeIfAbsent("key " + i % 2, key -> new ArrayList<>())
                    .add(i);
        }
    });
    private Store replica;

    @BeforeEach
    void settle() {
        session.settle();
        replica = session.replicaOf(store, client);
    }

    @AfterEach
    void close() {
        session.assertConverged();
        session.close();
    }

    @Test
    void oneEditAnywhereSendsOnlyThat() {
        List<Runnable> edits = List.of(
                () -> store.items.remove(0),
                () -> store.items.remove(700),
                () -> store.items.add(0, new Item(-1, 1, "first")),
                () -> store.items.add(900, new Item(-2, 1, "middle")),
                () -> store.items.subList(100, 600).clear(),
                () -> store.items.add(store.items.remove(0)),
                () -> store.map.put(5, -5),
                () -> store.map.put(-5, 5),
                () -> store.map.remove(1000),
                () -> {
                    store.byId.remove(new Item(7, 0, ""));
                    store.byId.add(new Item(7, 1, ""));
                },
                () -> store.lists.get("key 1").remove(3),
                () -> store.cells[300][200] = 77,
                () -> store.slots.get(1500).count++,
                () -> System.arraycopy(store.heights, 1, store.heights, 0, 4999));
        for (Runnable edit : edits) {
            long before = bytesSent();
            edit.run();
            session.tick(1);

            assertThat(bytesSent() - before).as("edit %d", edits.indexOf(edit)).isBetween(8L, 39L);
            session.assertConverged();
        }
        assertThat(replica.callbacks).isEqualTo(7);
    }

    /** Until the JIT has compiled the comparison, a few iterators remain. */
    @Test
    void collectionsAtRestMakeNoGarbageOnTheServer() {
        assertThat(medianGarbage(() -> session.server().tick(0))).isLessThan(500);
    }

    @Test
    void editOfAFinalCollectionLeavesTheClientsOtherEntriesAlone() {
        Item kept = replica.items.get(1000);
        int[] row = replica.cells[7];

        long garbage = medianGarbage(() -> {
            store.items.set(3, new Item(store.other++, 0, "changed"));
            store.map.merge(3, 1, Integer::sum);
            store.cells[7][7]++;
            store.actors.set(9, store.actors.get(9) == store ? null : store);
            session.tick(1);
        });

        assertThat(garbage).isLessThan(20_000);
        assertThat(replica.items.get(1000)).isSameAs(kept);
        assertThat(replica.cells[7]).isSameAs(row);
    }

    @Test
    void referenceThatAnEditBringsHeals() {
        Actor hidden = session.server().spawn(Store.class, created -> created.setOnlyRelevantToOwner(true));
        Actor shown = session.server().spawn(Store.class);
        session.settle();
        store.actors.set(1, shown);
        session.tick(2);
        shown.setOnlyRelevantToOwner(true);
        session.tick(2);
        assertThat(replica.actors.get(1)).isNull();

        store.actors.set(2, hidden);
        session.tick(2);
        hidden.setAlwaysRelevant(true);
        session.settle();
        assertThat(replica.actors.get(2)).isNotNull().isSameAs(session.replicaOf(hidden, client));
    }

    @Test
    void clientsWriteIsPutBackAtOnceIfItChangesTheSizeAndOtherwiseWithinFiveSeconds() {
        replica.items.remove(5);
        replica.cells[1][1] = 1;
        store.other++;
        session.tick(1);
        assertThat(replica.items).isEqualTo(store.items);
        assertThat(InEverySetting.faults(client, "Store.items")).isEqualTo(1);

        session.tick(150);
        store.other++;
        session.tick(1);
        assertThat(replica.cells[1][1]).isZero();
        assertThat(client.getFaults()).extracting(NetFault::member).containsExactly("Store.items", "Store.cells");
    }

    private long bytesSent() {
        return session.controllerOf(client).getNetConnection().getStats().bytesSent();
    }

    private static long medianGarbage(Runnable step) {
        long[] bytes = new long[21];
        for (int i = 0; i < bytes.length; i++) {
            long before = THREADS.getCurrentThreadAllocatedBytes();
            step.run();
            bytes[i] = THREADS.getCurrentThreadAllocatedBytes() - before;
        }
        Arrays.sort(bytes);
        return bytes[bytes.length / 2];
    }
}
