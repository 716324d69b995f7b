package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.session.RemoteClient;
import dev.onrep.spi.NetObject;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** An actor's place in the tree of owners. A client mirrors only the owner, and never follows the chain. */
public final class Ownership {
    private final ActorCore core;
    private @Nullable ActorCore owner;
    private @Nullable Set<ActorCore> owned;

    Ownership(ActorCore core) {
        this.core = core;
    }

    @Nullable
    public ActorCore owner() {
        return owner;
    }

    void mirror(@Nullable NetObject serversOwner) {
        owner = serversOwner == null ? null : ActorCore.of(serversOwner);
    }

    public void setOwner(@Nullable ActorCore next) {
        core.context.requireTickingThread("setOwner");
        if (core.context.isClient || next == owner || core.destroyed) {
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
            next.movement.hasHadKin = true;
            core.movement.hasHadKin = true;
        }
        core.flush();
        settingsChanged();
    }

    private void check(ActorCore next) {
        next.requireUsableIn(core.context, "own " + core);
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
    public ActorCore player() {
        for (ActorCore each = core; each != null; each = each.ownership.owner) {
            if (each.kind == ActorCore.Kind.PLAYER_CONTROLLER) {
                return each;
            }
        }
        return null;
    }

    /** {@return on the authority, the player at the top of the chain} */
    public @Nullable Seat seat() {
        ActorCore controller = player();
        return controller == null ? null : controller.seat();
    }

    /** {@return on a server, that player's client} */
    public @Nullable Recipient client() {
        Seat seat = seat();
        RemoteClient client = seat == null ? null : seat.client();
        return client == null ? null : client.recipient;
    }

    /** {@return on a server, whether this is a remote player's controller or the pawn that it possesses} */
    public boolean isAutonomous() {
        return client() != null && core.context.hooks.isDrivenBy(core, requireNonNull(player()));
    }

    /** The owner whose relevancy this actor takes for its own, if any. */
    @Nullable
    ActorCore deferredTo() {
        return core.settings.has(ReplicationSettings.Flag.USES_OWNER_RELEVANCY)
                        && !core.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                        && !core.context.isClient
                ? owner
                : null;
    }

    /** What changes for an owner may change the connection and relevancy of all below it. */
    public void settingsChanged() {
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

    private void anchorMoved(Movement place) {
        core.movement.anchorMoved(place);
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
