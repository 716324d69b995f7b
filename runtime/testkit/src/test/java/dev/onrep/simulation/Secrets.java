package dev.onrep.simulation;

import java.util.ArrayList;
import java.util.List;

/** Values for {@code visibleIf} fields, each of which is used once and can be told in a datagram at any bit offset. */
final class Secrets {
    private static final long MARK = 0x412D_A7L << 40;
    private static final int SERIAL_MASK = 0xFFFF;

    /** For each value, a bit for each group of players that qualified at the end of some tick while a field held it. */
    private final List<Integer> allowed = new ArrayList<>();

    private final Tally tally;

    Secrets(Tally tally) {
        this.tally = tally;
    }

    static boolean isIn(int groups, int player) {
        return (groups >> (player % 3) & 1) != 0;
    }

    double next() {
        allowed.add(0);
        return Double.longBitsToDouble(bitsOf(allowed.size() - 1));
    }

    /** With a check on the serial number, so that the halves of a value which a segment's end has cut make no other. */
    private static long bitsOf(int serial) {
        return MARK | (((serial + 1) * 0x9E37_79B9_7F4A_7C15L) >>> 40 << 16) | serial;
    }

    void allow(double secret, int groups) {
        if (secret != 0) {
            int serial = (int) Double.doubleToRawLongBits(secret) & SERIAL_MASK;
            allowed.set(serial, allowed.get(serial) | groups);
        }
    }

    void inspect(byte[] datagram, int player) {
        long window = 0;
        for (int bit = 0; !allowed.isEmpty() && bit < 8 * datagram.length; bit++) {
            window = (window >>> 1) | ((long) (datagram[bit >> 3] >> (bit & 7)) << 63);
            if (window == bitsOf((int) window & SERIAL_MASK)) {
                check(Double.longBitsToDouble(window), player, "a datagram to");
                tally.add(Tally.Event.GUARDED_VALUES_SEEN);
            }
        }
    }

    void check(double secret, int player, String where) {
        if (secret != 0 && !isIn(allowed.get((int) Double.doubleToRawLongBits(secret) & SERIAL_MASK), player)) {
            throw new Violation(9, where + " player " + player + " holds a field whose visibleIf said no");
        }
    }
}
