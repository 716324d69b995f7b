package dev.onrep.samples.bench;

import java.util.concurrent.locks.LockSupport;

/** Keeps a loop to a period in real time. A beat that is late by more than a whole tick is not made up for. */
final class Beat {
    static final int TICKS_PER_SECOND = 30;
    private static final long TICK_NANOS = 1_000_000_000L / TICKS_PER_SECOND;

    private final long periodNanos;
    private long dueNanos = System.nanoTime();

    Beat(int beatsPerTick) {
        periodNanos = TICK_NANOS / beatsPerTick;
    }

    void await() {
        dueNanos = Math.max(dueNanos + periodNanos, System.nanoTime() - TICK_NANOS);
        for (long left; (left = dueNanos - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
        }
    }
}
