package dev.onrep.internal.client;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.state.GameTime;
import dev.onrep.internal.state.Ticks;

/** Estimates the server's time, and how evenly its news arrives, from the ticks that it stamps on what it sends. */
public class ServerClock {
    public interface Maker {
        ServerClock make();
    }

    /** News that is off by more than this and the usual jitter says that one side has lost time. */
    private static final double SNAP_SECONDS = 0.1;

    private static final double JITTERS = 4;

    /** Late news may only have been held up, so it is believed once it has stayed late for so long. */
    private static final double DOUBT_SECONDS = 0.25;

    /** A silent server may have stalled, so the estimate runs no further than this ahead of its last word. */
    private static final double MOST_SILENCE_SECONDS = 1.25;

    private static final double MOST_AHEAD_SECONDS = 0.15;

    private static final int MEMORY = 10;
    private static final int JITTER_MEMORY = 20;

    protected GameTime gameTime = GameTime.IN_STEP;
    private long newestTick = Ticks.NEVER;
    private double heardSeconds;
    private int samples;
    protected double leadSeconds;
    protected double oneWaySeconds;
    protected double jitterSeconds;
    private double lateSince = Double.NaN;
    private double lastTold;

    /** Takes the newest tick of one poll. The older ones have waited on this side, which says nothing of the network. */
    void heard(long tick, long nowNanos, long roundTripNanos) {
        if (tick <= newestTick) {
            return;
        }
        newestTick = tick;
        double elapsed = (double) nowNanos / Limits.SECOND - heardSeconds;
        heardSeconds = (double) nowNanos / Limits.SECOND;
        double error = Ticks.seconds(tick) - heardSeconds - leadSeconds;
        double usual = SNAP_SECONDS + JITTERS * jitterSeconds;
        if (samples > 0 && Double.isNaN(lateSince)) {
            jitterSeconds += (Math.min(Math.abs(error), usual) - jitterSeconds) / JITTER_MEMORY;
        }
        if (samples > 0 && error < -usual) {
            lateSince = Double.isNaN(lateSince) ? heardSeconds : lateSince;
            if (heardSeconds - lateSince < DOUBT_SECONDS) {
                return;
            }
        }
        lateSince = Double.NaN;
        samples = Math.abs(error) > usual ? 1 : Math.min(samples + 1, MEMORY);
        leadSeconds += error / samples;
        oneWaySeconds += (roundTripNanos / 2.0 / Limits.SECOND - oneWaySeconds) / samples;
        learned(elapsed, samples == 1);
    }

    /** The game's time. It never steps back: after a correction it stands still until the estimate has caught up. */
    protected final double seconds(long nowNanos) {
        if (samples > 0) {
            lastTold = Math.max(lastTold, gameTime.at(newsSeconds(nowNanos) + oneWaySeconds));
        }
        return lastTold;
    }

    /** The estimate has taken in a tick, so long after the one before. Its subclass is the seam of smoothing and prediction. */
    protected void learned(double elapsedSeconds, boolean afresh) {}

    /** The network's time on the server in the news that arrives now. */
    protected final double newsSeconds(long nowNanos) {
        double now = (double) nowNanos / Limits.SECOND;
        return Math.min(
                now + leadSeconds,
                Ticks.seconds(newestTick) + Math.min(now - heardSeconds, MOST_SILENCE_SECONDS) + MOST_AHEAD_SECONDS);
    }
}
