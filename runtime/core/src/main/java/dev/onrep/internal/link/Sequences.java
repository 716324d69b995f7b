package dev.onrep.internal.link;

import dev.onrep.wire.BitReader;

/** Packets and segments are counted in longs, of which the low 16 bits travel. */
final class Sequences {
    static final int BITS = 16;

    /** Just short of a wrap, so that every connection goes through one in its first seconds. */
    static final long FIRST = (1 << BITS) - 100;

    private Sequences() {}

    /** Reads the number closest to one that is known. */
    static long read(BitReader in, long near) {
        return near + (short) (in.readBits(BITS) - near);
    }
}
