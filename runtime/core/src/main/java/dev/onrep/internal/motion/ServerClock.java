package dev.onrep.internal.motion;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.protocol.GameTime;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.protocol.Ticks;

/** Estimates the server's time, and the jitter of its updates, from the ticks that the server stamps on what it sends. */
public final class ServerClock {

    /** A sample that is off by more than this plus the usual jitter means that one side has lost time, and resets the estimate. */
    private static final double SNAP_SECONDS = 0.1;

    private static final double JITTERS = 4;

    /** Late samples may only have been held up, so they are believed once they have stayed late for this long. */
    private static final double CONFIRM_LATE_SECONDS = 0.25;

    /** A silent server may have stalled, so the estimate runs no further than this past the last tick that was received. */
    private static final double MOST_SILENCE_SECONDS = 1.25;

    private static final double MOST_AHEAD_SECONDS = 0.15;

    private static final int MEMORY = 10;
    private static final int JITTER_MEMORY = 20;

    /** Drawing stays this many times the jitter behind the arriving updates. */
    private static final double JITTERS_BEHIND = 3;

    /**
     * The view time is corrected by running faster or slower by a fraction between these two. Corrections are gradual, so that every
     * actor's playback can follow them.
     */
    private static final double LEAST_SLEW = 0.02;

    private static final double MOST_SLEW = 0.1;

    /** Up to this much of a round trip may be the two sides waiting for their ticks, and not travel. */
    private static final double MOST_WAITING_SECONDS = 0.1;

    private GameTime gameTime = GameTime.IN_STEP;
    private long newestTick = Ticks.NEVER;
    private double receivedSeconds;
    private int samples;
    private double leadSeconds;
    private double oneWaySeconds;
    private double jitterSeconds;
    private double lateSince = Double.NaN;
    private double lastReturnedSeconds;

    private double viewLeadSeconds;
    private double tickSeconds = 1.0 / 30;
    private long lastCallMillis;

    /** Samples the newest tick of one poll. Older ticks have waited on this side, so they say nothing about the network. */
    public void tickReceived(long tick, long nowNanos, long roundTripNanos) {
        if (tick <= newestTick) {
            return;
        }
        newestTick = tick;
        double elapsed = (double) nowNanos / Limits.SECOND - receivedSeconds;
        receivedSeconds = (double) nowNanos / Limits.SECOND;
        double error = Ticks.seconds(tick) - receivedSeconds - leadSeconds;
        double usual = SNAP_SECONDS + JITTERS * jitterSeconds;
        if (samples > 0 && Double.isNaN(lateSince)) {
            jitterSeconds += (Math.min(Math.abs(error), usual) - jitterSeconds) / JITTER_MEMORY;
        }
        if (samples > 0 && error < -usual) {
            lateSince = Double.isNaN(lateSince) ? receivedSeconds : lateSince;
            if (receivedSeconds - lateSince < CONFIRM_LATE_SECONDS) {
                return;
            }
        }
        lateSince = Double.NaN;
        samples = Math.abs(error) > usual ? 1 : Math.min(samples + 1, MEMORY);
        leadSeconds += error / samples;
        oneWaySeconds += (roundTripNanos / 2.0 / Limits.SECOND - oneWaySeconds) / samples;
        steerView(elapsed, samples == 1);
    }

    /** {@return the server's game time} It never steps back: after a correction it stands still until the estimate has caught up. */
    public double seconds(long nowNanos) {
        if (samples > 0) {
            lastReturnedSeconds = Math.max(lastReturnedSeconds, gameTime.at(arrivingSeconds(nowNanos) + oneWaySeconds));
        }
        return lastReturnedSeconds;
    }

    /** Returns the server's network time in the updates that are arriving now. */
    private double arrivingSeconds(long nowNanos) {
        double now = (double) nowNanos / Limits.SECOND;
        return Math.min(
                now + leadSeconds,
                Ticks.seconds(newestTick) + Math.min(now - receivedSeconds, MOST_SILENCE_SECONDS) + MOST_AHEAD_SECONDS);
    }

    public void setGameTime(GameTime announced) {
        gameTime = announced;
    }

    private void steerView(double elapsedSeconds, boolean reset) {
        double change = leadSeconds - JITTERS_BEHIND * jitterSeconds - viewLeadSeconds;
        double most = reset
                ? Math.abs(change)
                : elapsedSeconds * Math.max(LEAST_SLEW, Math.min(MOST_SLEW, 2 * Math.abs(change)));
        viewLeadSeconds += Math.max(-most, Math.min(most, change));
    }

    /** Learns the length of the server's ticks from an actor's {@link Motion}. */
    public void noteMotion(long motion) {
        tickSeconds = Motion.isEveryTick(motion) ? Motion.intervalSeconds(motion) : tickSeconds;
    }

    /** {@return the length of the server's ticks} */
    public double tickSeconds() {
        return tickSeconds;
    }

    /**
     * {@return the game time for a call that is made now} It is as near the present as it can be while still being past when the call
     * arrives.
     */
    public long callMillis(long nowNanos) {
        double ahead = Math.min(oneWaySeconds, Math.max(0, 2 * oneWaySeconds - MOST_WAITING_SECONDS));
        double seconds = Math.min(seconds(nowNanos), gameTime.at(arrivingSeconds(nowNanos) + ahead - jitterSeconds));
        lastCallMillis = Math.max(lastCallMillis, (long) (1000 * seconds));
        return lastCallMillis;
    }

    /** {@return the server's network time that a frame shows, before each actor's own delay} */
    public double viewSeconds(double frameSeconds) {
        return frameSeconds + viewLeadSeconds;
    }

    /** {@return the game time at which an ordinary actor is drawn, for a result of {@link #viewSeconds}} */
    public double viewTime(double viewSeconds) {
        return gameTime.at(viewSeconds - Playback.delay(tickSeconds));
    }

    /** {@return the game time at one of the server's network times} */
    public double gameSeconds(double networkSeconds) {
        return gameTime.at(networkSeconds);
    }
}
