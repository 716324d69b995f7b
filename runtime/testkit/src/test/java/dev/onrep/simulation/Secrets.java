package dev.onrep.simulation;
import java.util.ArrayList;
import java.util.List;


/** Values for {@code visibleIf} fields, each of which is used once and can be told in a datagram at any bit offset. */
final class Secrets {
private static final int SERIAL_BITS = 20;
private static final long MARK = 0x412D_A7C3_59E0_0000L;

/** For each value, a bit for each group of players that qualified at the end of some tick while a field held it. */
private final List<Integer> allowed = new ArrayList<>();

private final Tally tally;

Secrets(Tally tally) { this.tally = tally; }

static boolean isIn(int groups, int player) { return (groups >> (player % 3) & 1) != 0; }

double next() {
allowed.add(0);
return Double.longBitsToDouble(MARK + allowed.size() - 1);
}

void allow(double secret, int groups) {
if (secret != 0) {
int serial = (int) (Double.doubleToRawLongBits(secret) - MARK);
allowed.set(serial, allowed.get(serial) | groups);
}
}

void inspect(byte[] datagram, int player) {
long window = 0;
for (int bit = 0; !allowed.isEmpty() && bit < 8 * datagram.length; bit++) {
window = (window >>> 1) | ((long) (datagram[bit >> 3] >> (bit & 7)) << 63);
// A value may be cut in two by the end of a segment, after which its serial number is other bits.
if (window >>> SERIAL_BITS == MARK >>> SERIAL_BITS && window - MARK < allowed.size()) {
check(Double.longBitsToDouble(window), player, "a datagram to");
tally.add(Tally.Event.GUARDED_VALUES_SEEN);
}
}
}

void check(double secret, int player, String where) {
if (secret != 0 && !isIn(allowed.get((int) (Double.doubleToRawLongBits(secret) - MARK)), player)) {
throw new Violation(9, where + " player " + player + " holds a field whose visibleIf said no");
}
}
}
