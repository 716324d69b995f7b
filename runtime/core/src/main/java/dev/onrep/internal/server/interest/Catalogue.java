package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.ClassLayout;
import java.util.HashSet;
import java.util.Set;

/** Files each actor by how its relevancy can change, so that few need to be asked. */
final class Catalogue {
    /** A move of this share of the cull distance at once does not wait for the next scan. */
    static final float JUMP = 0.25f;

    private static final int MOVES = 256;

    final Grid grid = new Grid();

    /** Those that a scan of the grid would not find, or not always. */
    final IndexSet askedAtJoin = new IndexSet();

    /** Those whose relevancy game code decides. */
    final IndexSet polled = new IndexSet();

    /** Those of them that can be relevant at any distance, as far as is known. */
    final IndexSet farReaching = new IndexSet();

    /** Those that have jumped since the last round. */
    final IndexSet jumped = new IndexSet();

    private final Set<ClassLayout> farReachingClasses = new HashSet<>();

    /** Moves wait here, since the grid takes many at once far quicker than one between other work. */
    private final int[] movedSlots = new int[MOVES];

    private final float[] movedTo = new float[3 * MOVES];
    private int moves;

    void moved(int slot, float x, float y, float z) {
        movedSlots[moves] = slot;
        movedTo[3 * moves] = x;
        movedTo[3 * moves + 1] = y;
        movedTo[3 * moves + 2] = z;
        if (++moves == MOVES) {
            takeMoves();
        }
    }

    void takeMoves() {
        grid.readAhead(movedSlots, moves);
        for (int i = 0; i < moves; i++) {
            if (grid.slots.get(movedSlots[i])
                    && grid.move(movedSlots[i], movedTo[3 * i], movedTo[3 * i + 1], movedTo[3 * i + 2], JUMP)) {
                jumped.set(movedSlots[i]);
            }
        }
        moves = 0;
    }

    boolean isAtRest() {
        return moves == 0 && jumped.isEmpty();
    }

    void file(TrackedActor actor) {
        ReplicationSettings rules = actor.source.anchorSettings();
        boolean spatial = actor.source.settings().replicates()
                && !rules.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                && !rules.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                && rules.cullDistance() < Grid.FARTHEST;
        grid.remove(actor.slot);
        if (spatial) {
            Position place = actor.source.anchorPosition();
            grid.add(actor.slot, place.x(), place.y(), place.z(), rules.cullDistance());
        }
        askedAtJoin.set(actor.slot, !spatial || actor.isPolled());
        polled.set(actor.slot, actor.isPolled());
        farReaching.set(
                actor.slot, actor.isPolled() && (!spatial || farReachingClasses.contains(actor.source.layout())));
    }

    void remove(int slot) {
        grid.remove(slot);
        askedAtJoin.clear(slot);
        polled.clear(slot);
        farReaching.clear(slot);
        jumped.clear(slot);
    }

    /** An override has said yes where the cull distance says no, so the others of its class may too. */
    void reachesFar(ClassLayout layout, ActorTable actors) {
        farReachingClasses.add(layout);
        for (int slot = polled.next(0); slot >= 0; slot = polled.next(slot + 1)) {
            farReaching.setIf(slot, actors.at(slot).source.layout() == layout);
        }
    }
}
