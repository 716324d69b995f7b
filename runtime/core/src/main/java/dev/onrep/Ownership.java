package dev.onrep;

import dev.onrep.internal.server.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An actor's place in the tree of owners. A client mirrors only the owner, and never follows the chain. */
final class Ownership {
    private final ActorCore core;
    private @Nullable ActorCore owner;
    private @Nullable Set<ActorCore> owned;

    Ownership(ActorCore core) {
        this.core = core;
    }

    @Nullable
    ActorCore owner() {
        return owner;
    }

    void mirror(@Nullable Actor serversOwner) {
        owner = serversOwner == null ? null : serversOwner.core;
    }

    void setOwner(@Nullable ActorCore next) {
        core.world.lifecycle.requireTickingThread("setOwner");
        if (core.world.isClient() || next == owner || core.destroyed) {
            return;
        }
        if (next != null) {
            check(next);
        }
        leaveOwner();
        owner = next;
        if (next != null) {
            if (next.ownership.owned == null) {
                next.ownership.owned = new LinkedHashSet<>();
            }
            next.ownership.owned.add(core);
            next.hasHadKin = true;
            core.hasHadKin = true;
        }
        core.flush();
        settingsChanged();
    }

    private void check(ActorCore next) {
        next.requireUsableIn(core.world, "own " + core);
        StringJoiner chain = new StringJoiner(" is owned by ").add(core.toString());
        for (ActorCore each = next; each != null; each = each.ownership.owner) {
            chain.add(each.toString());
            if (each == core) {
                throw new IllegalArgumentException("Ownership cannot form a cycle: " + chain + ".");
            }
        }
    }

    /** The first player's controller up the chain, which may be this actor. */
    @Nullable
    PlayerController player() {
        for (ActorCore each = core; each != null; each = each.ownership.owner) {
            if (each.constructed() instanceof PlayerController controller) {
                return controller;
            }
        }
        return null;
    }

    /** The owner whose relevancy this actor takes for its own, if any. */
    @Nullable
    ActorCore deferredTo() {
        return core.settings.usesOwnerRelevancy && !core.settings.alwaysRelevant && !core.world.isClient()
                ? owner
                : null;
    }

    /** What changes for an owner may change the connection and relevancy of all below it. */
    void settingsChanged() {
        if (core.record != null) {
            core.record.settingsChanged();
        }
        if (owned != null) {
            owned.forEach(each -> each.ownership.settingsChanged());
        }
    }

    void moved() {
        if (owner == null || deferredTo() == null) {
            anchorMoved(core.movement);
        }
    }

    private void anchorMoved(Position place) {
        if (core.record != null) {
            core.record.anchorMoved(place);
        }
        if (owned != null) {
            for (ActorCore each : owned) {
                if (each.ownership.deferredTo() != null) {
                    each.ownership.anchorMoved(place);
                }
            }
        }
    }

    /** The actor has ended play. It remembers its owner, so that its last calls and state still reach that client. */
    void release() {
        leaveOwner();
        if (owned != null) {
            List.copyOf(owned).forEach(each -> each.ownership.setOwner(null));
        }
    }

    private void leaveOwner() {
        if (owner != null && owner.ownership.owned != null) {
            owner.ownership.owned.remove(core);
        }
    }
}
