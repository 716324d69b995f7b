package dev.onrep.samples.fountain;

import dev.onrep.NetWorld;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Ticks several worlds on one thread, in real time, as a game's frame loop would. */
final class Ticker {
    private static final long TICK_NANOS = 1_000_000_000L / Plaza.TICKS_PER_SECOND;

    private final List<NetWorld> worlds;
    private final Duration patience;

    Ticker(Duration patience, NetWorld... worlds) {
        this.worlds = List.of(worlds);
        this.patience = patience;
    }

    /** Returns whether the condition came to hold in time. */
    boolean tickUntil(BooleanSupplier condition) {
        long start = System.nanoTime();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - start > patience.toNanos()) {
                return false;
            }
            worlds.forEach(world -> world.tick(1f / Plaza.TICKS_PER_SECOND));
            LockSupport.parkNanos(TICK_NANOS);
        }
        return true;
    }
}
