package dev.onrep.internal.prediction;

import dev.onrep.internal.protocol.InputPacket;
import dev.onrep.internal.protocol.StepRate;

/**
 * A client's step clock, which runs just far enough ahead of the server's that its inputs arrive before their steps.
 *
 * <p>Each input packet has the client's unpaced time, and the server echoes the newest that a step found. That gives the offset at which
 * the packet would have been just in time, whatever the pacing has done since, so the control loop cannot oscillate.
 */
final class StepClock {
    private static final double MOST_PACING = 0.05;

    /** The lead in steps on a steady link. Packets go twice in a step, so it lets the second stand in for a lost first. */
    private static final double LEAST_LEAD = 0.55;

    private static final double DEVIATIONS = 2.5;
    private static final int MEMORY = 30;

    /** Samples that are off by this many steps beyond the usual, so many times in a row, mean that one side has stalled. */
    private static final double STALL_STEPS = 1.25;

    private static final int STALL_SAMPLES = 3;

    /** The game time that this client has been given, in steps. */
    private double unpaced;

    private double offset;
    private double frameSteps;
    private double setAt;
    private double mean;
    private double deviation;
    private int samples;

    /** How many samples in a row have been far off, with the sign of their errors. */
    private int outliers;

    double now() {
        return unpaced + offset;
    }

    int stamp() {
        return (int) (long) (unpaced * InputPacket.STAMPS_PER_STEP) & ((1 << InputPacket.STAMP_BITS) - 1);
    }

    void advance(double steps) {
        unpaced += steps;
        frameSteps += steps > 0 ? (Math.min(steps, StepRate.MOST_PER_TICK) - frameSteps) / MEMORY : 0;
        if (samples > 0) {
            offset += Math.max(-MOST_PACING * steps, Math.min(MOST_PACING * steps, wantedOffset() - offset));
        }
    }

    /** Sets the clock to a guess, until the first echo of a later packet. */
    void set(double step) {
        offset = step - unpaced;
        setAt = unpaced;
        samples = 0;
    }

    void takeEcho(long step, int echo) {
        double sent = unpaced
                - (double) ((stamp() - echo) & ((1 << InputPacket.STAMP_BITS) - 1)) / InputPacket.STAMPS_PER_STEP;
        if (sent < setAt) {
            return;
        }
        double sample = step - sent;
        double error = sample - mean;
        boolean isFarOff = samples > 0 && Math.abs(error) > STALL_STEPS + 4 * deviation;
        outliers = !isFarOff ? 0 : error > 0 ? Math.max(0, outliers) + 1 : Math.min(0, outliers) - 1;
        if (samples == 0 || Math.abs(outliers) == STALL_SAMPLES) {
            mean = sample;
            samples = 1;
            outliers = 0;
            offset = wantedOffset();
        } else {
            double counted = isFarOff ? Math.signum(error) * (STALL_STEPS + 4 * deviation) : error;
            samples = Math.min(samples + 1, MEMORY);
            mean += counted / samples;
            deviation += (Math.abs(counted) - deviation) / MEMORY;
        }
    }

    /** A slow client's packet must also bring the inputs for the steps until its next. */
    private double wantedOffset() {
        return mean + Math.max(LEAST_LEAD, frameSteps - 0.4) + DEVIATIONS * deviation;
    }
}
