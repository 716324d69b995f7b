package dev.onrep.internal.link;

/** Two statistics of a connection: how long its bandwidth has fallen short, and how many predictions were corrected. They are only reported. */
public final class Strain {
    private boolean leavesState;
    private long caughtUpNanos;
    private long starvedNanos;
    private long corrections;

    Strain(long nowNanos) {
        caughtUpNanos = nowNanos;
    }

    /** Notes that this tick's allowance was not enough for all the updates and spawns that wait. */
    public void leaveState() {
        leavesState = true;
    }

    /** An interrupted connection does not count as starved, since no budget would let it send. */
    void endTick(long nowNanos, boolean leavesStream, boolean suspended) {
        caughtUpNanos = !suspended && (leavesState || leavesStream) ? caughtUpNanos : nowNanos;
        starvedNanos = nowNanos - caughtUpNanos;
        leavesState = false;
    }

    /** {@return how long ago the last tick was that sent all that waited} */
    public long starvedNanos() {
        return starvedNanos;
    }

    public void countCorrection() {
        corrections++;
    }

    public long corrections() {
        return corrections;
    }
}
