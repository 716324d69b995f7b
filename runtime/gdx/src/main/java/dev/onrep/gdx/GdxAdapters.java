package dev.onrep.gdx;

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
import dev.onrep.annotations.FromNet;
import dev.onrep.annotations.ToNet;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Adapters for libGDX's arrays, maps, sets, queues and matrices. Name this class in {@code @NetAdapters}; generated
 * code calls its methods. None uses the iterators that a collection lends out, so a game may send one while it loops
 * over it. Use this class when a replicated field or a call holds one of these types.
 */
public final class GdxAdapters {
    /**
     * One entry of a map that keeps its order, and so travels as a list. A game needs this type only if it calls these
     * adapters from one of its own.
     *
     * @param <K> the type of the key
     * @param <V> the type of the value
     * @param key the key, which is null for an actor that this client does not hold
     * @param value the value
     */
    public record Entry<K, V>(@Nullable K key, @Nullable V value) {}

    private GdxAdapters() {}

    /** {@return the elements in use} */
    @ToNet
    public static <E> List<E> toNet(Array<E> array) {
        return new View<>(array.size, array::get);
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static <E> void fromNet(List<E> list, Array<E> array) {
        array.clear();
        list.forEach(array::add);
    }

    /** {@return the elements in use} */
    @ToNet
    public static <E> List<E> toNet(SnapshotArray<E> array) {
        return toNet((Array<E>) array);
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static <E> void fromNet(List<E> list, SnapshotArray<E> array) {
        fromNet(list, (Array<E>) array);
    }

    /** {@return the elements in use} */
    @ToNet
    public static <E> List<E> toNet(DelayedRemovalArray<E> array) {
        return toNet((Array<E>) array);
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static <E> void fromNet(List<E> list, DelayedRemovalArray<E> array) {
        fromNet(list, (Array<E>) array);
    }

    /** {@return the elements in use} */
    @ToNet
    public static boolean[] toNet(BooleanArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(boolean[] values, BooleanArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static byte[] toNet(ByteArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(byte[] values, ByteArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static char[] toNet(CharArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(char[] values, CharArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static short[] toNet(ShortArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(short[] values, ShortArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static int[] toNet(IntArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(int[] values, IntArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static long[] toNet(LongArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(long[] values, LongArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements in use} */
    @ToNet
    public static float[] toNet(FloatArray array) {
        return array.toArray();
    }

    /** Gives the array what has arrived. */
    @FromNet
    public static void fromNet(float[] values, FloatArray array) {
        array.clear();
        array.addAll(values);
    }

    /** {@return the elements, from the head} */
    @ToNet
    public static <E> List<E> toNet(Queue<E> queue) {
        return new View<>(queue.size, queue::get);
    }

    /** Gives the queue what has arrived. */
    @FromNet
    public static <E> void fromNet(List<E> list, Queue<E> queue) {
        queue.clear();
        list.forEach(queue::addLast);
    }

    /** {@return the elements, from the head} */
    @ToNet
    public static long[] toNet(LongQueue queue) {
        long[] values = new long[queue.size];
        Arrays.setAll(values, queue::get);
        return values;
    }

    /** Gives the queue what has arrived. */
    @FromNet
    public static void fromNet(long[] values, LongQueue queue) {
        queue.clear();
        for (long value : values) {
            queue.addLast(value);
        }
    }

    /** {@return a copy of the elements} */
    @ToNet
    public static <E> Set<E> toNet(ObjectSet<E> set) {
        Set<E> copy = new LinkedHashSet<>();
        for (E element : new ObjectSet.ObjectSetIterator<>(set)) {
            copy.add(element);
        }
        return copy;
    }

    /** Gives the set what has arrived. */
    @FromNet
    public static <E> void fromNet(Set<E> elements, ObjectSet<E> set) {
        set.clear();
        elements.forEach(set::add);
    }

    /** {@return a copy of the elements} */
    @ToNet
    public static Set<Integer> toNet(IntSet set) {
        Set<Integer> copy = new LinkedHashSet<>();
        for (IntSet.IntSetIterator each = new IntSet.IntSetIterator(set); each.hasNext; ) {
            copy.add(each.next());
        }
        return copy;
    }

    /** Gives the set what has arrived. */
    @FromNet
    public static void fromNet(Set<Integer> elements, IntSet set) {
        set.clear();
        elements.forEach(set::add);
    }

    /** {@return the elements, in order} */
    @ToNet
    public static <E> List<E> toNet(OrderedSet<E> set) {
        return toNet(set.orderedItems());
    }

    /** Gives the set what has arrived. */
    @FromNet
    public static <E> void fromNet(List<E> list, OrderedSet<E> set) {
        set.clear();
        for (E element : list) {
            if (element != null) {
                set.add(element);
            }
        }
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <K, V> Map<K, V> toNet(ObjectMap<K, V> map) {
        Map<K, V> copy = new LinkedHashMap<>();
        for (ObjectMap.Entry<K, V> entry : new ObjectMap.Entries<>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K, V> void fromNet(Map<K, V> entries, ObjectMap<K, V> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <V> Map<Integer, V> toNet(IntMap<V> map) {
        Map<Integer, V> copy = new LinkedHashMap<>();
        for (IntMap.Entry<V> entry : new IntMap.Entries<V>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <V> void fromNet(Map<Integer, V> entries, IntMap<V> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <V> Map<Long, V> toNet(LongMap<V> map) {
        Map<Long, V> copy = new LinkedHashMap<>();
        for (LongMap.Entry<V> entry : new LongMap.Entries<V>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <V> void fromNet(Map<Long, V> entries, LongMap<V> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static Map<Integer, Integer> toNet(IntIntMap map) {
        Map<Integer, Integer> copy = new LinkedHashMap<>();
        for (IntIntMap.Entry entry : new IntIntMap.Entries(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static void fromNet(Map<Integer, Integer> entries, IntIntMap map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static Map<Integer, Float> toNet(IntFloatMap map) {
        Map<Integer, Float> copy = new LinkedHashMap<>();
        for (IntFloatMap.Entry entry : new IntFloatMap.Entries(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static void fromNet(Map<Integer, Float> entries, IntFloatMap map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <K> Map<K, Integer> toNet(ObjectIntMap<K> map) {
        Map<K, Integer> copy = new LinkedHashMap<>();
        for (ObjectIntMap.Entry<K> entry : new ObjectIntMap.Entries<>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K> void fromNet(Map<K, Integer> entries, ObjectIntMap<K> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <K> Map<K, Long> toNet(ObjectLongMap<K> map) {
        Map<K, Long> copy = new LinkedHashMap<>();
        for (ObjectLongMap.Entry<K> entry : new ObjectLongMap.Entries<>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K> void fromNet(Map<K, Long> entries, ObjectLongMap<K> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return a copy of the entries} */
    @ToNet
    public static <K> Map<K, Float> toNet(ObjectFloatMap<K> map) {
        Map<K, Float> copy = new LinkedHashMap<>();
        for (ObjectFloatMap.Entry<K> entry : new ObjectFloatMap.Entries<>(map)) {
            copy.put(entry.key, entry.value);
        }
        return copy;
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K> void fromNet(Map<K, Float> entries, ObjectFloatMap<K> map) {
        map.clear();
        entries.forEach(map::put);
    }

    /** {@return the entries, in order} */
    @ToNet
    public static <K, V> List<Entry<K, V>> toNet(OrderedMap<K, V> map) {
        Array<K> keys = map.orderedKeys();
        return new View<>(keys.size, i -> new Entry<>(keys.get(i), map.get(keys.get(i))));
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K, V> void fromNet(List<Entry<K, V>> entries, OrderedMap<K, V> map) {
        map.clear();
        putAll(entries, map::put);
    }

    /** {@return the entries, in order} */
    @ToNet
    public static <K, V> List<Entry<K, V>> toNet(ArrayMap<K, V> map) {
        return new View<>(map.size, i -> new Entry<>(map.getKeyAt(i), map.getValueAt(i)));
    }

    /** Gives the map what has arrived. */
    @FromNet
    public static <K, V> void fromNet(List<Entry<K, V>> entries, ArrayMap<K, V> map) {
        map.clear();
        putAll(entries, map::put);
    }

    /** {@return the numbers, column by column} */
    @ToNet
    public static float[] toNet(Matrix3 matrix) {
        return matrix.val;
    }

    /** Gives the matrix what has arrived. */
    @FromNet
    public static void fromNet(float[] values, Matrix3 matrix) {
        copy(values, matrix.val);
    }

    /** {@return the numbers, column by column} */
    @ToNet
    public static float[] toNet(Matrix4 matrix) {
        return matrix.val;
    }

    /** Gives the matrix what has arrived. */
    @FromNet
    public static void fromNet(float[] values, Matrix4 matrix) {
        copy(values, matrix.val);
    }

    private static <K, V> void putAll(List<Entry<K, V>> entries, BiConsumer<K, @Nullable V> put) {
        for (Entry<K, V> entry : entries) {
            if (entry.key() != null) {
                put.accept(entry.key(), entry.value());
            }
        }
    }

    private static void copy(float[] values, float[] matrix) {
        if (values.length != matrix.length) {
            throw new IllegalArgumentException("the matrix has " + matrix.length + " numbers, not " + values.length);
        }
        System.arraycopy(values, 0, matrix, 0, matrix.length);
    }
}
