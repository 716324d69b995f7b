package dev.onrep.internal.server;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Motion;
import dev.onrep.internal.state.Ticks;

/** Keeps the {@link Motion} in each shadow. An actor that stops sends no update, so without it a client would guess on. */
final class Motions {
    /** Just under a step of 30 Hz, so that a faster tick does not find rest between two such steps. */
    private static final long REST_TICKS = Ticks.PER_SECOND * 30L / 1000;

    private long previousNanos = -1;
    private long meanTickNanos = Limits.SECOND / 30;
    private long toldTickNanos = meanTickNanos;

    /** A host ticks at its frame rate, so the length that clients are told changes only when it is well off. */
    void beginTick(long nowNanos) {
        if (previousNanos >= 0) {
            meanTickNanos += (Math.min(nowNanos - previousNanos, Limits.SECOND) - meanTickNanos) / 8;
        }
        previousNanos = nowNanos;
        if (Math.abs(meanTickNanos - toldTickNanos) > toldTickNanos / 4) {
            toldTickNanos = meanTickNanos;
        }
    }

    /** The actor has just been compared with its shadow, and not for the first time. */
    void refresh(ServerActor actor, long tick) {
        if (!actor.isAwake()) {
            actor.shadow.setMotion(Motion.AT_REST);
        } else if (actor.shadow.movedIn(tick)) {
            actor.movedTick = tick;
            actor.shadow.setMotion(
                    actor.intervalNanos == 0
                            ? Motion.every(toldTickNanos)
                            : Motion.seenAt(tick, Math.max(actor.intervalNanos, toldTickNanos)));
        } else if (tick - actor.movedTick >= REST_TICKS) {
            actor.shadow.setMotion(Motion.AT_REST);
        }
        if (actor.sieve != null && actor.shadow.values.packed(BuiltIn.MOTION) != Motion.AT_REST) {
            actor.sieve.suspect(actor);
        }
    }
}
