package dev.onrep.internal.server.send;

/** The tick whose data is being made. */
final class Round {
    /** Counts the level's ticks. Stamps and baselines are such numbers. */
    long number;

    /** What it is called on the wire. */
    long tick;

    long nowNanos;
}
