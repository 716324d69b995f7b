package dev.onrep.internal.base;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's times. The game's is the sum of its ticks. The network's takes the same steps while those are near the truth, so
 * that a fixed step stays even, but it goes on through a pause, and follows a real network's clock in slow or fast motion.
 */
public final class WorldClock {
    /** How far the network's time may stray from its clock. */
    private static final long SLACK_NANOS = Limits.SECOND / 10;

    /** Of a stall that the game does not report, no more than this counts, so that it is not taken for the peers' silence. */
    private static final long LONGEST_UNREPORTED_NANOS = Limits.SECOND / 4;

    /** Fewer ticks of no length in a row are no pause, but the frames between two fixed steps. */
    private static final int TICKS_TO_PAUSE = 3;

    private final @Nullable LongSupplier real;
    private long gameNanos;
    private long networkNanos;
    private long callRateNanos;
    private long usualStepNanos = Limits.SECOND / 30;
    private int emptyTicks;
    private boolean hasRead;
    private long readNanos;
    private long behindNanos;

    /** Without a {@code real} clock, the network is in virtual time. */
    public WorldClock(@Nullable LongSupplier real) {
        this.real = real;
    }

    public long gameNanos() {
        return gameNanos;
    }

    public long networkNanos() {
        return networkNanos;
    }

    /** {@return a time that misses neither a stall nor fast motion} Honest clients go on making calls through both. */
    public long callRateNanos() {
        return callRateNanos;
    }

    public void tick(long stepNanos) {
        gameNanos += stepNanos;
        emptyTicks = stepNanos > 0 ? 0 : Math.min(emptyTicks + 1, TICKS_TO_PAUSE);
        usualStepNanos = stepNanos > 0 ? Math.min(stepNanos, SLACK_NANOS) : usualStepNanos;
        boolean paused = emptyTicks == TICKS_TO_PAUSE;
        long passed = passed(paused ? usualStepNanos : stepNanos);
        behindNanos += passed;
        long step =
                Math.max(behindNanos - SLACK_NANOS, Math.min(paused ? passed : stepNanos, behindNanos + SLACK_NANOS));
        step = Math.min(step, Math.max(stepNanos, LONGEST_UNREPORTED_NANOS));
        behindNanos = Math.min(behindNanos - step, SLACK_NANOS);
        networkNanos += step;
        callRateNanos += Math.max(passed, stepNanos);
    }

    /** About so much time has passed outside any tick. */
    public void waited(long nanos) {
        networkNanos += Math.min(passed(nanos), Math.max(nanos, LONGEST_UNREPORTED_NANOS));
    }

    private long passed(long guessNanos) {
        if (real == null) {
            return guessNanos;
        }
        long before = readNanos;
        boolean first = !hasRead;
        hasRead = true;
        readNanos = real.getAsLong();
        return first ? guessNanos : Math.max(0, readNanos - before);
    }
}
