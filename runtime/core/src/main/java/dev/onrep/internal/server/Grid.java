package dev.onrep.internal.server;

import dev.onrep.internal.link.IntList;
import dev.onrep.internal.state.LongMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the actors that are within their cull distance of a viewer. Each power of two of cull distance has a level of its
 * own with cells to match, so one far-seen actor does not widen the search for all.
 */
final class Grid {
    private static final int LEVELS = 48;
    private static final int SMALLEST_EXPONENT = -8;
    private static final int CELL_BITS = 21;
    private static final int EDGE = (1 << (CELL_BITS - 1)) - 1;

    private static final class Level {
        final LongMap<Cell> cells = new LongMap<>();
        final float cellsPerUnit;
        float reach;

        /** The cells that have ever been used lie between these, which spares a flat world the search above and below. */
        final int[] least = {EDGE, EDGE, EDGE};

        final int[] greatest = {-EDGE, -EDGE, -EDGE};

        Level(int exponent) {
            cellsPerUnit = Math.scalb(1f, -exponent);
        }

        /** Space beyond the outermost cells belongs to them. */
        int cellOf(float coordinate) {
            return Math.max(-EDGE, Math.min(EDGE, (int) Math.floor(coordinate * cellsPerUnit)));
        }

        void include(int axis, float coordinate) {
            least[axis] = Math.min(least[axis], cellOf(coordinate));
            greatest[axis] = Math.max(greatest[axis], cellOf(coordinate));
        }

        int first(int axis, float centre) {
            return Math.max(least[axis], cellOf(centre - reach));
        }

        int last(int axis, float centre) {
            return Math.min(greatest[axis], cellOf(centre + reach));
        }
    }

    /** A cull distance from here up counts as none. */
    static final float FARTHEST = Math.scalb(1f, LEVELS + SMALLEST_EXPONENT);

    /** The slots of the actors in the grid. */
    final IndexSet slots = new IndexSet();

    private final Level[] levels = new Level[LEVELS];
    private final ArrayDeque<Cell> spare = new ArrayDeque<>();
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
        if (actor.cullDistance > level.reach) {
            level.reach = actor.cullDistance;
        }
        long key = key(level.cellOf(actor.x), level.cellOf(actor.y), level.cellOf(actor.z));
        Cell cell = actor.cell;
        if (cell == null || cell.key != key || cell.level != index) {
            remove(actor);
            cell = cellAt(index, key);
            cell.add(actor);
            slots.set(actor.slot);
            level.include(0, actor.x);
            level.include(1, actor.y);
            level.include(2, actor.z);
        }
        cell.update(actor);
    }

    void remove(ServerActor actor) {
        Cell cell = actor.cell;
        if (cell == null) {
            return;
        }
        cell.remove(actor);
        slots.clear(actor.slot);
        if (cell.isEmpty()) {
            levels[cell.level].cells.remove(cell.key);
            levelsInUse &= levels[cell.level].cells.size() == 0 ? ~(1L << cell.level) : -1;
            spare.push(cell);
        }
    }

    /** See {@link Cell#collectNear}. */
    void collectNear(View view, IntList near, List<ServerActor> entering) {
        for (long left = levelsInUse; left != 0; left &= left - 1) {
            Level level = levels[Long.numberOfTrailingZeros(left)];
            int lastX = level.last(0, view.x);
            int lastY = level.last(1, view.y);
            int lastZ = level.last(2, view.z);
            for (int x = level.first(0, view.x); x <= lastX; x++) {
                for (int y = level.first(1, view.y); y <= lastY; y++) {
                    for (int z = level.first(2, view.z); z <= lastZ; z++) {
                        Cell cell = level.cells.get(key(x, y, z));
                        if (cell != null) {
                            cell.collectNear(view, near, entering);
                        }
                    }
                }
            }
        }
    }

    private Cell cellAt(int level, long key) {
        Cell cell = levels[level].cells.get(key);
        if (cell == null) {
            cell = spare.isEmpty() ? new Cell() : spare.pop();
            cell.key = key;
            cell.level = level;
            levels[level].cells.put(key, cell);
            levelsInUse |= 1L << level;
        }
        return cell;
    }

    private static long key(int x, int y, int z) {
        return ((long) (x + EDGE) << (2 * CELL_BITS)) | ((long) (y + EDGE) << CELL_BITS) | (z + EDGE);
    }
}
