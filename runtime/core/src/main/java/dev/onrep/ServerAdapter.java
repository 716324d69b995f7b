package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.RemoteClient;
import dev.onrep.internal.server.Replicable;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.NetObject;
import org.jspecify.annotations.Nullable;

/** An actor, as the server's replication sees it. */
record ServerAdapter(ActorCore core) implements Replicable {
    @Override
    public long id() {
        return core.id;
    }

    @Override
    public NetObject object() {
        return core.actor();
    }

    @Override
    public ClassLayout layout() {
        return core.type.layout;
    }

    @Override
    public ReplicationSettings settings() {
        return core.settings;
    }

    @Override
    public boolean isBuiltByClients() {
        return core.builtByClients;
    }

    @Override
    public boolean replicatesMovement() {
        return core.movement.replicated;
    }

    @Override
    public boolean isDestroyed() {
        return core.destroyed;
    }

    @Override
    public @Nullable RemoteClient owningClient() {
        return core.owningClient();
    }

    @Override
    public boolean isAutonomous() {
        return core.isAutonomous();
    }

    @Override
    public boolean isEssentialTo(RemoteClient client) {
        Actor actor = core.actor();
        return actor instanceof GameState
                || (owningClient() == client && (actor instanceof PlayerState || isAutonomous()));
    }

    @Override
    public ReplicationSettings anchorSettings() {
        return anchor().settings;
    }

    @Override
    public Position anchorPosition() {
        return anchor().movement;
    }

    private ActorCore anchor() {
        ActorCore anchor = core;
        for (ActorCore above = core; above != null; above = above.ownership.deferredTo()) {
            anchor = above;
        }
        return anchor;
    }

    @Override
    public boolean isPolled() {
        for (ActorCore each = core; each != null; each = each.ownership.deferredTo()) {
            if (each.type.decidesRelevancy) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Verdict relevancyFor(Viewer viewer) {
        PlayerController controller = ((Player) viewer).controller;
        return controller == null ? Verdict.HIDDEN : core.world.relevancy.verdict(core, controller);
    }

    @Override
    public boolean hasPreReplication() {
        return core.type.hasPreReplication;
    }

    @Override
    public void preReplication() {
        if (!core.endedPlay) {
            core.world.faults.guard(() -> core.actor().preReplication(new RepChangedPropertyTracker(core)));
        }
    }

    @Override
    public void channelOpened(Viewer viewer) {
        if (!core.destroyed) {
            core.world.faults.guard(
                    () -> core.actor().onActorChannelOpen(requireNonNull(((Player) viewer).connection)));
        }
    }
}
