package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.IntList;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.Ticks;
import java.util.Arrays;
import java.util.BitSet;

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
        BitSet dirty = view.channels.dirty;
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
        Channel channel = requireNonNull(channels.at(index));
        float urgency = channel.actor.source.settings().priority * (tick - channel.sentTick);
        return ((long) Float.floatToRawIntBits(urgency) << 32) | index;
    }

    private void add(View view, int index) {
        Channel channel = requireNonNull(view.channels.at(index));
        if (channel.baseline == Ticks.NEVER) {
            inStream.add(index);
            return;
        }
        int update = cache.update(channel.actor, channel.baseline, channel.actor.audienceOf(view.client));
        if (update == UpdateCache.EMPTY) {
            view.channels.dirty.clear(index);
        } else if (cache.length(update) > LARGEST_BITS) {
            inStream.add(index);
        } else {
            inPackets.add(index);
            updateByIndex[index] = update;
            bits += cache.length(update) + OVERHEAD_BITS;
        }
    }

    private void clear() {
        inPackets.clear();
        inStream.clear();
        bits = 0;
    }
}
