package dev.onrep.agones;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import java.util.OptionalInt;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;

/** Learns from another thread that a world still ticks, by keeping one small task waiting in it. */
final class Pulse {
    private static final int WAITING = -1;
    private static final int NOT_ASKED = -2;

    private final NetWorld world;
    private final AtomicInteger players = new AtomicInteger(NOT_ASKED);

    Pulse(NetWorld world) {
        this.world = world;
    }

    /** Returns the number of admitted clients, if the world has ticked since the last call. */
    OptionalInt take() {
        int answer = players.getAndSet(WAITING);
        if (answer != WAITING) {
            try {
                world.execute(() -> players.set(requireNonNull(world.getNetDriver())
                        .getClientConnections()
                        .size()));
            } catch (RejectedExecutionException closedOrFull) {
                players.set(NOT_ASKED);
            }
        }
        return answer < 0 ? OptionalInt.empty() : OptionalInt.of(answer);
    }
}
