package dev.onrep.internal.server.channel;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.IntList;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Marks the open channels of a changed actor as dirty. The marks of all clients lie in one table, so that this touches no client's own
 * data. An actor with a common index is marked just once, for all clients.
 */
public final class DirtyMarks {
    private static final int[] NONE = {0};

    /** For each 64 channel indices a word for each client. */
    private long[] marks = {};

    private int clientBits;
    private final BitSet columnsInUse = new BitSet();

    /** For each slot a count, and then that many places in the marks. */
    private int[][] bySlot = {};

    /** For each slot its actor's common index plus one, or 0. A dead actor's may linger, but no client follows that. */
    private int[] commonBySlot = {};

    private final IndexSet commonMarks = new IndexSet();

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the prefetching loads. */
    int readAhead;

    /** Returns a column of the table for a client. */
    int join() {
        int column = columnsInUse.nextClearBit(0);
        columnsInUse.set(column);
        if (column >>> clientBits != 0) {
            for (int[] holders : bySlot) {
                for (int at = holders[0]; at > 0; at--) {
                    holders[at] += holders[at] & -(Long.SIZE << clientBits);
                }
            }
            clientBits++;
            marks = new long[2 * marks.length];
        }
        return column;
    }

    void leave(int column) {
        columnsInUse.clear(column);
    }

    /** Has an actor's changes mark an index that all clients share. */
    void setCommon(int slot, int index) {
        commonBySlot = slot < commonBySlot.length ? commonBySlot : Arrays.copyOf(commonBySlot, slot * 3 / 2 + 1);
        commonBySlot[slot] = index + 1;
    }

    /** Forgets a common index that the last client has released, unless another actor has taken the slot since. */
    void forgetCommon(int slot, int index) {
        if (slot < commonBySlot.length && commonBySlot[slot] == index + 1) {
            commonBySlot[slot] = 0;
        }
    }

    void add(int slot, int column, int index) {
        if (slot >= bySlot.length) {
            int length = bySlot.length;
            bySlot = Arrays.copyOf(bySlot, slot * 3 / 2 + 1);
            Arrays.fill(bySlot, length, bySlot.length, NONE);
        }
        if (bySlot[slot][0] + 1 == bySlot[slot].length) {
            bySlot[slot] = Arrays.copyOf(bySlot[slot], 2 * bySlot[slot].length + 2);
        }
        if (index >>> 6 >= marks.length >>> clientBits) {
            marks = Arrays.copyOf(marks, ((index >>> 6) + 1) << clientBits);
        }
        bySlot[slot][++bySlot[slot][0]] = placeOf(column, index);
    }

    void remove(int slot, int column, int index) {
        int[] holders = bySlot[slot];
        int at = 1;
        while (holders[at] != placeOf(column, index)) {
            at++;
        }
        holders[at] = holders[holders[0]--];
    }

    /** Marks the channels of some actors. The first loop prefetches many lists at once, which the second would load one by one. */
    public void mark(IntList slots) {
        commonMarks.clear();
        for (int i = 0; i < slots.size(); i++) {
            int slot = slots.get(i);
            readAhead += holdersOf(slot)[0];
            if (slot < commonBySlot.length && commonBySlot[slot] > 0) {
                commonMarks.set(commonBySlot[slot] - 1);
            }
        }
        for (int i = 0; i < slots.size(); i++) {
            int[] holders = holdersOf(slots.get(i));
            for (int at = holders[0]; at > 0; at--) {
                marks[holders[at] >>> 6] |= 1L << holders[at];
            }
        }
    }

    /** Moves one client's marks to its own set, with those of the common indices that it follows. */
    void take(int column, IndexSet followedCommon, IndexSet dirty) {
        for (int word = 0; word < followedCommon.wordCount(); word++) {
            if (commonMarks.word(word) != 0) {
                dirty.addWord(word, commonMarks.word(word) & followedCommon.word(word));
            }
        }
        for (int word = 0, at = column; at < marks.length; word++, at += 1 << clientBits) {
            dirty.addWord(word, marks[at]);
            marks[at] = 0;
        }
    }

    private int[] holdersOf(int slot) {
        return slot < bySlot.length ? bySlot[slot] : NONE;
    }

    private int placeOf(int column, int index) {
        return ((((index >>> 6) << clientBits) | column) << 6) | (index & 63);
    }
}
