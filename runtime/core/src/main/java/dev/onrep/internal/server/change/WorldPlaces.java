package dev.onrep.internal.server.change;

import dev.onrep.internal.base.IntList;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.Encoder;
import java.util.ArrayList;
import java.util.List;

/** Keeps the {@link WorldPlace}s up to date. Only the few actors whose parent is hidden from some client have one. */
final class WorldPlaces {
    private final List<TrackedActor> actors = new ArrayList<>();
    private final Round round;
    private final Encoder scratch;

    WorldPlaces(WorldContext context, Round round) {
        this.round = round;
        scratch = new Encoder(context.actors, 1, Long.BYTES);
    }

    void follow(TrackedActor actor) {
        if (actor.worldPlace == null) {
            actor.worldPlace = WorldPlace.of(actor, scratch, round.number());
            actors.add(actor);
        }
    }

    /** Adds the slots of those that have moved, which a child does with its parent even if it is dormant. */
    void scan(IntList changed, double tickSeconds) {
        if (actors.isEmpty()) {
            return;
        }
        long motion = Motion.every(Math.round(tickSeconds * Limits.SECOND), false);
        for (int i = 0; i < actors.size(); i++) {
            TrackedActor actor = actors.get(i);
            if (actor.isTracked() && actor.worldPlace().update(scratch, round.number(), motion)) {
                changed.add(actor.slot);
            }
        }
    }

    /** Detaching has every holder's clearance checked in that round, so none needs the place afterwards. */
    void endRound() {
        if (!actors.isEmpty()) {
            actors.removeIf(actor -> {
                boolean over = !actor.isTracked() || actor.channels == 0 || actor.parentId() == 0;
                actor.worldPlace = over ? null : actor.worldPlace;
                return over;
            });
        }
    }
}
