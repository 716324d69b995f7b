package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.base.IndexSet;

/** The seam of cull distances: it finds the actors that have a viewer within theirs. */
public interface Grid {
    /** The grid keeps the first set to the actors that it has, and adds to the second those that jump. */
    interface Maker {
        Grid make(IndexSet slots, IndexSet jumped);
    }

    /** A cull distance from here up counts as none. */
    float FARTHEST = 0x1p40f;

    /** A move of this share of the cull distance at once does not wait for the next scan. */
    float JUMP = 0.25f;

    default void add(int slot, float x, float y, float z, float cullDistance) {
        throw Features.missing(Grid.class);
    }

    default void remove(int slot) {}

    /** Any actor's move may wait here until {@link #takeMoves}. */
    default void moved(int slot, float x, float y, float z) {}

    default void takeMoves() {}

    default boolean hasMoves() {
        return false;
    }

    /** {@return no more than the least cull distance of any actor, or 0 if there is none} */
    default float finestCell() {
        return 0;
    }

    default boolean isNear(int slot, View view) {
        return false;
    }

    /** Adds the slot of each actor that has the viewer in range. */
    default void collectNear(View view, IndexSet near) {}
}
