package dev.onrep.internal.server;

import dev.onrep.internal.state.LongMap;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the actors that are within their cull distance of a viewer. Each power of two of cull distance has a level of its
 * own with cells to match, so one far-seen actor does not widen the search for all. Moving allocates nothing.
 */
final class Grid {
    private static final int LEVELS = 48;
    private static final int SMALLEST_EXPONENT = -8;
    private static final int CELL_BITS = 21;
    private static final int EDGE = (1 << (CELL_BITS - 1)) - 1;

    private static final class Level {
        final LongMap<ServerActor> firstInCell = new LongMap<>();
        final float cellsPerUnit;
        float reach;

        Level(int exponent) {
            cellsPerUnit = Math.scalb(1f, -exponent);
        }

        /** Space beyond the outermost cells belongs to them. */
        int cellOf(float coordinate) {
            return Math.max(-EDGE, Math.min(EDGE, (int) Math.floor(coordinate * cellsPerUnit)));
        }
    }

    /** A cull distance from here up counts as none. */
    static final float FARTHEST = Math.scalb(1f, LEVELS + SMALLEST_EXPONENT);

    private final Level[] levels = new Level[LEVELS];
    private long levelsInUse;

    Grid() {
        Arrays.setAll(levels, i -> new Level(i + SMALLEST_EXPONENT));
    }

    boolean isEmpty() {
        return levelsInUse == 0;
    }

    /** No more than the least cull distance of any actor. */
    float finestCell() {
        return Math.scalb(1f, Long.numberOfTrailingZeros(levelsInUse) + SMALLEST_EXPONENT);
    }

    /** Files an actor under its present place and cull distance. */
    void place(ServerActor actor) {
        int index = Math.max(0, Math.getExponent(actor.cullDistance) - SMALLEST_EXPONENT);
        Level level = levels[index];
        level.reach = Math.max(level.reach, actor.cullDistance);
        long cell = key(level.cellOf(actor.x), level.cellOf(actor.y), level.cellOf(actor.z));
        if (actor.gridLevel == index && actor.cell == cell) {
            return;
        }
        remove(actor);
        ServerActor first = level.firstInCell.get(cell);
        if (first != null) {
            first.previousInCell = actor;
        }
        actor.nextInCell = first;
        actor.gridLevel = index;
        actor.cell = cell;
        level.firstInCell.put(cell, actor);
        levelsInUse |= 1L << index;
    }

    void remove(ServerActor actor) {
        if (actor.gridLevel == ServerActor.NOWHERE) {
            return;
        }
        LongMap<ServerActor> firstInCell = levels[actor.gridLevel].firstInCell;
        ServerActor next = actor.nextInCell;
        if (next != null) {
            next.previousInCell = actor.previousInCell;
        }
        if (actor.previousInCell != null) {
            actor.previousInCell.nextInCell = next;
        } else if (next != null) {
            firstInCell.put(actor.cell, next);
        } else {
            firstInCell.remove(actor.cell);
        }
        if (firstInCell.size() == 0) {
            levelsInUse &= ~(1L << actor.gridLevel);
        }
        actor.previousInCell = null;
        actor.nextInCell = null;
        actor.gridLevel = ServerActor.NOWHERE;
    }

    void collectNear(View view, List<ServerActor> found) {
        for (long left = levelsInUse; left != 0; left &= left - 1) {
            Level level = levels[Long.numberOfTrailingZeros(left)];
            int lastX = level.cellOf(view.x + level.reach);
            int lastY = level.cellOf(view.y + level.reach);
            int lastZ = level.cellOf(view.z + level.reach);
            for (int x = level.cellOf(view.x - level.reach); x <= lastX; x++) {
                for (int y = level.cellOf(view.y - level.reach); y <= lastY; y++) {
                    for (int z = level.cellOf(view.z - level.reach); z <= lastZ; z++) {
                        collect(level.firstInCell.get(key(x, y, z)), view, found);
                    }
                }
            }
        }
    }

    private static void collect(@Nullable ServerActor first, View view, List<ServerActor> found) {
        for (ServerActor actor = first; actor != null; actor = actor.nextInCell) {
            if (actor.isNear(view)) {
                found.add(actor);
            }
        }
    }

    private static long key(int x, int y, int z) {
        return ((long) (x + EDGE) << (2 * CELL_BITS)) | ((long) (y + EDGE) << CELL_BITS) | (z + EDGE);
    }
}
