package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.BitSet;

/** Says which fields an update holds: the built-in ones and then groups of 32, each group one bit if it is empty. */
public final class FieldMask {
    private static final int GROUP = 32;

    private FieldMask() {}

    /** Takes each group's fields as the bits of an int. */
    public static void write(BitWriter out, int[] groups, int fieldCount) {
        for (int group = 0; start(group) < fieldCount; group++) {
            int width = groups[group] == 0 ? 0 : end(start(group), fieldCount) - start(group);
            out.writeBits(((long) groups[group] << 1) | (width == 0 ? 0 : 1), width + 1);
        }
    }

    public static int groupCount(int fieldCount) {
        return 1 + (fieldCount - BuiltIn.COUNT + GROUP - 1) / GROUP;
    }

    /** {@return the index of a group's first field} */
    public static int start(int group) {
        return group == 0 ? 0 : BuiltIn.COUNT + GROUP * (group - 1);
    }

    public static void read(BitReader in, BitSet fields, int fieldCount) {
        fields.clear();
        for (int from = 0; from < fieldCount; from = end(from, fieldCount)) {
            long group = in.readBoolean() ? in.readBits(end(from, fieldCount) - from) : 0;
            for (; group != 0; group &= group - 1) {
                fields.set(from + Long.numberOfTrailingZeros(group));
            }
        }
    }

    private static int end(int from, int fieldCount) {
        return from == 0 ? BuiltIn.COUNT : Math.min(from + GROUP, fieldCount);
    }
}
