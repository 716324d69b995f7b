package dev.onrep.internal.client;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Ticks;

/** Estimates the server's time from the ticks that it stamps on what it sends. */
final class ServerClock {
    private static final double SNAP_SECONDS = 0.5;
    private static final double WEIGHT = 0.1;

    private long newestTick = Ticks.NEVER;
    private double offsetSeconds;
    private double lastTold;

    void heard(long tick, long nowNanos, long roundTripNanos) {
        if (tick <= newestTick) {
            return;
        }
        double sample = Ticks.seconds(tick) + (roundTripNanos / 2.0 - nowNanos) / Limits.SECOND;
        boolean snaps = newestTick == Ticks.NEVER || Math.abs(sample - offsetSeconds) > SNAP_SECONDS;
        offsetSeconds += (sample - offsetSeconds) * (snaps ? 1 : WEIGHT);
        newestTick = tick;
    }

    /** Never steps back: after a correction it stands still until the estimate has caught up. */
    double seconds(long nowNanos) {
        lastTold = Math.max(lastTold, (double) nowNanos / Limits.SECOND + offsetSeconds);
        return lastTold;
    }
}
