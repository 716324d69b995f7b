package dev.onrep.internal.client;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.motion.Arrival;
import dev.onrep.internal.state.Motion;
import dev.onrep.internal.state.Ticks;

/** Estimates the server's time, and how evenly its news arrives, from the ticks that it stamps on what it sends. */
final class ServerClock {
    private static final double SNAP_SECONDS = 0.5;
    private static final int MEMORY = 10;
    private static final int JITTER_MEMORY = 20;

    private long newestTick = Ticks.NEVER;
    private int samples;
    private double leadSeconds;
    private double oneWaySeconds;
    private double jitterSeconds;
    private double lastTold;

    void heard(long tick, long nowNanos, long roundTripNanos) {
        if (tick <= newestTick) {
            return;
        }
        newestTick = tick;
        double error = Ticks.seconds(tick) - (double) nowNanos / Limits.SECOND - leadSeconds;
        samples = Math.abs(error) > SNAP_SECONDS ? 1 : Math.min(samples + 1, MEMORY);
        leadSeconds += error / samples;
        oneWaySeconds += (roundTripNanos / 2.0 / Limits.SECOND - oneWaySeconds) / samples;
        if (samples > 1) {
            jitterSeconds += (Math.abs(error) - jitterSeconds) / JITTER_MEMORY;
        }
    }

    /** Never steps back: after a correction it stands still until the estimate has caught up. */
    double seconds(long nowNanos) {
        lastTold = Math.max(lastTold, (double) nowNanos / Limits.SECOND + leadSeconds + oneWaySeconds);
        return lastTold;
    }

    Arrival arrival(long motion, long lookedAt, long updateTick, boolean uneven) {
        return new Arrival(
                Ticks.seconds(Motion.tickOf(motion, lookedAt, updateTick)),
                Motion.intervalSeconds(motion),
                leadSeconds,
                jitterSeconds,
                uneven);
    }
}
