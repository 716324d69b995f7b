package dev.onrep.internal.server;

import java.util.Arrays;

/** A set of small numbers. Unlike {@link java.util.BitSet}, it does no bookkeeping when a bit is set or cleared. */
final class IndexSet {
    private long[] words = new long[2];

    boolean get(int index) {
        return index >>> 6 < words.length && (words[index >>> 6] & (1L << index)) != 0;
    }

    void set(int index) {
        if (index >>> 6 >= words.length) {
            words = Arrays.copyOf(words, 2 * (index >>> 6));
        }
        words[index >>> 6] |= 1L << index;
    }

    void clear(int index) {
        if (index >>> 6 < words.length) {
            words[index >>> 6] &= ~(1L << index);
        }
    }

    void set(int index, boolean member) {
        if (member) {
            set(index);
        } else {
            clear(index);
        }
    }

    /** Returns the least member from an index on, or -1. */
    int nextSetBit(int from) {
        long mask = -1L << from;
        for (int word = from >>> 6; word < words.length; word++, mask = -1L) {
            if ((words[word] & mask) != 0) {
                return (word << 6) + Long.numberOfTrailingZeros(words[word] & mask);
            }
        }
        return -1;
    }

    boolean isEmpty() {
        return nextSetBit(0) < 0;
    }
}
