package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.BitSet;

/** Says which fields an update holds: the built-in ones and then groups of 32, each group one bit if it is empty. */
public final class FieldMask {
    private static final int GROUP = 32;

    private FieldMask() {}

    public static void write(BitWriter out, BitSet fields, int fieldCount) {
        for (int from = 0; from < fieldCount; from = end(from, fieldCount)) {
            int end = end(from, fieldCount);
            long group = 0;
            for (int field = fields.nextSetBit(from); field >= 0 && field < end; field = fields.nextSetBit(field + 1)) {
                group |= 1L << (field - from);
            }
            out.writeBoolean(group != 0);
            out.writeBits(group, group == 0 ? 0 : end - from);
        }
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
