package dev.onrep.internal.prediction;

import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Stepper;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The replicas that are predicted at present. Each joins when a prediction first reaches it, and leaves once the server has confirmed or
 * corrected it.
 */
final class PredictedActors {
    private final Replicas replicas;
    private final Assigner assigner;
    private final Snapshots snapshots;
    private final Map<Replica, PredictedActor> all = new LinkedHashMap<>();

    /** Those whose steps run here, in the server's order. */
    private final List<PredictedActor> ahead = new ArrayList<>();

    PredictedActors(WorldContext context, Replicas replicas, Assigner assigner) {
        this.replicas = replicas;
        this.assigner = assigner;
        snapshots = new Snapshots(context, assigner);
    }

    Collection<PredictedActor> all() {
        return all.values();
    }

    List<PredictedActor> ahead() {
        return ahead;
    }

    @Nullable
    PredictedActor of(Replica member) {
        return member.root.isPredicted() ? all.get(member.root) : null;
    }

    /** Returns an actor's record, which has no tracks yet if it is new. */
    PredictedActor enter(Replica root) {
        root.setPredicted(true);
        return all.computeIfAbsent(root, key -> new PredictedActor(root, snapshots));
    }

    /** Returns the record of an actor that a prediction is about to write to, and that holds the server's state if it has none yet. */
    PredictedActor reach(ActorCore core) {
        Replica root = replicas.of(core);
        PredictedActor known = of(root);
        if (known != null) {
            return known;
        }
        PredictedActor actor = enter(root);
        // This releases the collections that were edited in place, so that comparisons see what the prediction writes
        // to them.
        root.members().stream().filter(member -> member.core != null).forEach(assigner::prepare);
        actor.trackMembers();
        return actor;
    }

    void setAhead(PredictedActor actor, boolean on) {
        if (on != actor.isAhead()) {
            Stepper.of(actor.core).setAhead(on);
            actor.caughtUp = false;
            ahead.remove(actor);
            if (on) {
                ahead.add(actor);
                ahead.sort(Comparator.comparingLong(each -> each.replica.id));
            }
        }
    }

    void leave(PredictedActor actor) {
        setAhead(actor, false);
        all.remove(actor.replica);
        actor.replica.setPredicted(false);
    }

    /** Lets go of the actors that hold the server's state, and that no run after the base has reached. */
    void release(Progress base) {
        if (all.size() == ahead.size()) {
            return;
        }
        for (PredictedActor actor : List.copyOf(all.values())) {
            if (!actor.isAhead() && base.includes(actor.reached) && !actor.isUnconfirmed()) {
                leave(actor);
                if (!actor.replica.isPredictable()) {
                    actor.tracks.forEach(Track::restoreLossyFields);
                    actor.core.movement.stopPredicting();
                }
                replicas.forgetIfNeverSent(actor.replica);
            }
        }
    }
}
