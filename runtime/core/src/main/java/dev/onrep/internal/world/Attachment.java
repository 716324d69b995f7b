package dev.onrep.internal.world;

import dev.onrep.internal.motion.Pose;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An actor's place in the tree of attachments. It exists from the first time that the actor has a parent or a child. */
public final class Attachment {
    /** A walk up stops here too, since a client can see a ring for a moment, in states from different ticks. */
    static final int MOST_DEPTH = 64;

    /** Those that this side has attached. A replica is not among them, because the server detaches it. */
    final Set<ActorCore> children = new LinkedHashSet<>();

    /** Where it was last drawn on a parent, so that it can ease away from there once it is detached. */
    @Nullable
    Pose lastDrawn;

    private final ActorCore core;
    /** On a replica it may have ended play, and then still says where the child last was. */
    private @Nullable ActorCore parent;

    private long toldId;

    Attachment(ActorCore core) {
        this.core = core;
    }

    @Nullable
    ActorCore parent() {
        if (toldId != 0 && (parent == null || parent.endedPlay)) {
            ActorCore found = core.context.finder.apply(toldId);
            parent = found == null ? parent : found;
        }
        return parent;
    }

    long parentId() {
        return parent == null ? toldId : parent.id;
    }

    /** The server has named the parent, or with 0 none. */
    void mirror(long id) {
        parent = id == parentId() ? parent : null;
        toldId = id;
    }

    public void attachTo(ActorCore next) {
        core.requireLive("attachToActor");
        next.requireUsableIn(core.context, "be the parent of " + core);
        if (next != parent() && !core.destroyed) {
            check(next);
            Pose place = core.movement.worldPose();
            leaveParent();
            parent = next;
            toldId = 0;
            if (!core.isReplica) {
                next.movement.attachment().children.add(core);
            }
            core.movement.reparented(place);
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
        if (parentId() != 0 && !core.destroyed) {
            Pose place = core.movement.worldPose();
            leaveParent();
            parent = null;
            toldId = 0;
            core.movement.reparented(place);
        }
    }

    /** The actor has ended play. It still remembers its parent, by which its last state is placed and judged. */
    void end() {
        List.copyOf(children).forEach(child -> child.movement.attachment().detach());
        leaveParent();
    }

    private void leaveParent() {
        if (parent != null) {
            parent.movement.attachment().children.remove(core);
        }
    }
}
