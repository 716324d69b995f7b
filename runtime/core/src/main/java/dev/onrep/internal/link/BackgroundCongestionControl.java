package dev.onrep.internal.link;

import static dev.onrep.internal.base.Limits.MILLI;

/**
 * Delay-based congestion control for the background, in the manner of LEDBAT: a paced congestion window, with a slow start. It
 * shrinks the window at a shorter queuing delay than the one at which {@link CongestionControl} slows the game, so the background
 * gives way first.
 */
final class BackgroundCongestionControl {
    /** Round trips come in steps of a tick, so one step more is no proof of a queue. */
    private static final long NO_QUEUE_NANOS = 15 * MILLI;

    private static final long MAX_QUEUE_DELAY_NANOS = 45 * MILLI;
    private static final long MIN_ROUND_NANOS = 100 * MILLI;
    /** Slow start begins again after this long idle, or this long at the least window: such a delay belongs to the path. */
    private static final long RESTART_NANOS = 3000 * MILLI;

    private static final int MIN_SEGMENT_BYTES = 200;
    private static final double INITIAL_WINDOW_BYTES = 1600;
    private static final double MIN_WINDOW_BYTES = 100;
    /** Wireless links lose packets at any rate, so only so much more loss than before is a sign of a full queue. */
    private static final double EXCESS_LOSS = 0.12;

    private static final int MIN_PACKETS_FOR_LOSS_RATE = 64;

    private static final int MAX_INEFFECTIVE_DECREASES = 3;
    private static final int MIN_PACKETS_PER_ROUND = 3;

    private final QueueDelayEstimator delay = new QueueDelayEstimator();
    private final Link game;
    private final double limit;
    private double congestionWindowBytes;
    private long bytesInFlight;
    private double paceTokens;
    private double limitTokens;
    private boolean slowStart;
    private boolean wasWindowLimited;
    private long tickNanos = -RESTART_NANOS - 1;
    private long tickArrivedBytes;
    private long roundEndNanos;
    private long recoveryEndNanos;
    private long lastAboveMinWindowNanos;
    private double usualLoss;
    private int arrivals;
    private int arrivalsSinceSample;
    private int losses;
    private int lossDecreases;

    BackgroundCongestionControl(Link game, int bytesPerSecond) {
        this.game = game;
        limit = bytesPerSecond;
    }

    void restart() {
        tickNanos = -RESTART_NANOS - 1;
    }

    void beginTick(long nowNanos) {
        if (nowNanos - tickNanos > RESTART_NANOS || nowNanos - lastAboveMinWindowNanos > RESTART_NANOS) {
            start(nowNanos);
        }
        boolean gameIsCongested = game.isCongestionLimited();
        lastAboveMinWindowNanos =
                congestionWindowBytes > MIN_WINDOW_BYTES || gameIsCongested ? nowNanos : lastAboveMinWindowNanos;
        if (slowStart && delay.tick.packets > 0) {
            growInSlowStart(nowNanos);
        }
        if (nowNanos < recoveryEndNanos) {
            // For a round trip after a decrease, the samples still describe the window before it.
            delay.round.clear();
        } else if (nowNanos >= roundEndNanos && delay.round.packets >= MIN_PACKETS_PER_ROUND) {
            endRound(nowNanos, gameIsCongested);
        }
        delay.tick.clear();
        tickArrivedBytes = 0;
        refill(Math.min(nowNanos - tickNanos, MIN_ROUND_NANOS) / 1e9);
        tickNanos = nowNanos;
    }

    private void start(long nowNanos) {
        congestionWindowBytes = INITIAL_WINDOW_BYTES;
        limitTokens = 1;
        slowStart = true;
        tickNanos = nowNanos;
        lastAboveMinWindowNanos = nowNanos;
        delay.reset();
        usualLoss = game.loss();
        arrivals = 0;
        losses = 0;
    }

    /** Several packets that arrive in one tick show a wide path, and then the window grows faster. */
    private void growInSlowStart(long nowNanos) {
        long queueNanos = delay.queueNanos(delay.tick);
        if (queueNanos > 2 * MAX_QUEUE_DELAY_NANOS) {
            decreaseWindow(nowNanos, queueNanos);
        } else if (queueNanos < NO_QUEUE_NANOS) {
            congestionWindowBytes += (delay.tick.packets > 1 ? 4.0 : 1.0) * tickArrivedBytes;
        }
    }

