package dev.onrep.internal.link;

/** Which of the latest 64 packets that are no longer awaited were lost. An ack that comes late takes a loss back. */
final class LossRecord {
    /** A bit for each, with the newest lowest. */
    private long lost;

    private int count;

    void add(boolean wasLost) {
        lost = (lost << 1) | (wasLost ? 1 : 0);
        count = Math.min(count + 1, Long.SIZE);
    }

    /** Some have arrived after all. They are counted back from the newest, which is 0. */
    void arrived(long newest, long oldest) {
        if (oldest >= 0 && newest < Long.SIZE) {
            lost &= ~((-1L << Math.max(0, newest)) & (-1L >>> Math.max(0, Long.SIZE - 1 - oldest)));
        }
    }

    /** Returns the share that was lost, without so many of the newest, of which the peer has yet to speak. */
    double share(long undecided) {
        return undecided >= count ? 0 : (double) Long.bitCount(lost >>> undecided) / (count - undecided);
    }
}
