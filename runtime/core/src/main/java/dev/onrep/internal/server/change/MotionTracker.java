package dev.onrep.internal.server.change;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.schema.BuiltIn;

/**
 * Keeps the {@link Motion} in each row. An actor that stops sends no further transform, so unless it is told that the actor is at rest, a
 * client would go on extrapolating.
 */
final class MotionTracker {
    /**
     * An actor that has not moved for this long is at rest. That is just under a step of 30 Hz, so that a faster tick finds no rest between
     * two such steps.
     */
    private static final long REST_TICKS = Ticks.PER_SECOND * 30L / 1000;

    private long tick;
    private long previousNanos = -1;
    private long meanTickNanos = Limits.SECOND / 30;
    private long announcedTickNanos = meanTickNanos;

    /** Updates the mean tick length. A host ticks at its frame rate, so the announced length changes only when it is off by a quarter. */
    void beginTick(long tick, long nowNanos) {
        this.tick = tick;
        if (previousNanos >= 0) {
            meanTickNanos += (Math.min(nowNanos - previousNanos, Limits.SECOND) - meanTickNanos) / 8;
        }
        previousNanos = nowNanos;
        if (Math.abs(meanTickNanos - announcedTickNanos) > announcedTickNanos / 4) {
            announcedTickNanos = meanTickNanos;
        }
    }

    double tickSeconds() {
        return Motion.roundedSeconds(announcedTickNanos);
    }

    /** Updates the motion in a row that has just been compared, and not for the first time. */
    void refresh(Page page, int row, Stamper stamper) {
        boolean awake = Page.has(page.awake, row);
        if (awake && stamper.hasMoved) {
            boolean stamped = Page.has(page.hasFrequency, row);
            page.setNote(row, Page.MOVED_TICK, tick);
            page.inMotion |= 1L << row;
            stamper.set(BuiltIn.MOTION, Motion.every(Math.max(page.intervalNanos(row), announcedTickNanos), stamped));
            if (stamped) {
                stamper.set(BuiltIn.SAMPLED_AT, Motion.stampOf(tick));
            }
        } else if (!awake || tick - page.note(row, Page.MOVED_TICK) >= REST_TICKS) {
            page.inMotion &= ~(1L << row);
            stamper.set(BuiltIn.MOTION, Motion.AT_REST);
        }
    }
}
