package dev.onrep.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.math.Matrix3;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ArrayMap;
import com.badlogic.gdx.utils.BooleanArray;
import com.badlogic.gdx.utils.ByteArray;
import com.badlogic.gdx.utils.CharArray;
import com.badlogic.gdx.utils.DelayedRemovalArray;
import com.badlogic.gdx.utils.FloatArray;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntFloatMap;
import com.badlogic.gdx.utils.IntIntMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.LongArray;
import com.badlogic.gdx.utils.LongMap;
import com.badlogic.gdx.utils.LongQueue;
import com.badlogic.gdx.utils.ObjectFloatMap;
import com.badlogic.gdx.utils.ObjectIntMap;
import com.badlogic.gdx.utils.ObjectLongMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.OrderedMap;
import com.badlogic.gdx.utils.OrderedSet;
import com.badlogic.gdx.utils.Queue;
import com.badlogic.gdx.utils.ShortArray;
import com.badlogic.gdx.utils.SnapshotArray;
import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.ListChanges;
import dev.onrep.NetWorld;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetAdapters;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.TestSession;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class GdxAdaptersTest {
    @NetClass
    @NetAdapters(GdxAdapters.class)
    abstract static class Store extends Actor {
        @Replicated
        final Array<String> array = new Array<>();

        @Replicated
        final SnapshotArray<String> snapshotArray = new SnapshotArray<>();

        @Replicated
        final DelayedRemovalArray<String> delayedRemovalArray = new DelayedRemovalArray<>();

        @Replicated
        final BooleanArray booleanArray = new BooleanArray();

        @Replicated
        final ByteArray byteArray = new ByteArray();

        @Replicated
        final CharArray charArray = new CharArray();

        @Replicated
        final ShortArray shortArray = new ShortArray();

        @Replicated
        final IntArray intArray = new IntArray();

        @Replicated
        final LongArray longArray = new LongArray();

        @Replicated
        final FloatArray floatArray = new FloatArray();

        @Replicated
        final Queue<String> queue = new Queue<>();

        @Replicated
        final LongQueue longQueue = new LongQueue();

        @Replicated
        final ObjectSet<String> objectSet = new ObjectSet<>();

        @Replicated
        final IntSet intSet = new IntSet();

        @Replicated
        final OrderedSet<String> orderedSet = new OrderedSet<>();

        @Replicated
        final ObjectMap<String, IntArray> objectMap = new ObjectMap<>();

        @Replicated
        final IntMap<String> intMap = new IntMap<>();

        @Replicated
        final LongMap<String> longMap = new LongMap<>();

        @Replicated
        final IntIntMap intIntMap = new IntIntMap();

        @Replicated
        final IntFloatMap intFloatMap = new IntFloatMap();

        @Replicated
        final ObjectIntMap<String> objectIntMap = new ObjectIntMap<>();

        @Replicated
        final ObjectLongMap<String> objectLongMap = new ObjectLongMap<>();

        @Replicated
        final ObjectFloatMap<String> objectFloatMap = new ObjectFloatMap<>();

        @Replicated
        final OrderedMap<String, Long> orderedMap = new OrderedMap<>();

        @Replicated
        final ArrayMap<String, Long> arrayMap = new ArrayMap<>();

        @Replicated
        Matrix3 matrix3 = new Matrix3();

        @Replicated
        final Matrix4 matrix4 = new Matrix4();

        @ReplicatedUsing("onRepFriends")
        Array<Actor> friends = new Array<>();

        @Replicated
        OrderedMap<Actor, String> titles = new OrderedMap<>();

        final List<String> heard = new ArrayList<>();

        void onRepFriends(ListChanges<Actor> changes) {
            changes.edits().forEach(edit -> heard.add(edit.kind() + " " + edit.index()));
        }

        @Server(reliable = true)
        abstract void serverCount(@MaxLength(3) ObjectIntMap<String> counts);

        void serverCount_Implementation(ObjectIntMap<String> counts) {
            objectIntMap.putAll(counts);
        }

        void add(int n) {
            array.add("s" + n);
            snapshotArray.add("s" + n);
            delayedRemovalArray.add("s" + n);
            booleanArray.add(n % 2 == 0);
            byteArray.add((byte) n);
            charArray.add((char) n);
            shortArray.add((short) n);
            intArray.add(n);
            longArray.add(n);
            floatArray.add(n);
            queue.addFirst("s" + n);
            longQueue.addFirst(n);
            objectSet.add("s" + n);
            intSet.add(n);
            orderedSet.add("s" + n);
            objectMap.put("s" + n, IntArray.with(n));
            intMap.put(n, "s");
            longMap.put(n, "s");
            intIntMap.put(n, -n);
            intFloatMap.put(n, -n);
            objectIntMap.put("s" + n, n);
            objectLongMap.put("s" + n, n);
            objectFloatMap.put("s" + n, n);
            orderedMap.put("s" + n, 1L);
            arrayMap.put("s" + n, 1L);
        }

        void clear() {
            array.clear();
            snapshotArray.clear();
            delayedRemovalArray.clear();
            booleanArray.clear();
            byteArray.clear();
            charArray.clear();
            shortArray.clear();
            intArray.clear();
            longArray.clear();
            floatArray.clear();
            queue.clear();
            longQueue.clear();
            objectSet.clear();
            intSet.clear();
            orderedSet.clear();
            objectMap.clear();
            intMap.clear();
            longMap.clear();
            intIntMap.clear();
            intFloatMap.clear();
            objectIntMap.clear();
            objectLongMap.clear();
            objectFloatMap.clear();
            orderedMap.clear();
            arrayMap.clear();
        }

        List<Object> collections() {
            return List.of(
                    array,
                    snapshotArray,
                    delayedRemovalArray,
                    booleanArray,
                    byteArray,
                    charArray,
                    shortArray,
                    intArray,
                    longArray,
                    floatArray,
                    queue,
                    longQueue,
                    objectSet,
                    intSet,
                    orderedSet,
                    objectMap,
                    intMap,
                    longMap,
                    intIntMap,
                    intFloatMap,
                    objectIntMap,
                    objectLongMap,
                    objectFloatMap,
                    orderedMap,
                    arrayMap);
        }
    }

    @NetClass
    static class Friend extends Actor {}

    private final TestSession session =
            TestSession.dedicated(Level.builder("empty").build());
    private final NetWorld ada = session.join();
    private Store store;
    private Store replica;

    @BeforeEach
    void spawn() {
        store = session.server().spawn(Store.class, created -> created.setOwner(session.controllerOf(ada)));
        session.settle();
        replica = session.replicaOf(store, ada);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void everyCollectionFollowsTheServer() {
        for (int n : new int[] {7, 0, 3, 9, 1}) {
            if (n == 3) {
                store.clear();
            }
            store.add(n);
            session.assertConverged();
            assertThat(replica.collections()).isEqualTo(store.collections());
        }

        assertThat(replica.orderedSet.orderedItems()).containsExactly("s3", "s9", "s1");
        assertThat(replica.orderedMap.orderedKeys()).containsExactly("s3", "s9", "s1");
        assertThat(replica.arrayMap.getKeyAt(2)).isEqualTo("s1");
    }

    @Test
    void matricesFollowTheServer() {
        store.matrix3.rotate(30);
        store.matrix4.translate(1, 2, 3);
        session.assertConverged();

        assertThat(replica.matrix3.val).isEqualTo(store.matrix3.val);
        assertThat(replica.matrix4.val).isEqualTo(store.matrix4.val);
        assertThatThrownBy(() -> GdxAdapters.fromNet(new float[17], new Matrix4()))
                .hasMessageContaining("16 numbers, not 17");
    }

    @Test
    void oneChangeInALargeCollectionCostsAFewBytes() {
        for (int n = 0; n < 2000; n++) {
            store.add(n);
        }
        session.assertConverged();
        long before = bytesSent();
        store.array.removeIndex(700);
        store.intArray.insert(5, 77);
        store.objectMap.get("s1200").add(4);
        session.tick(3);

        assertThat(bytesSent() - before).isLessThan(100);
        assertThat(replica.collections()).isEqualTo(store.collections());
    }

    @Test
    void referencesHealAndCallbacksHearTheEdits() {
        Friend friend = session.server().spawn(Friend.class, created -> created.setOnlyRelevantToOwner(true));
        store.friends.add(store, friend);
        store.titles.put(friend, "shy");
        session.assertConverged();
        assertThat(replica.friends).containsExactly(replica, null);
        assertThat(replica.titles.size).isZero();

        friend.setOwner(session.controllerOf(ada));
        session.assertConverged();

        assertThat(replica.titles.get(replica.friends.get(1))).isEqualTo("shy");
        assertThat(replica.heard).containsExactly("ADDED 0", "ADDED 1", "CHANGED 1");
    }

    @Test
    void aCollectionCanBeSentInsideLoopsOverIt() {
        ObjectIntMap<String> counts = new ObjectIntMap<>();
        counts.put("a", 1);
        counts.put("b", 2);
        List<String> visited = new ArrayList<>();
        for (String key : counts.keys()) {
            replica.serverCount(counts);
            visited.add(key);
        }
        session.settle();

        assertThat(visited).containsExactlyInAnyOrder("a", "b");
        assertThat(store.objectIntMap).isEqualTo(counts);
    }

    private long bytesSent() {
        return session.controllerOf(ada).getNetConnection().getStats().bytesSent();
    }
}
