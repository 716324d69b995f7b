package dev.onrep.internal.world;

import dev.onrep.internal.base.IndexSet;
import java.util.Arrays;

/**
 * The moves of a level's actors since the server last read them, by slot. Moves are by far the most frequent event, so a move only sets a
 * bit here, and calls no listener.
 */
public final class MoveLog {
    /** The actors whose replicated transform has changed. */
    public final IndexSet transformed = new IndexSet();

    /** The actors whose distance from viewers is now measured from another place. */
    public final IndexSet relocated = new IndexSet();

    private float[] places = {};

    /** {@return a coordinate of the place that an actor's distance is measured from} The axes are 0, 1 and 2. */
    public float place(int slot, int axis) {
        return places[3 * slot + axis];
    }

    public void relocate(int slot, float x, float y, float z) {
        setPlace(slot, x, y, z);
        relocated.set(slot);
    }

    /** Stores a place without marking the actor as relocated, for when the server is about to index that actor anyway. */
    public void setPlace(int slot, float x, float y, float z) {
        if (3 * slot >= places.length) {
            places = Arrays.copyOf(places, 3 * (slot * 3 / 2 + 1));
        }
        places[3 * slot] = x;
        places[3 * slot + 1] = y;
        places[3 * slot + 2] = z;
    }
}
