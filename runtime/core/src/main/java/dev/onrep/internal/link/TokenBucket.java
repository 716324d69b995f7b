package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;

/** Holds a peer to an average rate, while forgiving the bursts in which a lossy network delivers honest traffic. */
public final class TokenBucket {
    /** How much unused rate is saved up. */
    private static final int SECONDS = 4;

    private static final long SILENCE_NANOS = Limits.SECOND / 2;

    private final double perSecond;
    private final long longestOutageNanos;
    private double tokens;
    private long takenNanos;
    private long outageNanos;

    public TokenBucket(double perSecond, long longestOutageNanos, long nowNanos) {
        this.perSecond = perSecond;
        this.longestOutageNanos = longestOutageNanos;
        tokens = capacity();
        takenNanos = nowNanos;
    }

    /** {@return whether one more event is within the rate} */
    public boolean take(long nowNanos) {
        long gapNanos = Math.min(nowNanos - takenNanos, longestOutageNanos);
        takenNanos = nowNanos;
        // What a silence held back may take seconds to arrive, so the bucket grows by the silence and shrinks back
        // slowly.
        outageNanos = gapNanos >= SILENCE_NANOS
                ? Math.min(outageNanos + gapNanos, longestOutageNanos)
                : Math.max(0, outageNanos - gapNanos / 4);
        tokens = Math.min(tokens + perSecond * gapNanos / Limits.SECOND, capacity());
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }

    private double capacity() {
        return Math.max(1, perSecond * (SECONDS + (double) outageNanos / Limits.SECOND));
    }
}
