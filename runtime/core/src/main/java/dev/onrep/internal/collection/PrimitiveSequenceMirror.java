package dev.onrep.internal.collection;

import dev.onrep.internal.base.IntList;
import dev.onrep.internal.platform.Platform;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import java.lang.reflect.Array;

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
        int mismatch = Platform.mismatch(copy, from, live, liveFrom, most);
        return mismatch < 0 ? most : mismatch;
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
                    : integerAt(live, index);
        }
        return differ.encode(codec.values(), raw, depth);
    }

    private static long integerAt(Object array, int index) {
        if (array instanceof int[] ints) {
            return ints[index];
        } else if (array instanceof byte[] bytes) {
            return bytes[index];
        } else if (array instanceof short[] shorts) {
            return shorts[index];
        }
        return array instanceof char[] chars ? chars[index] : ((long[]) array)[index];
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
