package dev.onrep.internal.replica;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.world.ActorCore;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Finds this client's writes to actors that the server leaves alone. An update shows such a write, but a quiet or dormant actor gets
 * none. So each tick compares a share of all actors, and comes round to each every three seconds.
 */
public final class WriteAudit {
    private static final long PERIOD_NANOS = 3 * Limits.SECOND;

    private final Replicas replicas;
    private final Assigner assigner;
    private final UnsentActors unsent;
    private final WorldClock clock;

    /** The actors of the present period, and how many of them have had their turn. */
    private final List<Replica> turns = new ArrayList<>();

    private int done;
    private long periodStartNanos;

    public WriteAudit(Replicas replicas, Assigner assigner) {
        this.replicas = replicas;
        this.assigner = assigner;
        clock = replicas.context.clock;
        unsent = new UnsentActors(replicas, assigner.detector);
        periodStartNanos = clock.networkNanos();
    }

    /** Remembers the values of the placed actors that have just begun play without a state from the server, to audit them against. */
    public void rememberUnsent(List<ActorCore> placed) {
        placed.forEach(unsent::add);
    }

    /** Adds the actors that need assigning, because a write has been found or is too costly to find in any other way. */
    public void run(Set<Replica> written) {
        double share = Math.min(1, (double) (clock.networkNanos() - periodStartNanos) / PERIOD_NANOS);
        for (; done < share * turns.size(); done++) {
            Replica actor = turns.get(done);
            if (actor.isOpen() && needsAssigning(actor)) {
                written.add(actor);
            }
        }
        unsent.auditUpTo(share);
        if (share == 1) {
            periodStartNanos = clock.networkNanos();
            done = 0;
            turns.clear();
            replicas.forEachOpen(turns::add);
        }
    }

    private boolean needsAssigning(Replica actor) {
        boolean needed = check(actor);
        for (int i = 0; i < actor.added.size(); i++) {
            needed |= check(actor.added.get(i));
        }
        return needed;
    }

    private boolean check(Replica replica) {
        if (replica.core == null) {
            return false;
        }
        boolean editsInPlace = replica.edits != null && !replica.edits.inPlace.isEmpty();
        if (editsInPlace) {
            ReplicaEdits.of(replica).inPlace.forEach(EditedInPlace::auditNext);
        }
        return editsInPlace || assigner.noteOwnWrites(replica);
    }
}
