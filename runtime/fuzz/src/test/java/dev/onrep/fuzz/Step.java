package dev.onrep.fuzz;

import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;

/** One thing that a peer does to the world under test. */
record Step(Kind kind, Bits bits) {
    static final Step TICK = new Step(Kind.TICK, Bits.EMPTY);

    enum Kind {
        /** A datagram, or a message of the reliable stream. */
        DATA('D'),
        /** The unreliable part of a packet. As a datagram it is the same as data. */
        PAYLOAD('E'),
        TICK('F'),
        /** A tick so long that a few of them pass a deadline. */
        PAUSE('G');

        final byte code;

        Kind(char code) {
            this.code = (byte) code;
        }

        /** Only the two lowest bits count, so that every byte names a kind. */
        static Kind of(byte code) {
            return values()[code & 3];
        }
    }

    static Step of(Kind kind, byte[] bytes, int from, int to) {
        BitWriter out = new BitWriter();
        out.writeBytes(bytes, from, to - from);
        return new Step(kind, out.toBits());
    }

    BitWriter toWriter() {
        BitWriter out = new BitWriter();
        out.append(bits);
        return out;
    }
}
