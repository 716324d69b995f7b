package dev.onrep.internal.link;

/** Holds a peer to an average rate, while forgiving the bursts in which a lossy network delivers honest traffic. */
public final class TokenBucket {
    /** How much unused rate is saved up. */
    public static final int SECONDS = 4;

    private final double perSecond;
    private final long longestOutageNanos;
    private double tokens;
    private long takenNanos;

    public TokenBucket(double perSecond, long longestOutageNanos, long nowNanos) {
        this.perSecond = perSecond;
        this.longestOutageNanos = longestOutageNanos;
        tokens = capacity();
        takenNanos = nowNanos;
    }

    /** {@return whether one more event is within the rate} */
    public boolean take(long nowNanos) {
        double earned = perSecond * Math.min(nowNanos - takenNanos, longestOutageNanos) / Limits.SECOND;
        takenNanos = nowNanos;
        // All that an outage held back arrives at once, so a long silence earns more than the bucket holds.
        double ceiling = Math.max(capacity(), earned + perSecond);
        tokens = Math.max(tokens, Math.min(tokens + earned, ceiling));
        if (tokens < 1) {
            return false;
        }
        tokens--;
        return true;
    }

    private double capacity() {
        return Math.max(1, perSecond * SECONDS);
    }
}
