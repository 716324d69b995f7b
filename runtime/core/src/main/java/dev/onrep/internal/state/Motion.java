package dev.onrep.internal.state;

/** Says in one number whether an actor is moving, how often its transform is looked at, and if not in every tick, when. */
public final class Motion {
    public static final long AT_REST = 0;

    private static final long LONGEST_MILLIS = 60_000;
    private static final int COARSE_TICK_SHIFT = 5;
    private static final int STAMPED = 1 << 12;
    private static final int MILLIS_SHIFT = 13;

    private Motion() {}

    /** {@return the code of a moving actor that is looked at in every tick} */
    public static long every(long intervalNanos) {
        return Math.max(1, Math.min(intervalNanos / 1_000_000, LONGEST_MILLIS)) << MILLIS_SHIFT;
    }

    /** {@return the code of a moving actor whose update may be sent in a later tick than the one that it describes} */
    public static long seenAt(long tick, long intervalNanos) {
        return every(intervalNanos) | STAMPED | ((tick >> COARSE_TICK_SHIFT) & (STAMPED - 1));
    }

    /** {@return the time between two looks, or 0 at rest} */
    public static double intervalSeconds(long code) {
        return Math.max(0, code >> MILLIS_SHIFT) / 1000.0;
    }

    /** {@return the tick that the transform in an update describes, to the millisecond} */
    public static long tickOf(long code, long updateTick) {
        long age = ((updateTick >> COARSE_TICK_SHIFT) - code) & (STAMPED - 1);
        return (code & STAMPED) == 0 ? updateTick : updateTick - (age << COARSE_TICK_SHIFT);
    }
}
