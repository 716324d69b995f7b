package dev.onrep.internal.link;

import static dev.onrep.internal.base.Limits.MILLI;

/** A smoothed round trip and its variation. Both include the time that the two peers wait for their next tick. */
final class RoundTrip {

    private long smoothedNanos = 200 * MILLI;
    private long variationNanos = 25 * MILLI;

    /** A peer that ticks more slowly acknowledges many packets at once. This is how much longer the first has waited. */
    private long spreadNanos;

    private boolean measured;

    void sample(long nanos, long spread) {
        spreadNanos += (Math.min(spread, 500 * MILLI) - spreadNanos) / (measured ? 4 : 1);
        if (measured) {
            variationNanos += (Math.abs(nanos - smoothedNanos) - variationNanos) / 4;
            smoothedNanos += (nanos - smoothedNanos) / 8;
        } else {
            measured = true;
            smoothedNanos = nanos;
            variationNanos = nanos / 4;
        }
    }

    long nanos() {
        return measured ? smoothedNanos : 0;
    }

    /** How long to wait for an ack. Unless a later packet has one, it may be the ack that was lost, so wait for its repeat. */
    long patienceNanos(boolean overtaken) {
        return smoothedNanos
                + (overtaken ? 2 * variationNanos + 10 * MILLI : 4 * variationNanos + spreadNanos + 60 * MILLI);
    }
}
