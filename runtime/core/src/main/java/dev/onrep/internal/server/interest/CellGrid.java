package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.world.MoveLog;
import java.util.Arrays;

/**
 * Finds the actors that are within their cull distance of a viewer. Each power of two of cull distance has a level of its
 * own with cells to match, so one far-seen actor does not widen the search for all.
 */
final class CellGrid {
    /** A cull distance from here up counts as none. */
    static final float FARTHEST = 0x1p40f;

    /** A move of this share of the cull distance in one tick does not wait for the next scan. */
    private static final float JUMP = 0.25f;

    /** The levels reach up to {@link #FARTHEST}. */
    private static final int LEVELS = 48;

    private static final int SMALLEST_EXPONENT = -8;

    private static final int CELL_BITS = 21;
    private static final int EDGE = (1 << (CELL_BITS - 1)) - 1;

    private static final class Level {
        final LongMap<Cell> cells = new LongMap<>();

        final IndexSet slots = new IndexSet();
        final float cellsPerUnit;
        float reach;

        /** The cells that have ever been used lie between these, which spares a flat world the search above and below. */
        final int[] least = {EDGE, EDGE, EDGE};

        final int[] greatest = {-EDGE, -EDGE, -EDGE};

        Level(int exponent) {
            cellsPerUnit = Math.scalb(1f, -exponent);
        }

        /** The cell around 0 is twice as wide, and space beyond the outermost cells belongs to them. */
        int cellOf(float coordinate) {
            return Math.max(-EDGE, Math.min(EDGE, (int) (coordinate * cellsPerUnit)));
        }

        long keyOf(float x, float y, float z) {
            return key(cellOf(x), cellOf(y), cellOf(z));
        }

        /** Returns a lower bound on the distance along an axis from a coordinate to a cell. */
        float gap(int cell, float coordinate) {
            float beyond = cell == EDGE ? 0 : coordinate - (cell < 0 ? cell : cell + 1) / cellsPerUnit;
            float before = cell == -EDGE ? 0 : (cell > 0 ? cell : cell - 1) / cellsPerUnit - coordinate;
            return Math.max(0, Math.max(beyond, before));
        }

        int first(int axis, float centre) {
            return Math.max(least[axis], cellOf(centre - reach));
        }

        int last(int axis, float centre) {
            return Math.min(greatest[axis], cellOf(centre + reach));
        }
    }

    private final IndexSet slots;
    private final IndexSet jumped;

    private final Level[] levels = new Level[LEVELS];
    private long levelsInUse;

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the prefetching loads. */
    int readAhead;

    /** For each slot its cell, and the offset of its entry in that cell. */
    private Cell[] cells = {};

    private int[] inCell = {};

    /** The grid keeps {@code slots} equal to the actors that it holds, and adds each actor that jumps to {@code jumped}. */
    CellGrid(IndexSet slots, IndexSet jumped) {
        this.slots = slots;
        this.jumped = jumped;
        Arrays.setAll(levels, i -> new Level(i + SMALLEST_EXPONENT));
    }

    /** Returns a bit for each level that has actors. */
    long levelsInUse() {
        return levelsInUse;
    }

    /** Returns a bit for each level in use whose cull distances are so short that a viewer's move is a jump. */
    long levelsJumpedBy(float distance) {
        long jumpedLevels = 0;
        for (long left = levelsInUse; left != 0; left &= left - 1) {
            if (distance * levels[Long.numberOfTrailingZeros(left)].cellsPerUnit > JUMP) {
                jumpedLevels |= Long.lowestOneBit(left);
            }
        }
        return jumpedLevels;
    }

    IndexSet slotsOf(int level) {
        return levels[level].slots;
    }

    void add(int slot, float x, float y, float z, float cullDistance) {
        if (slot >= inCell.length) {
            inCell = Arrays.copyOf(inCell, slot * 3 / 2 + 1);
            cells = Arrays.copyOf(cells, inCell.length);
        }
        Level level = levels[levelOf(cullDistance)];
        level.reach = Math.max(level.reach, cullDistance);
        Cell cell = level.cells.get(level.keyOf(x, y, z));
        if (cell == null) {
            cell = new Cell();
            level.cells.put(level.keyOf(x, y, z), cell);
        }
        int at = cell.add(slot);
        put(cell.places, at, x, y, z);
        cell.places[at + 3] = cullDistance;
        for (int axis = 0; axis < 3; axis++) {
            level.least[axis] = Math.min(level.least[axis], level.cellOf(cell.places[at + axis]));
            level.greatest[axis] = Math.max(level.greatest[axis], level.cellOf(cell.places[at + axis]));
        }
        cells[slot] = cell;
        inCell[slot] = at;
        slots.set(slot);
        level.slots.set(slot);
        levelsInUse |= 1L << levelOf(cullDistance);
    }

