package dev.onrep.internal.server;

import dev.onrep.internal.link.IntList;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.Ticks;
import java.util.Arrays;

/** Chooses which of a client's dirty channels are served in this tick. One serves all clients, in turn. */
final class UpdatePlan {
    /** What a gap and the flag for a repeated mask usually take. */
    private static final int OVERHEAD_BITS = 6;

    private static final int LARGEST_BITS = Link.MAX_PAYLOAD_BITS - 128;

    /** The indices of the channels whose updates go in packets, rising. */
    final IntList inPackets = new IntList();

    /** Channels whose spawn is unacknowledged or whose update is oversized, most urgent first. */
    final IntList inStream = new IntList();

    private final UpdateCache cache;

    private int[] updateByIndex = new int[64];
    private long[] ranking = new long[64];
    private long bits;

    UpdatePlan(UpdateCache cache) {
        this.cache = cache;
    }

    /** Returns about how many bytes the packets will take. While there is any allowance, at least one update goes. */
    int make(View view, long tick, int allowanceBytes) {
        Channels channels = view.channels;
        if (updateByIndex.length < channels.indexLimit()) {
            updateByIndex = new int[2 * channels.indexLimit()];
            ranking = new long[updateByIndex.length];
        }
        long allowanceBits = 8L * allowanceBytes;
        clear();
        int next = channels.dirty.nextSetBit(0);
        for (; next >= 0 && bits < allowanceBits; next = channels.dirty.nextSetBit(next + 1)) {
            add(view, next);
        }
        if (next >= 0 && allowanceBytes > 0) {
            takeMostUrgent(view, tick, allowanceBits);
        } else if (inStream.size() > 1) {
            rankStream(channels, tick);
        }
        return (int) (bits / 8);
    }

    int updateOf(int index) {
        return updateByIndex[index];
    }

    private void takeMostUrgent(View view, long tick, long allowanceBits) {
        IndexSet dirty = view.channels.dirty;
        int count = 0;
        for (int i = dirty.nextSetBit(0); i >= 0; i = dirty.nextSetBit(i + 1)) {
            ranking[count++] = rank(view.channels, i, tick);
        }
        Arrays.sort(ranking, 0, count);
        clear();
        while (count > 0 && bits < allowanceBits) {
            add(view, (int) ranking[--count]);
        }
        inPackets.sort();
    }

    private void rankStream(Channels channels, long tick) {
        int count = inStream.size();
        for (int i = 0; i < count; i++) {
            ranking[i] = rank(channels, inStream.get(i), tick);
        }
        Arrays.sort(ranking, 0, count);
        inStream.clear();
        while (count > 0) {
            inStream.add((int) ranking[--count]);
        }
    }

    /** Priority times waiting time above the index. The bits of positive floats sort as the floats do. */
    private static long rank(Channels channels, int index, long tick) {
        float urgency = channels.actorAt(index).source.settings().priority * (tick - channels.sentTick(index));
        return ((long) Float.floatToRawIntBits(urgency) << 32) | index;
    }

    private void add(View view, int index) {
        long baseline = view.channels.baseline(index);
        if (baseline == Ticks.NEVER) {
            inStream.add(index);
            return;
        }
        int update = cache.anticipated(view.channels.slotAt(index), baseline);
        if (update == UpdateCache.NONE) {
            ServerActor actor = view.channels.actorAt(index);
            update = cache.update(actor, baseline, actor.audienceOf(view.client));
        }
        int length = cache.length(update);
        if (length == 0) {
            view.channels.dirty.clear(index);
        } else if (length > LARGEST_BITS) {
            inStream.add(index);
        } else {
            inPackets.add(index);
            updateByIndex[index] = update;
            bits += length + OVERHEAD_BITS;
        }
    }

    private void clear() {
        inPackets.clear();
        inStream.clear();
        bits = 0;
    }
}
