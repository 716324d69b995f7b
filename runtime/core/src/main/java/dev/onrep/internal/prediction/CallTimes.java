package dev.onrep.internal.prediction;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.motion.Playback;
import dev.onrep.internal.protocol.LowBits;
import dev.onrep.internal.schema.RemoteMethod;

/**
 * Bounds the call times and view times that one client proposes. Neither runs backwards, so a cheat gains at most the rewind limit, and
 * only once.
 */
final class CallTimes {
    private final WorldClock clock;
    private final double rewindSeconds;
    private double lastCall;
    private double lastView;

    /** Inputs have no order with calls, so each kind would wrongly hold back the other's view times. */
    private double lastInputView;

    CallTimes(WorldClock clock, Limits limits) {
        this.clock = clock;
        rewindSeconds = limits.rewindNanos() / 1e9;
    }

    double proposed(long millis) {
        lastCall = bound(near(millis, now()), lastCall);
        return lastCall;
    }

    /**
     * Returns a time for a call that came without one. The guess errs early, so that it overtakes no time that the client proposes next.
     */
    double guessed(long roundTripNanos) {
        lastCall = bound(now() - roundTripNanos / 1e9, lastCall);
        return lastCall;
    }

    /**
     * Returns a call's view time as game time. The client sends network time without the interpolation delay, which depends on the server's
     * tick length.
     */
    double viewed(boolean isInput, long millis, double tickSeconds, double gameSpeed) {
        double network = clock.networkNanos() / 1e9;
        double seconds = now() - gameSpeed * (network - near(millis, network) + Playback.delay(tickSeconds));
        if (isInput) {
            lastInputView = bound(seconds, lastInputView);
            return lastInputView;
        }
        lastView = bound(seconds, lastView);
        return lastView;
    }

    /** Goes on from the times of the client whose seat this one has taken over. */
    void continueFrom(CallTimes earlier) {
        lastCall = earlier.lastCall;
        lastView = earlier.lastView;
        lastInputView = earlier.lastInputView;
    }

    private double bound(double seconds, double last) {
        return Math.min(now(), Math.max(seconds, Math.max(last, now() - rewindSeconds)));
    }

    private double now() {
        return clock.gameNanos() / 1e9;
    }

    /** Returns the time closest to {@code knownSeconds} whose milliseconds have the given low bits. */
    private static double near(long lowBits, double knownSeconds) {
        return LowBits.nearest((long) (1000 * knownSeconds), lowBits, RemoteMethod.MILLIS_BITS) / 1000.0;
    }
}
