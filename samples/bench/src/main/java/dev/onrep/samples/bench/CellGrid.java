package dev.onrep.samples.bench;

import java.util.Arrays;

/** What a hand-written server would find the units near a player with: square cells, each a linked list in arrays. */
final class CellGrid {
    private static final int NONE = -1;

    private final float cellSize;
    private final int side;
    private final int[] first;
    private final int[] next;
    private final int[] previous;
    private final int[] cellOf;

    CellGrid(Workload workload) {
        cellSize = workload.range() / 2;
        side = (int) (workload.mapSize() / cellSize) + 1;
        first = filled(side * side);
        next = filled(workload.units());
        previous = filled(workload.units());
        cellOf = filled(workload.units());
    }

    void place(int unit, float x, float z) {
        int cell = index(x) * side + index(z);
        if (cell == cellOf[unit]) {
            return;
        }
        if (previous[unit] != NONE) {
            next[previous[unit]] = next[unit];
        } else if (cellOf[unit] != NONE) {
            first[cellOf[unit]] = next[unit];
        }
        if (next[unit] != NONE) {
            previous[next[unit]] = previous[unit];
        }
        previous[unit] = NONE;
        next[unit] = first[cell];
        if (next[unit] != NONE) {
            previous[next[unit]] = unit;
        }
        first[cell] = unit;
        cellOf[unit] = cell;
    }

    /** Fills in the units that a client sees, and returns how many. */
    int collect(Game game, int client, int[] found) {
        int eye = game.workload.followedBy(client);
        float x = game.x[eye];
        float z = game.z[eye];
        float range = game.workload.range();
        int count = 0;
        for (int column = index(x - range); column <= index(x + range); column++) {
            for (int row = index(z - range); row <= index(z + range); row++) {
                for (int unit = first[column * side + row]; unit != NONE; unit = next[unit]) {
                    float dx = game.x[unit] - x;
                    float dz = game.z[unit] - z;
                    if (dx * dx + dz * dz <= range * range) {
                        found[count++] = unit;
                    }
                }
            }
        }
        return count;
    }

    private int index(float coordinate) {
        return Math.max(0, Math.min(side - 1, (int) (coordinate / cellSize)));
    }

    private static int[] filled(int length) {
        int[] values = new int[length];
        Arrays.fill(values, NONE);
        return values;
    }
}
