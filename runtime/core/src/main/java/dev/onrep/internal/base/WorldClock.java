package dev.onrep.internal.base;

import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's clocks. Game time is the sum of the ticks' lengths. Network time takes the same steps while those stay close to the real clock,
 * so that a fixed step stays even. But network time goes on through a pause, and follows a real network's clock when the game runs in slow
 * or fast motion.
 */
public final class WorldClock {
    /** How far network time may stray from the real clock. */
    private static final long SLACK_NANOS = Limits.SECOND / 10;

    /** At most this much of a stall that the game does not report is counted, so that the stall is not mistaken for silent peers. */
    private static final long LONGEST_UNREPORTED_NANOS = Limits.SECOND / 4;

    /** This many ticks of length zero in a row are a pause. Fewer are just the frames between two fixed steps. */
    private static final int TICKS_TO_PAUSE = 3;

    private final @Nullable LongSupplier real;
    private long gameNanos;
    private long tickedNanos;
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

    private WorldClock() {
        real = this::tickedNanos;
    }

    /** {@return a clock whose network time stands still in a pause too} It suits a replay, where nothing goes on meanwhile. */
    public static WorldClock stoppingInPauses() {
        return new WorldClock();
    }

    public long gameNanos() {
        return gameNanos;
    }

    /** {@return the sum of the ticks' lengths} */
    public long tickedNanos() {
        return tickedNanos;
    }

    public long networkNanos() {
        return networkNanos;
    }

    /**
     * {@return the time for rate limits} It counts stalls and fast motion in full, because honest clients go on making calls through both.
     */
    public long callRateNanos() {
        return callRateNanos;
    }

    public void tick(long stepNanos) {
        gameNanos += stepNanos;
        tickedNanos += stepNanos;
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

    /** Moves game time alone ahead, as when a game goes on from a save. */
    public void skip(long nanos) {
        gameNanos += nanos;
    }

    /** Advances network time for a wait outside any tick, which the caller estimates at {@code nanos}. */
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
