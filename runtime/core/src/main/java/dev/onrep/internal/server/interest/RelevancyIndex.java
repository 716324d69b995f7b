package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.ReplicationSettings;
import java.util.HashSet;
import java.util.Set;

/** Indexes each actor by how its relevancy can change, so that few actors need to be checked in a round. */
final class RelevancyIndex {

    /** The actors in the grid. */
    final IndexSet inGrid = new IndexSet();

    /** The actors that a scan of the grid might not find, and that are therefore checked when a client joins. */
    final IndexSet askedAtJoin = new IndexSet();

    /** The actors whose relevancy game code decides. */
    final IndexSet polled = new IndexSet();

    /** The polled actors that can be relevant at any distance, as far as is known. */
    final IndexSet farReaching = new IndexSet();

    /** The actors that have jumped since the last round. */
    final IndexSet jumped = new IndexSet();

    final CellGrid grid = new CellGrid(inGrid, jumped);

    private final Set<ClassLayout> farReachingClasses = new HashSet<>();

    /** Adds an actor, or indexes it anew after its settings have changed. */
    void put(TrackedActor actor) {
        ReplicationSettings rules = actor.actor().ownership.anchor().settings;
        boolean spatial = actor.actor().settings.replicates()
                && !rules.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                && !rules.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                && rules.cullDistance() < CellGrid.FARTHEST;
        grid.remove(actor.slot);
        if (spatial) {
            Movement place = actor.actor().ownership.anchor().movement;
            grid.add(actor.slot, place.x(), place.y(), place.z(), rules.cullDistance());
        }
        askedAtJoin.set(actor.slot, !spatial || actor.isPolled());
        polled.set(actor.slot, actor.isPolled());
        farReaching.set(actor.slot, actor.isPolled() && (!spatial || farReachingClasses.contains(actor.layout)));
    }

    void remove(int slot) {
        grid.remove(slot);
        askedAtJoin.clear(slot);
        polled.clear(slot);
        farReaching.clear(slot);
        jumped.clear(slot);
    }

    /** Marks a whole class as far-reaching, because one actor's override has made it relevant beyond its cull distance. */
    void reachesFar(ClassLayout layout, ActorTable actors) {
        farReachingClasses.add(layout);
        for (int slot = polled.next(0); slot >= 0; slot = polled.next(slot + 1)) {
            farReaching.setIf(slot, actors.at(slot).layout == layout);
        }
    }
}