    /** Applies and empties the log of relocations. The first loop prefetches many positions at once. */
    void takeMoves(MoveLog log) {
        IndexSet moved = log.relocated;
        for (int slot = moved.nextAlsoIn(slots, 0); slot >= 0; slot = moved.nextAlsoIn(slots, slot + 1)) {
            readAhead += (int) cells[slot].places[inCell[slot]];
        }
        for (int slot = moved.nextAlsoIn(slots, 0); slot >= 0; slot = moved.nextAlsoIn(slots, slot + 1)) {
            if (move(slot, log.place(slot, 0), log.place(slot, 1), log.place(slot, 2))) {
                jumped.set(slot);
            }
        }
        moved.clear();
    }

    /** Moves an actor that is in the grid, and returns whether that was a jump. */
    private boolean move(int slot, float x, float y, float z) {
        float[] places = cells[slot].places;
        int at = inCell[slot];
        float cullDistance = places[at + 3];
        float scale = levels[levelOf(cullDistance)].cellsPerUnit;
        boolean far = Math.abs(x - places[at]) + Math.abs(y - places[at + 1]) + Math.abs(z - places[at + 2])
                > JUMP * cullDistance;
        if ((int) (x * scale) == (int) (places[at] * scale)
                && (int) (y * scale) == (int) (places[at + 1] * scale)
                && (int) (z * scale) == (int) (places[at + 2] * scale)) {
            put(places, at, x, y, z);
        } else {
            remove(slot);
            add(slot, x, y, z, cullDistance);
        }
        return far;
    }

    void remove(int slot) {
        if (!slots.get(slot)) {
            return;
        }
        slots.clear(slot);
        Cell cell = cells[slot];
        int at = inCell[slot];
        int level = levelOf(cell.places[at + 3]);
        levels[level].slots.clear(slot);
        if (cell.size == 1) {
            levels[level].cells.remove(levels[level].keyOf(cell.places[at], cell.places[at + 1], cell.places[at + 2]));
            levelsInUse &= levels[level].cells.size() == 0 ? ~(1L << level) : -1;
        }
        inCell[cell.remove(at)] = at;
    }

    boolean isNear(int slot, Viewer viewer) {
        return Cell.nearness(cells[slot].places, inCell[slot], viewer.x, viewer.y, viewer.z) != 0;
    }

    private static void put(float[] places, int at, float x, float y, float z) {
        places[at] = x;
        places[at + 1] = y;
        places[at + 2] = z;
    }

    private static int levelOf(float cullDistance) {
        return Math.max(0, Math.getExponent(cullDistance) - SMALLEST_EXPONENT);
    }

    /** Adds the actors of some levels that have a viewer within their cull distance. */
    void collectNear(Viewer viewer, long someLevels, IndexSet near) {
        for (long left = someLevels; left != 0; left &= left - 1) {
            Level level = levels[Long.numberOfTrailingZeros(left)];
            int lastX = level.last(0, viewer.x);
            int lastY = level.last(1, viewer.y);
            int lastZ = level.last(2, viewer.z);
            for (int x = level.first(0, viewer.x); x <= lastX; x++) {
                for (int y = level.first(1, viewer.y); y <= lastY; y++) {
                    for (int z = level.first(2, viewer.z); z <= lastZ; z++) {
                        float dx = level.gap(x, viewer.x);
                        float dy = level.gap(y, viewer.y);
                        float dz = level.gap(z, viewer.z);
                        Cell cell = dx * dx + dy * dy + dz * dz > level.reach * level.reach
                                ? null
                                : level.cells.get(key(x, y, z));
                        if (cell != null) {
                            cell.collectNear(viewer.x, viewer.y, viewer.z, near);
                        }
                    }
                }
            }
        }
    }

    private static long key(int x, int y, int z) {
        return ((long) (x + EDGE) << (2 * CELL_BITS)) | ((long) (y + EDGE) << CELL_BITS) | (z + EDGE);
    }
}
