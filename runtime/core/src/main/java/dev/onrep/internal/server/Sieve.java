package dev.onrep.internal.server;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.ValueRows;
import dev.onrep.spi.NetObject;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The steady actors of one class. It passes over those that no client holds or that have not changed as cheaply as it can.
 * Rows stay close to spawn order, which is roughly the order in memory.
 */
final class Sieve {
    private final ValueRows rows;

    private final IndexSet held = new IndexSet();

    /** Rows that are to be compared whatever they hold. */
    private final IndexSet suspects = new IndexSet();

    private ServerActor[] actors = {};
    private NetObject[] objects = {};
    private int size;

    Sieve(ClassLayout layout) {
        rows = new ValueRows(layout);
    }

    void add(ServerActor actor) {
        if (size == actors.length) {
            actors = Arrays.copyOf(actors, Math.max(4, 2 * size));
            objects = Arrays.copyOf(objects, actors.length);
            rows.resize(actors.length);
        }
        actor.sieve = this;
        actor.row = size++;
        actors[actor.row] = actor;
        objects[actor.row] = actor.object;
    }

    void remove(ServerActor actor) {
        ServerActor last = actors[--size];
        last.row = actor.row;
        actors[last.row] = last;
        objects[last.row] = last.object;
        suspects.set(last.row, suspects.get(size));
        held.set(last.row, held.get(size));
        rows.move(size, last.row);
        Arrays.fill(actors, size, size + 1, null);
        Arrays.fill(objects, size, size + 1, null);
        suspects.clear(size);
        held.clear(size);
        actor.sieve = null;
    }

    void suspect(ServerActor actor) {
        suspects.set(actor.row);
    }

    void setHeld(ServerActor actor, boolean isHeld) {
        if (isHeld && !held.get(actor.row)) {
            suspect(actor);
        }
        held.set(actor.row, isHeld);
    }

    /** Hands each held actor that may have changed to a full comparison. */
    void sift(Consumer<ServerActor> compare) {
        for (int row = held.nextSetBit(0); row >= 0; row = held.nextSetBit(row + 1)) {
            if (rows.mayDiffer(row, objects[row]) || suspects.get(row)) {
                suspects.clear(row);
                compare.accept(actors[row]);
                rows.store(row, actors[row].shadow.values);
            }
        }
    }
}