    private void refill(double seconds) {
        long baseNanos = delay.baseNanos();
        limitTokens = Math.min(limitTokens, 1) + limit * seconds;
        if (baseNanos == QueueDelayEstimator.UNKNOWN) {
            paceTokens = congestionWindowBytes;
        } else {
            congestionWindowBytes = Math.max(
                    MIN_WINDOW_BYTES, Math.min(congestionWindowBytes, 2 * limit * (baseNanos + MIN_ROUND_NANOS) / 1e9));
            paceTokens = Math.min(paceTokens, 0)
                    + (slowStart ? 2 : 1.25) * congestionWindowBytes * seconds * 1e9 / (baseNanos + NO_QUEUE_NANOS);
        }
    }

    private void endRound(long nowNanos, boolean gameIsCongested) {
        long queueNanos = delay.queueNanos(delay.round);
        if (isLossExcessive() || queueNanos > MAX_QUEUE_DELAY_NANOS || gameIsCongested) {
            decreaseWindow(nowNanos, queueNanos);
        } else if (wasWindowLimited) {
            congestionWindowBytes += queueNanos < NO_QUEUE_NANOS
                    ? Math.max(congestionWindowBytes / 8, MIN_WINDOW_BYTES)
                    : congestionWindowBytes / 50;
        }
        roundEndNanos = Math.max(nowNanos, recoveryEndNanos) + MIN_ROUND_NANOS;
        delay.round.clear();
        wasWindowLimited = false;
    }

    private void decreaseWindow(long nowNanos, long queueNanos) {
        long roundTripNanos = Math.max(1, delay.baseNanos() + queueNanos);
        congestionWindowBytes *= Math.max(0.3, Math.min(0.75, (double) delay.baseNanos() / roundTripNanos));
        slowStart = false;
        recoveryEndNanos = nowNanos + Math.max(roundTripNanos, MIN_ROUND_NANOS);
    }

    private boolean isLossExcessive() {
        if (arrivals + losses < MIN_PACKETS_FOR_LOSS_RATE) {
            return false;
        }
        double share = (double) losses / (arrivals + losses);
        arrivals = 0;
        losses = 0;
        lossDecreases = share > 2 * usualLoss + EXCESS_LOSS ? lossDecreases + 1 : 0;
        usualLoss = lossDecreases > MAX_INEFFECTIVE_DECREASES ? share : usualLoss;
        return lossDecreases > 0;
    }

    /** Whether the path has room for another packet. */
    boolean hasRoom() {
        boolean room = paceTokens > 0 && bytesInFlight < congestionWindowBytes;
        wasWindowLimited |= !room;
        return room;
    }

    /** Whether {@code maxBackgroundBytesPerSecond} allows new data. Headers and retransmissions do not count towards it. */
    boolean isUnderRateLimit() {
        return limitTokens > 0;
    }

    boolean isInSlowStart() {
        return slowStart;
    }

    /** On a narrow path a full packet would itself delay the game's next packet. */
    int segmentBytes(int most) {
        return (int) Math.max(MIN_SEGMENT_BYTES, Math.min(most, congestionWindowBytes / 4));
    }

    void countTowardsRateLimit(long bytes) {
        limitTokens -= bytes;
    }

    void sent(int bytes) {
        paceTokens -= bytes;
        bytesInFlight += bytes;
    }

    void resolved(int bytes, boolean delivered) {
        bytesInFlight -= bytes;
        if (delivered) {
            tickArrivedBytes += bytes;
            arrivals++;
            arrivalsSinceSample++;
        } else {
            losses++;
        }
    }

    /** Takes the delays that one ack shows. They count even if its packets had been declared lost, as happens behind a long queue. */
    void sampled(long roundTripNanos, long oneWayNanos) {
        delay.sampled(roundTripNanos, oneWayNanos, Math.max(1, arrivalsSinceSample));
        arrivalsSinceSample = 0;
    }
}
