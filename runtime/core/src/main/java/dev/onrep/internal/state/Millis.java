package dev.onrep.internal.state;

/** A time that a client proposes, of which the low bits of the milliseconds travel. They wrap every 17 minutes. */
public final class Millis {
    public static final int BITS = 20;

    private Millis() {}

    /** {@return the seconds closest to some that are known} */
    public static double near(long lowBits, double knownSeconds) {
        long known = (long) (1000 * knownSeconds);
        return (known + ((lowBits - known) << -BITS >> -BITS)) / 1000.0;
    }
}
