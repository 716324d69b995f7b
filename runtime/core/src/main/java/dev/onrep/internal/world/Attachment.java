package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.motion.CoordinateFrames;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Transform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An actor's place in the tree of attachments. An actor gets one when it first has a parent or a child. */
public final class Attachment {
    /** The longest chain of attachments. A client can briefly hold a longer one, from states of different ticks. */
    static final int MOST_DEPTH = 64;

    /** Earlier than any link that was received, so that in a cycle the predicted link is the one to be suspended. */
    private static final long PREDICTED = Long.MIN_VALUE;

    /** The actors that this side has attached. Replicas are left out, because the server detaches them. */
    private final Set<ActorCore> children = new LinkedHashSet<>();

    private final ActorCore core;
    /** On a replica the parent may have ended play. It is kept, because it still gives the child's last position. */
    private @Nullable ActorCore parent;

    private long receivedParentId;

    /** When this client learnt of the link to the parent, or {@link #PREDICTED}. */
    private long receivedNanos;

    /**
     * Null unless the link to the parent is suspended, and then where that parent last was. A client's links come from different ticks and
     * from predictions, so together they can form a cycle. The most doubtful one is then ignored, for as long as it would close that cycle.
     */
    private @Nullable Pose suspendedFrame;

    Attachment(ActorCore core) {
        this.core = core;
    }

    /** Returns the parent, unless the link to it is suspended. Following these links never leads in a circle. */
    @Nullable
    ActorCore parent() {
        ActorCore named = namedParent();
        if (suspendedFrame != null && !leadsHere(named)) {
            suspendedFrame = null;
        }
        return suspendedFrame == null ? named : null;
    }

    @Nullable
    ActorCore namedParent() {
        if (receivedParentId != 0 && (parent == null || parent.hasEndedPlay())) {
            ActorCore found = core.context.actors.get(receivedParentId);
            if (found != null && found != parent) {
                link(found);
            }
        }
        return parent;
    }

    long parentId() {
        return parent == null ? receivedParentId : parent.id;
    }

    /** Sets the parent that the server has sent. Call this while the actor still has its earlier transform. */
    void mirror(long id) {
        if (id != parentId() || receivedNanos == PREDICTED) {
            receivedNanos = core.context.clock.networkNanos();
        }
        if (id != parentId()) {
            link(id == 0 ? null : core.context.actors.get(id));
        }
        receivedParentId = id;
    }

    /** Sets a replica's parent, and suspends a link if that would close a cycle. */
    private void link(@Nullable ActorCore next) {
        Attachment weakest = null;
        Pose frame = null;
        if (leadsHere(next)) {
            weakest = weakestLinkFrom(requireNonNull(next));
            frame = weakest == this ? Pose.ZERO : compose(requireNonNull(weakest.parent), Attachment::activeParent);
        }
        parent = next;
        suspendedFrame = null;
        if (weakest != null) {
            weakest.suspendedFrame = frame;
        }
    }

    /** Returns the link that is most likely out of date, on the way from a descendant up to this actor. */
    private Attachment weakestLinkFrom(ActorCore descendant) {
        Attachment weakest = this;
        for (ActorCore each = descendant; each != core; each = requireNonNull(activeParent(each))) {
            Attachment link = each.movement.attachment();
            weakest = each.isReplica() && (weakest == this || link.receivedNanos < weakest.receivedNanos)
                    ? link
                    : weakest;
        }
        return weakest;
    }

    private boolean leadsHere(@Nullable ActorCore start) {
        ActorCore each = start;
        while (each != null && each != core) {
            each = activeParent(each);
        }
        return each == core;
    }

    /** Returns an actor's parent as the links stand, without looking for a parent that has arrived or resuming a link. */
    private static @Nullable ActorCore activeParent(ActorCore actor) {
        Attachment link = actor.movement.attachmentIfAny();
        return link == null || link.suspendedFrame != null ? null : link.parent;
    }

