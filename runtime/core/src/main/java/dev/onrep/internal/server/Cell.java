package dev.onrep.internal.server;

import dev.onrep.internal.link.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The actors in one cell of the grid, with their places side by side, so that a search reads no actor that is too far. */
final class Cell {
    private static final int STRIDE = 4;

    long key;
    int level;

    private final List<ServerActor> actors = new ArrayList<>(4);
    private int[] slots = new int[4];

    /** For each actor x, y, z and the square of its cull distance. */
    private float[] places = new float[4 * STRIDE];

    void add(ServerActor actor) {
        if (actors.size() == slots.length) {
            slots = Arrays.copyOf(slots, 2 * slots.length);
            places = Arrays.copyOf(places, STRIDE * slots.length);
        }
        actor.cell = this;
        actor.indexInCell = actors.size();
        slots[actor.indexInCell] = actor.slot;
        actors.add(actor);
    }

    void update(ServerActor actor) {
        int at = STRIDE * actor.indexInCell;
        places[at] = actor.x;
        places[at + 1] = actor.y;
        places[at + 2] = actor.z;
        places[at + 3] = actor.cullDistance * actor.cullDistance;
    }

    void remove(ServerActor actor) {
        ServerActor last = actors.remove(actors.size() - 1);
        if (last != actor) {
            last.indexInCell = actor.indexInCell;
            actors.set(last.indexInCell, last);
            slots[last.indexInCell] = last.slot;
            update(last);
        }
        actor.cell = null;
    }

    boolean isEmpty() {
        return actors.isEmpty();
    }

    /** Adds the slot of each actor in range, and also the actor itself if the client has no channel for it. */
    void collectNear(View view, IntList near, List<ServerActor> entering) {
        for (int i = 0, count = actors.size(); i < count; i++) {
            float dx = places[STRIDE * i] - view.x;
            float dy = places[STRIDE * i + 1] - view.y;
            float dz = places[STRIDE * i + 2] - view.z;
            if (dx * dx + dy * dy + dz * dz <= places[STRIDE * i + 3]) {
                near.add(slots[i]);
                if (!view.channels.slots.get(slots[i])) {
                    entering.add(actors.get(i));
                }
            }
        }
    }
}
