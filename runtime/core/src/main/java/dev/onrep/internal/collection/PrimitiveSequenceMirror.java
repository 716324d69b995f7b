package dev.onrep.internal.collection;

import dev.onrep.internal.base.IntList;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import java.lang.reflect.Array;
import java.util.Arrays;

/** The mirror of an array of primitives, which is another such array. */
final class PrimitiveSequenceMirror extends SequenceMirror {
    private Object copy;

    PrimitiveSequenceMirror(CollectionCodec<?> codec, Differ differ, int depth, Object live) {
        super(codec, differ, depth);
        copy = copyOf(live);
    }

    @Override
    int size() {
        return Array.getLength(copy);
    }

    @Override
    Object indexed(Object live) {
        return live;
    }

    @Override
    int equalRun(Object live, int from, int liveFrom, int most) {
        int mismatch = mismatch(live, from, from + most, liveFrom, liveFrom + most);
        return mismatch < 0 ? most : mismatch;
    }

    private int mismatch(Object live, int from, int to, int liveFrom, int liveTo) {
        if (copy instanceof int[] ints) {
            return Arrays.mismatch(ints, from, to, (int[]) live, liveFrom, liveTo);
        } else if (copy instanceof byte[] bytes) {
            return Arrays.mismatch(bytes, from, to, (byte[]) live, liveFrom, liveTo);
        } else if (copy instanceof float[] floats) {
            return Arrays.mismatch(floats, from, to, (float[]) live, liveFrom, liveTo);
        } else if (copy instanceof short[] shorts) {
            return Arrays.mismatch(shorts, from, to, (short[]) live, liveFrom, liveTo);
        } else if (copy instanceof long[] longs) {
            return Arrays.mismatch(longs, from, to, (long[]) live, liveFrom, liveTo);
        } else if (copy instanceof double[] doubles) {
            return Arrays.mismatch(doubles, from, to, (double[]) live, liveFrom, liveTo);
        } else if (copy instanceof char[] chars) {
            return Arrays.mismatch(chars, from, to, (char[]) live, liveFrom, liveTo);
        }
        return Arrays.mismatch((boolean[]) copy, from, to, (boolean[]) live, liveFrom, liveTo);
    }

    @Override
    Bits encode(Object live, int index) {
        long raw;
        if (live instanceof boolean[] booleans) {
            raw = booleans[index] ? 1 : 0;
        } else if (live instanceof float[] floats) {
            raw = Float.floatToRawIntBits(floats[index]);
        } else {
            raw = live instanceof double[] doubles
                    ? Double.doubleToRawLongBits(doubles[index])
                    : Array.getLong(live, index);
        }
        return differ.encode(codec.values(), raw, depth);
    }

    @Override
    void revise(Object live, int index, int liveIndex) {
        Bits value = encode(live, liveIndex);
        if (!value.equals(encode(copy, index))) {
            differ.add(Edit.of(Edit.Kind.PUT, liveIndex, Bits.EMPTY, value));
        }
        System.arraycopy(live, liveIndex, copy, index, 1);
    }

    @Override
    void reshape(Object live, int liveSize, IntList shifts) {
        copy = copyOf(live);
    }

    private static Object copyOf(Object array) {
        Object copy = Array.newInstance(array.getClass().getComponentType(), Array.getLength(array));
        System.arraycopy(array, 0, copy, 0, Array.getLength(array));
        return copy;
    }
}
