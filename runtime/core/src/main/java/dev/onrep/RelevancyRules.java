package dev.onrep;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import java.util.stream.Collectors;

/** Decides whether an actor is relevant to a player, and whether distance is all that is against it. */
final class RelevancyRules {
    private final WorldCore world;
    private boolean ignoresDistance;
    private boolean distanceCounted;

    RelevancyRules(WorldCore world) {
        this.world = world;
    }

    /** An actor's last state and calls are sent after its {@code endPlay}, when its override may no longer work. */
    void takeLastVerdicts(ActorCore core) {
        if (core.record != null && core.type.decidesRelevancy) {
            core.lastVerdicts = world.requireAuthority("relevancy").logins.guestControllers().stream()
                    .collect(Collectors.toMap(viewer -> viewer.core, viewer -> verdict(core, viewer)));
        }
    }

    Verdict verdict(ActorCore core, PlayerController viewer) {
        Actor actor = core.actor();
        if (!core.settings.replicates || actor instanceof GameMode) {
            return Verdict.HIDDEN;
        } else if (actor instanceof PlayerController) {
            return actor == viewer ? Verdict.RELEVANT : Verdict.HIDDEN;
        }
        try {
            distanceCounted = false;
            if (ask(core, viewer)) {
                return Verdict.RELEVANT;
            }
            // An override gives no reason, so ask whether it would agree if the actor were near. Otherwise there is no
            // grace.
            ignoresDistance = true;
            return distanceCounted && ask(core, viewer) ? Verdict.FAR : Verdict.HIDDEN;
        } catch (Throwable e) {
            world.faults.thrown(e);
            return Verdict.HIDDEN;
        } finally {
            ignoresDistance = false;
        }
    }

    private boolean ask(ActorCore core, PlayerController viewer) {
        if (core.lastVerdicts == null) {
            return core.actor().isNetRelevantFor(viewer);
        }
        Verdict last = core.lastVerdicts.getOrDefault(viewer.core, Verdict.HIDDEN);
        distanceCounted |= last == Verdict.FAR;
        return last == Verdict.RELEVANT || (last == Verdict.FAR && ignoresDistance);
    }

    /** The rules of an actor that overrides nothing. */
    boolean allow(ActorCore core, PlayerController viewer) {
        core.requireServer("isNetRelevantFor");
        ReplicationSettings settings = core.settings;
        if (settings.alwaysRelevant || core.ownership.player() == viewer) {
            return true;
        }
        ActorCore owner = core.ownership.deferredTo();
        if (owner != null) {
            return ask(owner, viewer);
        } else if (settings.onlyRelevantToOwner) {
            return false;
        }
        Position eye = viewer.viewpoint();
        float dx = core.movement.x() - eye.x();
        float dy = core.movement.y() - eye.y();
        float dz = core.movement.z() - eye.z();
        boolean near = ignoresDistance || dx * dx + dy * dy + dz * dz <= settings.cullDistance * settings.cullDistance;
        distanceCounted |= !near;
        return near;
    }
}
