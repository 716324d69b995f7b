package dev.onrep.internal.server;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.FieldMask;
import dev.onrep.wire.BitWriter;
import java.util.Arrays;
import java.util.BitSet;

/** This tick's updates, each encoded once for all clients that share its baseline and audience. */
final class UpdateCache {
    /** No update, because nothing that the client may see has changed. */
    static final int EMPTY = -1;

    /** Marks of an actor with too many fields to be told as one number. */
    static final long UNCOMPARABLE = -1;

    private static final int KEPT_BITS = 8 << 20;

    private static final int KEY = 0;
    private static final int MARKS = 1;
    private static final int START = 2;
    private static final int VALUES = 3;
    private static final int END = 4;
    private static final int NEXT = 5;
    private static final int STRIDE = 6;

    private final BitSet fields = new BitSet();
    private BitWriter bits = new BitWriter();
    private long[] entries = new long[64 * STRIDE];
    private int size;
    private long tick;

    void begin(long tick) {
        this.tick = tick;
        size = 0;
        if (bits.length() > KEPT_BITS) {
            bits = new BitWriter();
        }
        bits.truncate(0);
    }

    /** Returns a handle on the update that brings a client from a baseline to now, or {@link #EMPTY}. */
    int update(ServerActor actor, long baseline, Audience audience) {
        if (actor.cachedTick != tick) {
            actor.cachedTick = tick;
            actor.firstCached = EMPTY;
        }
        long key = (baseline << 2) | audience.code();
        int entry = actor.firstCached;
        while (entry != EMPTY && entries[entry + KEY] != key) {
            entry = (int) entries[entry + NEXT];
        }
        if (entry == EMPTY) {
            entry = encode(actor, key, baseline, audience);
        }
        return length(entry) == 0 ? EMPTY : entry;
    }

    /** The update's bits with its mask. */
    int length(int entry) {
        return (int) (entries[entry + END] - entries[entry + START]);
    }

    /** Equal for two updates that hold the same field numbers, unless {@link #UNCOMPARABLE}. */
    long marks(int entry) {
        return entries[entry + MARKS];
    }

    void write(BitWriter out, int entry, boolean withMask) {
        int from = (int) entries[entry + (withMask ? START : VALUES)];
        out.append(bits, from, (int) entries[entry + END] - from);
    }

    private int encode(ServerActor actor, long key, long baseline, Audience audience) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        int entry = size;
        size += STRIDE;
        int fieldCount = actor.shadow.values.fieldCount();
        long marks = actor.shadow.select(baseline, audience, fields);
        entries[entry + KEY] = key;
        entries[entry + MARKS] = fieldCount < Long.SIZE ? marks : UNCOMPARABLE;
        entries[entry + START] = bits.length();
        if (!fields.isEmpty()) {
            FieldMask.write(bits, fields, fieldCount);
        }
        entries[entry + VALUES] = bits.length();
        actor.shadow.write(bits, fields, baseline, audience);
        entries[entry + END] = bits.length();
        entries[entry + NEXT] = actor.firstCached;
        actor.firstCached = entry;
        return entry;
    }
}
