package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.IntList;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channel;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.internal.server.visibility.VisibilityGate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes each channel that may have something to send through the gate, after the changes are known and before sending begins. A channel is
 * <em>cleared</em> once it has passed every rule in this round. Sending skips all other channels.
 */
public final class Clearing {
    /** The period is a little shorter than the promised half second, which leaves room for a round's delay. */
    private static final long FIELD_POLL_NANOS = Interest.POLL_NANOS * 9 / 10;

    private final ActorTable actors;
    private final ChangeScanner changes;
    private final Interest interest;
    private final VisibilityGate gate;

    /** The indices of one client's dirty channels that game code decides about. */
    private final IntList asked = new IntList();

    public Clearing(ActorTable actors, ChangeScanner changes, Interest interest, VisibilityGate gate) {
        this.actors = actors;
        this.changes = changes;
        this.interest = interest;
        this.gate = gate;
    }

    /** {@return a client's channel for an actor, if that is cleared} */
    public @Nullable Channel clear(Viewer viewer, TrackedActor actor) {
        Channel channel = actor.isTracked() ? viewer.channels.heldFor(actor) : null;
        return channel != null && clear(viewer, channel) ? channel : null;
    }

    /**
     * Clears the channels that have updates, spawns or a last state to send. At most {@code mostSpawns} queued spawns can fit the budget.
     */
    public void clearStates(Viewer viewer, int mostSpawns) {
        Channels channels = viewer.channels;
        clearDestroyed(viewer);

        clearEach(viewer, channels.urgent());
        clearEach(viewer, channels.underWay());
        Channel next = channels.nextQueued(null);
        for (int left = mostSpawns; next != null && left > 0; next = channels.nextQueued(next)) {
            left -= clear(viewer, next) ? 1 : 0;
        }
        // This comes last, because clearing a spawn can revive its ancestors' channels, which marks them dirty.
        // It repeats until no channel closes, because each that does changes the clearances of its children.
        for (int known = -1; known != channels.closingCount(); ) {
            known = channels.closingCount();
            clearThoseWithGameRules(viewer);
        }
    }

    private void clearEach(Viewer viewer, List<Channel> some) {
        for (int i = 0; i < some.size(); i++) {
            clear(viewer, some.get(i));
        }
    }

    private void clearDestroyed(Viewer viewer) {
        for (int i = 0; i < actors.destroyed.size(); i++) {
            TrackedActor actor = actors.destroyed.get(i);
            Channel channel = viewer.channels.heldFor(actor);
            if (channel != null) {
                clear(viewer, channel);
                viewer.endGrace(actor);
            }
        }
    }

    /** Overrides and {@code visibleIf} methods are called before anything of their actor is sent. The latter are also polled. */
    private void clearThoseWithGameRules(Viewer viewer) {
        Channels channels = viewer.channels;
        IndexSet withVisibleIf = actors.withVisibleIf;
        if (!interest.anyPolled() && withVisibleIf.isEmpty()) {
            return;
        }
        asked.clear();
        for (int i = channels.baselines.nextDirty(0); i >= 0; i = channels.baselines.nextDirty(i + 1)) {
            if (interest.isPolled(channels.slotAt(i)) || withVisibleIf.get(channels.slotAt(i))) {
                asked.add(i);
            }
        }
        for (int i = 0; i < asked.size(); i++) {
            gate.prefetch(channels.at(asked.get(i)).actor);
        }
        for (int i = 0; i < asked.size(); i++) {
            clear(viewer, channels.at(asked.get(i)));
        }
        if (viewer.isDue(FIELD_POLL_NANOS)) {
            IndexSet held = channels.heldSlots();
            for (int slot = withVisibleIf.nextAlsoIn(held, 0);
                    slot >= 0;
                    slot = withVisibleIf.nextAlsoIn(held, slot + 1)) {
                if (channels.hasSent(actors.at(slot))) {
                    clear(viewer, actors.at(slot));
                }
            }
        }
    }

    private boolean clear(Viewer viewer, Channel channel) {
        Channels channels = viewer.channels;
        TrackedActor actor = channel.actor;
        if (channels.isCleared(channel)) {
            return true;
        }
        // An actor's last state still goes to whoever held it, unless an override now objects.
        boolean asksRelevancy = actor.isPolled() || (!channel.isOpen() && !actor.isLeaving());
        if (channel.isClosing()
                || (asksRelevancy && !interest.confirm(viewer, actor))
                || !changes.isCurrent(actor)
                || (channels.isNew(channel) && !changes.isFresh(actor))) {
            return false;
        }
        if (actors.withVisibleIf.get(actor.slot)) {
            channels.setClearance(channel, gate.checkFields(channel.clearance(), actor, viewer.seat));
        }
        channels.markCleared(channel);
        if (!channel.isOpen()) {
            changes.prepareSpawn(actor);
            Channel parent = interest.acquireParent(viewer, actor);
            if (parent != null) {
                clear(viewer, parent);
            }
        }
        return true;
    }
}
