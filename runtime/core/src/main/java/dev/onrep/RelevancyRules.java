package dev.onrep;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.state.Faults;

/** Decides whether an actor is relevant to a player, and whether distance is all that is against it. */
final class RelevancyRules {
    private final Faults faults;
    private boolean ignoresDistance;
    private boolean distanceCounted;

    RelevancyRules(Faults faults) {
        this.faults = faults;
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
            if (actor.isNetRelevantFor(viewer)) {
                return Verdict.RELEVANT;
            }
            // An override gives no reason, so ask whether it would agree if the actor were near. Otherwise there is no
            // grace.
            ignoresDistance = true;
            return distanceCounted && actor.isNetRelevantFor(viewer) ? Verdict.FAR : Verdict.HIDDEN;
        } catch (Throwable e) {
            faults.thrown(e);
            return Verdict.HIDDEN;
        } finally {
            ignoresDistance = false;
        }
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
            return owner.actor().isNetRelevantFor(viewer);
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
