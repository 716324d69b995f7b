package dev.onrep.internal.server;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.FieldMask;
import dev.onrep.wire.BitWriter;
import java.util.Arrays;

/** This tick's updates, each encoded once for all clients that share its baseline and audience. */
final class UpdateCache {
    /** Marks of an actor with too many fields to be told as one number. */
    static final long UNCOMPARABLE = -1;

    private static final int KEPT_BITS = 8 << 20;

    static final int NONE = -1;

    // An update is a run of longs, and is known by the index of the first.
    private static final int KEY = 0;
    private static final int MARKS = 1;
    private static final int LENGTH = 2;
    private static final int VALUES_LENGTH = 3;
    private static final int FIRST_WORD = 4;
    private static final int START = 5;
    private static final int NEXT = 6;
    private static final int LEAST_BASELINE = 7;
    private static final int STRIDE = 8;

    private int[] groups = new int[2];
    private BitWriter bits = new BitWriter();
    private long[] entries = new long[64 * STRIDE];
    /** For each actor's slot, its anticipated update in the low half and the round that it belongs to in the high half. */
    private long[] anticipated = new long[64];

    private long round;
    private int size;
    private long tick;

    void begin(long tick) {
        this.tick = tick;
        size = 0;
        round += 1L << Integer.SIZE;
        if (bits.length() > KEPT_BITS) {
            bits = new BitWriter();
        }
        bits.truncate(0);
    }

    /** Encodes the update that most clients will need of an unowned actor that has just changed, while its shadow is at hand. */
    void anticipate(ServerActor actor) {
        if (actor.shadow.hasCollections()) {
            return;
        } else if (actor.slot >= anticipated.length) {
            anticipated = Arrays.copyOf(anticipated, 2 * actor.slot);
        }
        int entry = update(actor, tick - 1, Audience.OTHER);
        entries[entry + LEAST_BASELINE] = actor.shadow.previousChange();
        anticipated[actor.slot] = round | entry;
    }

    /** Returns an anticipated actor's update for a baseline if that is encoded, without touching the actor, or else {@link #NONE}. */
    int anticipated(int slot, long baseline) {
        if (slot >= anticipated.length || (anticipated[slot] ^ round) >>> Integer.SIZE != 0) {
            return NONE;
        }
        int entry = (int) anticipated[slot];
        return baseline >= entries[entry + LEAST_BASELINE] ? entry : find(entry, baseline, Audience.OTHER);
    }

    /** Returns a handle on the update that brings a client from a baseline to now. */
    int update(ServerActor actor, long baseline, Audience audience) {
        int first = actor.cachedTick == tick ? actor.firstCached : NONE;
        int entry = find(first, baseline, audience);
        if (entry != NONE) {
            return entry;
        }
        entry = encode(actor, baseline, audience);
        if (first == NONE) {
            actor.cachedTick = tick;
            actor.firstCached = entry;
        } else {
            entries[entry + NEXT] = entries[first + NEXT];
            entries[first + NEXT] = entry;
        }
        return entry;
    }

    private int find(int first, long baseline, Audience audience) {
        int entry = first;
        while (entry != NONE && entries[entry + KEY] != key(baseline, audience)) {
            entry = (int) entries[entry + NEXT];
        }
        return entry;
    }

    private static long key(long baseline, Audience audience) {
        return (baseline << 2) | audience.code();
    }

    /** The update's bits with its mask, or 0 if nothing that the client may see has changed. */
    int length(int entry) {
        return (int) entries[entry + LENGTH];
    }

    /** Equal for two updates that hold the same field numbers, unless {@link #UNCOMPARABLE}. */
    long marks(int entry) {
        return entries[entry + MARKS];
    }

    void write(BitWriter out, int entry) {
        out.append(bits, (int) entries[entry + START], length(entry));
    }

    /** Writes some bits of the caller's and then the update without its mask, which together are usually one word. */
    void writeValues(BitWriter out, long lead, int leadLength, int entry) {
        int count = (int) entries[entry + VALUES_LENGTH];
        if (leadLength + count <= Long.SIZE) {
            out.writeBits(lead | (entries[entry + FIRST_WORD] << leadLength), leadLength + count);
        } else {
            out.writeBits(lead, leadLength);
            out.append(bits, (int) entries[entry + START] + length(entry) - count, count);
        }
    }

    private int encode(ServerActor actor, long baseline, Audience audience) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        int entry = size;
        size += STRIDE;
        int fieldCount = actor.shadow.values.fieldCount();
        int groupCount = FieldMask.groupCount(fieldCount);
        if (groups.length < groupCount) {
            groups = new int[groupCount];
        }
        int start = bits.length();
        if (actor.shadow.select(baseline, audience, groups)) {
            FieldMask.write(bits, groups, fieldCount);
        }
        int valuesStart = bits.length();
        long marks = 0;
        for (int group = 0; group < groupCount; group++) {
            actor.shadow.write(bits, group, groups[group], baseline, audience);
            marks |= Integer.toUnsignedLong(groups[group]) << FieldMask.start(group);
        }
        entries[entry + KEY] = key(baseline, audience);
        entries[entry + MARKS] = fieldCount < Long.SIZE ? marks : UNCOMPARABLE;
        entries[entry + LENGTH] = (long) bits.length() - start;
        entries[entry + VALUES_LENGTH] = (long) bits.length() - valuesStart;
        entries[entry + FIRST_WORD] = bits.wordAt(valuesStart);
        entries[entry + START] = start;
        entries[entry + NEXT] = NONE;
        return entry;
    }
}
