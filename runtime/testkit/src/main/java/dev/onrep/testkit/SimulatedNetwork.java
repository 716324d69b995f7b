package dev.onrep.testkit;

import java.util.SplittableRandom;
import java.util.function.LongSupplier;

/** A clock, a source of chance, and one server's endpoint that clients connect to. */
final class SimulatedNetwork {
    final SimulatedEndpoint server = new SimulatedEndpoint(this);
    NetConditions conditions = NetConditions.perfect();
    SplittableRandom random = new SplittableRandom(0);
    long nowNanos;

    /** Runs the other worlds for a moment while one waits, and returns how long that was. */
    LongSupplier passTime = () -> 0;
}
