package dev.onrep.internal.server;

import java.util.Arrays;

/** The open channels of one actor, kept so that marking them all dirty touches none of them. */
final class Holders {
    private static final IndexSet[] NO_SETS = {};
    private static final int[] NO_INDICES = {};

    private IndexSet[] dirtySets = NO_SETS;
    private int[] indices = NO_INDICES;
    private int count;

    void add(Channel channel) {
        if (count == indices.length) {
            dirtySets = Arrays.copyOf(dirtySets, Math.max(2, 2 * count));
            indices = Arrays.copyOf(indices, dirtySets.length);
        }
        dirtySets[count] = channel.table.dirty;
        indices[count++] = channel.index;
    }

    void remove(Channel channel) {
        int at = 0;
        while (dirtySets[at] != channel.table.dirty) {
            at++;
        }
        count--;
        dirtySets[at] = dirtySets[count];
        indices[at] = indices[count];
    }

    boolean isEmpty() {
        return count == 0;
    }

    void markDirty() {
        for (int i = 0; i < count; i++) {
            dirtySets[i].set(indices[i]);
        }
    }
}