    public void attachTo(ActorCore next) {
        core.requireLive("attachToActor");
        next.requireUsableIn(core.context, "be the parent of " + core);
        if (next != parent() && !core.isDestroyed()) {
            check(next);
            core.movement.endRest();
            Pose place = worldPose(core);
            leaveParent();
            parent = next;
            suspendedFrame = null;
            receivedParentId = 0;
            receivedNanos = PREDICTED;
            if (!core.isReplica()) {
                next.movement.attachment().children.add(core);
            }
            reparented(place);
        }
    }

    private void check(ActorCore next) {
        List<ActorCore> chain = new ArrayList<>(List.of(core));
        for (ActorCore each = next; each != null && chain.size() <= MOST_DEPTH; each = each.movement.parent()) {
            chain.add(each);
            if (each == core) {
                throw new IllegalArgumentException(chain.stream()
                        .map(ActorCore::toString)
                        .collect(Collectors.joining(" is attached to ", "Attachments cannot form a cycle: ", ".")));
            }
        }
        if (chain.size() + height() > MOST_DEPTH) {
            throw new IllegalArgumentException(core + " cannot be attached to " + next
                    + ", because a chain of attachments has at most " + MOST_DEPTH + " actors.");
        }
    }

    private int height() {
        return children.stream()
                .mapToInt(child -> 1 + child.movement.attachment().height())
                .max()
                .orElse(0);
    }

    public void detach() {
        core.requireLive("detachFromActor");
        if (parentId() != 0 && !core.isDestroyed()) {
            core.movement.endRest();
            Pose place = worldPose(core);
            leaveParent();
            parent = null;
            suspendedFrame = null;
            receivedParentId = 0;
            reparented(place);
        }
    }

    /**
     * Detaches the children of an actor that has ended play. The actor keeps its parent, on which its last state's position and relevancy
     * depend.
     */
    void end() {
        List.copyOf(children).forEach(child -> child.movement.attachment().detach());
        leaveParent();
    }

    private void leaveParent() {
        if (parent != null) {
            parent.movement.attachment().children.remove(core);
        }
    }

    Collection<ActorCore> children() {
        return children;
    }

    Transform inWorld() {
        return worldPose(core).rounded();
    }

    static Pose worldPose(ActorCore actor) {
        return compose(actor, each -> each.movement.parent());
    }

    /** Returns an actor's pose in the world, by composing the relative poses from the actor up to its root. */
    private static Pose compose(ActorCore actor, Function<ActorCore, @Nullable ActorCore> parentOf) {
        Pose pose = actor.movement.relativePose();
        ActorCore root = actor;
        for (ActorCore above = parentOf.apply(root); above != null; above = parentOf.apply(root)) {
            pose = CoordinateFrames.toWorld(above.movement.relativePose(), pose);
            root = above;
        }
        Attachment top = root.movement.attachmentIfAny();
        return top == null || top.suspendedFrame == null ? pose : CoordinateFrames.toWorld(top.suspendedFrame, pose);
    }

    Transform relativeOf(Transform world) {
        return relativeTo(new Pose(world.x(), world.y(), world.z(), world.pitch(), world.yaw(), world.roll()))
                .rounded();
    }

    private Pose relativeTo(Pose world) {
        ActorCore above = parent();
        Pose frame = above == null ? suspendedFrame : worldPose(above);
        return frame == null ? world : CoordinateFrames.toRelative(frame, world);
    }

    /**
     * Keeps the actor's place in the world after a change of parent. Clients must learn of the change, so this turns on replicated
     * movement.
     */
    private void reparented(Pose place) {
        core.movement.setReplicated(core.movement.isReplicated() || !core.isReplica());
        core.movement.countNewParent();
        core.ownership.settingsChanged();
        core.flush();
        if (core.movement.history() != null) {
            core.context.rewinder.keepHistory(core, true);
        }
        core.movement.moveTo(relativeTo(place).rounded());
    }
}
