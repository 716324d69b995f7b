package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.RelevancyRules;
import dev.onrep.internal.world.Seat;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The actors whose relevancy may have changed abruptly. Most can concern only their owner, their holders and the viewers in their range.
 * What tells those apart lies side by side here, so that a viewer passes over the others without visiting them.
 */
final class Candidates {
    private static final int STRIDE = 4;

    private int size;
    private int[] slots = new int[16];
    private @Nullable Seat[] owners = new Seat[16];

    /** For each actor x, y, z and the square of the distance beyond which it is only for its owner. */
    private float[] ranges = new float[16 * STRIDE];

    int size() {
        return size;
    }

    int slot(int candidate) {
        return slots[candidate];
    }

    void clear() {
        Arrays.fill(owners, 0, size, null);
        size = 0;
    }

    void add(TrackedActor actor) {
        if (size == slots.length) {
            slots = Arrays.copyOf(slots, 2 * size);
            owners = Arrays.copyOf(owners, 2 * size);
            ranges = Arrays.copyOf(ranges, 2 * size * STRIDE);
        }
        ActorCore core = actor.actor();
        Movement place = core.ownership.anchor().movement;
        float reach = RelevancyRules.reachOf(core);
        ranges[STRIDE * size] = place.x();
        ranges[STRIDE * size + 1] = place.y();
        ranges[STRIDE * size + 2] = place.z();
        ranges[STRIDE * size + 3] = reach * reach;
        owners[size] = core.ownership.seat();
        slots[size++] = actor.slot;
    }

    /** Returns the first candidate from one on that can concern a viewer, or -1. */
    int nextFor(Viewer viewer, int from) {
        IndexSet held = viewer.channels.heldSlots();
        for (int i = from; i < size; i++) {
            float dx = ranges[STRIDE * i] - viewer.x;
            float dy = ranges[STRIDE * i + 1] - viewer.y;
            float dz = ranges[STRIDE * i + 2] - viewer.z;
            boolean far = dx * dx + dy * dy + dz * dz > ranges[STRIDE * i + 3];
            if (!far || held.get(slots[i]) || owners[i] == viewer.seat) {
                return i;
            }
        }
        return -1;
    }
}
