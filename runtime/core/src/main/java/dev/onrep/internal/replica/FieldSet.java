package dev.onrep.internal.replica;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Some fields of one replica. Unlike a {@code BitSet}, it keeps the first 64 inline, which saves a cache miss. */
final class FieldSet {
    private long first;
    private @Nullable BitSet further;

    /** Returns a bit for each of the first 64 fields. */
    long first() {
        return first;
    }

    /** Removes some of the first 64 fields. */
    void clearFirst(long fields) {
        first &= ~fields;
    }

    boolean get(int field) {
        return field < Long.SIZE ? (first & (1L << field)) != 0 : further != null && further.get(field);
    }

    void set(int field) {
        set(field, true);
    }

    void set(int field, boolean member) {
        if (field < Long.SIZE) {
            first = member ? first | (1L << field) : first & ~(1L << field);
        } else {
            further = further == null ? new BitSet() : further;
            further.set(field, member);
        }
    }

    void clear() {
        first = 0;
        if (further != null) {
            further.clear();
        }
    }

    /** Returns the least field from one on, or -1. */
    int next(int from) {
        long later = from < Long.SIZE ? first & (-1L << from) : 0;
        return later != 0 ? Long.numberOfTrailingZeros(later) : further == null ? -1 : further.nextSetBit(from);
    }
}
