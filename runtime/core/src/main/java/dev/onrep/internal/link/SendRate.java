package dev.onrep.internal.link;

import static dev.onrep.internal.base.Limits.SECOND;

/**
 * Paces a link below its budget, and slows it while the round trip shows a queue building. Loss alone is no signal,
 * because wireless links lose packets at any rate.
 */
final class SendRate {
    private static final long ROUND_NANOS = SECOND / 5;
    private static final long QUEUE_NANOS = SECOND * 8 / 100;
    private static final long BURST_NANOS = SECOND / 10;
    private static final double FLOOR_BYTES_PER_SECOND = 4000;
    private static final int FRUITLESS_CUTS = 5;
    private static final long UNKNOWN = Long.MAX_VALUE;

    private final double budget;
    private final double floor;
    private double bytesPerSecond;
    private double tokens;
    private long refilledNanos;

    private long roundStartNanos;
    private long roundBytesSent;
    private long roundBytesDelivered;
    private long roundLeastNanos = UNKNOWN;
    private long previousLeastNanos = UNKNOWN;
    private long baseNanos = UNKNOWN;
    private int fruitlessCuts;

    SendRate(int budget, long nowNanos) {
        this.budget = budget;
        floor = Math.min(budget, FLOOR_BYTES_PER_SECOND);
        bytesPerSecond = budget;
        tokens = (double) budget * BURST_NANOS / SECOND;
        refilledNanos = nowNanos;
        roundStartNanos = nowNanos;
    }

    /** While the peer is {@code silent}, only a trickle goes out, since all of it would be sent again. */
    void refill(long nowNanos, boolean silent) {
        if (nowNanos - roundStartNanos >= ROUND_NANOS) {
            endRound(nowNanos);
        }
        double perNano = (silent ? floor : bytesPerSecond) / SECOND;
        long elapsed = Math.min(nowNanos - refilledNanos, SECOND);
        tokens = Math.min(tokens + perNano * elapsed, perNano * Math.max(elapsed, BURST_NANOS));
        refilledNanos = nowNanos;
    }

    /** The bytes that may be sent now. Negative while an overdraft is paid back. */
    int allowance() {
        return (int) tokens;
    }

    /** Whether a queue has slowed the link to less than it has to send. */
    boolean isSqueezed() {
        return tokens <= 0 && bytesPerSecond < budget;
    }

    void changePath() {
        bytesPerSecond = budget;
        baseNanos = UNKNOWN;
        roundLeastNanos = UNKNOWN;
    }

    void spent(int bytes) {
        tokens -= bytes;
        roundBytesSent += bytes;
    }

    void delivered(int bytes) {
        roundBytesDelivered += bytes;
    }

    void sampled(long roundTripNanos) {
        roundLeastNanos = Math.min(roundLeastNanos, roundTripNanos);
    }

    private void endRound(long nowNanos) {
        double seconds = (double) (nowNanos - roundStartNanos) / SECOND;
        if (roundLeastNanos != UNKNOWN) {
            baseNanos = Math.min(baseNanos, roundLeastNanos);
            if (roundLeastNanos - baseNanos > QUEUE_NANOS) {
                slowDown(roundBytesSent / seconds, roundBytesDelivered / seconds);
            } else {
                fruitlessCuts = 0;
                bytesPerSecond = Math.min(budget, bytesPerSecond * 1.08 + floor / 8);
            }
            previousLeastNanos = roundLeastNanos;
        }
        roundStartNanos = nowNanos;
        roundBytesSent = 0;
        roundBytesDelivered = 0;
        roundLeastNanos = UNKNOWN;
    }

    private void slowDown(double sentPerSecond, double deliveredPerSecond) {
        if (roundLeastNanos < previousLeastNanos - QUEUE_NANOS / 8) {
            fruitlessCuts = 0;
            return;
        }
        if (sentPerSecond > floor) {
            bytesPerSecond =
                    Math.max(floor, 0.8 * Math.min(bytesPerSecond, Math.max(deliveredPerSecond, bytesPerSecond / 2)));
        }
        // A queue of ours drains once we send less. A delay that stays is the path's own, so it is the new normal.
        if (++fruitlessCuts > FRUITLESS_CUTS + roundLeastNanos / ROUND_NANOS) {
            baseNanos = roundLeastNanos;
        }
    }
}
