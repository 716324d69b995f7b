package dev.onrep.internal.world;

import dev.onrep.NetMode;
import dev.onrep.internal.motion.History;
import dev.onrep.internal.motion.Mover;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.motion.Transform;
import dev.onrep.internal.motion.TransformUpdate;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An actor's transform, which is relative to its parent if it has one. */
public final class Movement {
    static final int PITCH = 3;
    public static final int PARTS = 6;

    /** What a change of parent adds to {@link #teleports}. */
    private static final int NEW_PARENT = 1 << Character.SIZE;

    /**
     * The low 16 bits count teleports, and those above count changes of parent. A client that skips a whole ride sees the same parent as
     * before, and must still not draw a line from its start to its end.
     */
    private int teleports;

    /** Whether the actor has ever been attached or shared relevancy with an owner, at either end. Until then, a move can skip {@link Ownership}. */
    boolean hasEverBeenLinked;

    private final ActorCore core;
    private final WorldContext context;
    private @Nullable MoveLog log;
    private int slot;
    private @Nullable Runnable onNextMove;
    private boolean replicated = true;
    private boolean movedInStep;
    private @Nullable ActorSmoothing smoothing;

    /** The server's clock while this is a replica that has neither moved nor been drawn, and so has no {@link #smoothing} yet. */
    private @Nullable ServerClock restingBy;

    private @Nullable Attachment attachment;
    private @Nullable History<ActorCore> history;
    private float x;
    private float y;
    private float z;
    private float pitch;
    private float yaw;
    private float roll;

    Movement(ActorCore core, WorldContext context) {
        this.core = core;
        this.context = context;
    }

    /** Has the actor's moves recorded in a log under a slot, or with null stops that. */
    public void logTo(@Nullable MoveLog next, int actorSlot) {
        log = next;
        slot = actorSlot;
    }

    /** Has an action run once, when the actor next moves or turns in the world. */
    public void onNextMove(Runnable action) {
        onNextMove = action;
    }

    private void runOnNextMove() {
        Runnable action = onNextMove;
        if (action != null) {
            onNextMove = null;
            action.run();
        }
    }

    public boolean isReplicated() {
        return replicated;
    }

    public void setReplicated(boolean on) {
        replicated = on;
    }

    public float x() {
        return isInWorld() ? x : inWorld().x();
    }

    public float y() {
        return isInWorld() ? y : inWorld().y();
    }

    public float z() {
        return isInWorld() ? z : inWorld().z();
    }

    public float squaredDistanceTo(Movement other) {
        float dx = x() - other.x();
        float dy = y() - other.y();
        float dz = z() - other.z();
        return dx * dx + dy * dy + dz * dz;
    }

    public Transform drawn(String method) {
        context.requireTickingThread(method);
        context.noteDrawing();
        return context.netMode != NetMode.DEDICATED_SERVER ? smoothing().drawn().rounded() : inWorld();
    }

    public Smoother smoother() {
        return smoothing().smoother;
    }

    /** {@return the game time at which the actor is drawn, or NaN if that is the present} */
    public double drawnSeconds() {
        context.requireTickingThread("getSmoothedTime");
        context.noteDrawing();
        if (context.netMode == NetMode.DEDICATED_SERVER) {
            return Double.NaN;
        } else if (isDrawnLate()) {
            return context.serverClock.gameSeconds(smoothing().moment().seconds());
        }
        return isStepped() ? context.stepper.drawnSeconds() : Double.NaN;
    }

    /** Returns whether the actor is drawn from the server's states, and not from this side's own. */
    boolean isDrawnLate() {
        return core.isReplica() && core.id > 0 && (smoothing == null || !smoothing.smoother.predictsPlace());
    }

    Mover mover() {
        return new Mover(
                isStepped() ? context.stepper.nextStepSeconds() : Double.NaN,
                !core.isReplica() && core.ownership.client() != null);
    }

    private boolean isStepped() {
        return (core.isReplica() && core.id > 0) ? (core.stepping != null && core.stepping.isAhead()) : movedInStep;
    }

    /** Has a replica drawn from the server's states again. It waits where it is drawn until those have caught up. */
    public void stopPredicting() {
        if (smoothing != null) {
            smoothing.smoother.corrected(relativePose(), false, false, Double.NaN);
        }
        core.forgetPredictedFields();
        core.components().forEach(NetCore::forgetPredictedFields);
    }

    /** Has the transform that a replica has just received drawn when its time comes. */
    public void follow(TransformUpdate update, ServerClock clock) {
        if (smoothing == null && update.intervalSeconds() == 0) {
            restingBy = clock;
        } else {
            smoothing().follow(update, clock);
        }
    }

    /** Has a replica drawn where it is, because the server has stopped sending its transform. */
    public void unfollow() {
        restingBy = null;
        if (smoothing != null) {
            smoothing.unfollow();
        }
    }

    /** {@return a sum for the caller to store, so that the loads are not optimized away} This prefetches what the next transform needs. */
    public int prefetch() {
        return teleports + (attachment == null ? 0 : 1) + (smoothing == null ? 0 : smoothing.prefetch());
    }

    ActorSmoothing smoothing() {
        ActorSmoothing made = smoothing == null ? new ActorSmoothing(core) : smoothing;
        smoothing = made;
        ServerClock clock = restingBy;
        if (clock != null) {
            restingBy = null;
            made.follow(new TransformUpdate(0, 0, clock.viewSeconds(0), core.type.layout.movesUnevenly()), clock);
        }
        return made;
    }

    @Nullable
    ActorSmoothing smoothingIfAny() {
        return smoothing;
    }

    /** Keeps a resting replica's transform, which is about to change, as the start of its drawn path. */
    void endRest() {
        if (restingBy != null) {
            smoothing();
        }
    }

    /** {@return the actor's recent poses, if they are kept for rewinding} */
    @Nullable
    History<ActorCore> history() {
        return history;
    }

    void setHistory(@Nullable History<ActorCore> next) {
        history = next;
        remember();
    }

    public Transform inWorld() {
        return isInWorld()
                ? new Transform(x, y, z, pitch, yaw, roll)
                : attachment().inWorld();
    }

    private void remember() {
        if (history != null) {
            history.note(x, y, z, pitch, yaw, roll, pathSegment(), parent());
        }
    }

    public Attachment attachment() {
        attachment = attachment == null ? new Attachment(core) : attachment;
        hasEverBeenLinked = true;
        return attachment;
    }

    public boolean isSmoothed() {
        return smoothing != null;
    }

    public @Nullable ActorCore parent() {
        return attachment == null ? null : attachment.parent();
    }

    /** Returns the parent that the transform is relative to, even while the link is suspended to break a cycle. */
    @Nullable
    ActorCore namedParent() {
        return attachment == null ? null : attachment.namedParent();
    }

    @Nullable
    Attachment attachmentIfAny() {
        return attachment;
    }

    private boolean isInWorld() {
        return namedParent() == null;
    }

    public Collection<ActorCore> children() {
        return attachment == null ? List.of() : attachment.children();
    }

    void end() {
        if (smoothing != null) {
            smoothing.rest();
        }
        if (attachment != null) {
            attachment.end();
        }
    }

    /** {@return the transform as it is stored, which is relative to the parent if there is one} */
    public Pose relativePose() {
        return new Pose(x, y, z, pitch, yaw, roll);
    }

    /** {@return a number that changes with each teleport and change of parent} Nothing is interpolated across such a change. */
    long pathSegment() {
        return (parentId() << 24) | (teleports & 0xFF_FFFF);
    }

    /** Returns the low bits of the count of teleports in a {@link #pathSegment}. */
    static char teleportsOf(long segment) {
        return (char) segment;
    }

    /** {@return a number that changes with each teleport or change of parent, of this actor or of an ancestor} */
    public long pathSegmentInWorld() {
        ActorCore above = parent();
        return pathSegment() + (above == null ? 0 : 0x9E3779B97F4A7C15L * above.movement.pathSegmentInWorld());
    }

    public int teleports() {
        return teleports;
    }

    void countNewParent() {
        teleports += NEW_PARENT;
    }

    void mirrorTeleports(int count) {
        if (count != teleports) {
            endRest();
        }
        teleports = count;
    }

    /** {@return the id of the actor's parent, or 0} */
    public long parentId() {
        return attachment == null ? 0 : attachment.parentId();
    }

    void mirrorParent(long id) {
        if (id != parentId()) {
            endRest();
        }
        if (attachment != null || id != 0) {
            attachment().mirror(id);
        }
    }

    public void setLocation(float x, float y, float z, boolean teleport) {
        change(teleport ? "teleportTo" : "setLocation", x, y, z);
        if (teleport) {
            teleports++;
            sampleNow();
        }
        if (isInWorld()) {
            place(x, y, z);
        } else {
            Transform relative = attachment().relativeOf(new Transform(x, y, z, 0, 0, 0));
            place(relative.x(), relative.y(), relative.z());
        }
    }

    /** Clients draw a teleport at the tick that samples it, so it must not wait for the actor's update frequency. */
    private void sampleNow() {
        if (replicated && log != null && core.settings.intervalNanos() > 0) {
            core.flush();
        }
    }

    public void setRotation(float pitch, float yaw, float roll) {
        change("setRotation", pitch, yaw, roll);
        if (isInWorld()) {
            turn(pitch, yaw, roll);
        } else {
            Transform relative = attachment().relativeOf(new Transform(0, 0, 0, pitch, yaw, roll));
            turn(relative.pitch(), relative.yaw(), relative.roll());
        }
    }

    public void setRelativeLocation(float x, float y, float z) {
        change("setActorRelativeLocation", x, y, z);
        place(x, y, z);
    }

    public void setRelativeRotation(float pitch, float yaw, float roll) {
        change("setActorRelativeRotation", pitch, yaw, roll);
        turn(pitch, yaw, roll);
    }

    public void moveTo(Transform relative) {
        endRest();
        turn(relative.pitch(), relative.yaw(), relative.roll());
        place(relative.x(), relative.y(), relative.z());
    }

    private void place(float x, float y, float z) {
        this.x = x;
        this.y = y;
        this.z = z;
        remember();
        moved();
    }

    private void turn(float pitch, float yaw, float roll) {
        this.pitch = pitch;
        this.yaw = yaw;
        this.roll = roll;
        remember();
        runOnNextMove();
        moveChildren();
    }

    private void moved() {
        runOnNextMove();
        if (hasEverBeenLinked) {
            core.ownership.moved();
            moveChildren();
        } else {
            anchorMoved(this);
        }
    }

    private void moveChildren() {
        if (attachment != null) {
            attachment.children().forEach(child -> child.movement.moved());
        }
    }

    /** Logs the new position of the anchor, from which this actor's distance to viewers is measured. */
    void anchorMoved(Movement anchor) {
        if (log != null) {
            log.relocate(slot, anchor.x(), anchor.y(), anchor.z());
        }
    }

    private void change(String method, float first, float second, float third) {
        context.requireTickingThread(method);
        if (!Float.isFinite(first) || !Float.isFinite(second) || !Float.isFinite(third)) {
            throw new IllegalArgumentException(method + " on " + core + " needs finite numbers, but got " + first + ", "
                    + second + ", " + third + ".");
        } else if (replicated && log != null) {
            log.transformed.set(slot);
        }
        movedInStep = context.stepper.isStepping();
        endRest();
    }

    /** The parts are x, y, z, pitch, yaw and roll. */
    public float part(int index) {
        return switch (index) {
            case 0 -> x;
            case 1 -> y;
            case 2 -> z;
            case PITCH -> pitch;
            case PITCH + 1 -> yaw;
            default -> roll;
        };
    }

    void setPart(int index, float value) {
        if (restingBy != null && value != part(index)) {
            endRest();
        }
        switch (index) {
            case 0 -> x = value;
            case 1 -> y = value;
            case 2 -> z = value;
            case PITCH -> pitch = value;
            case PITCH + 1 -> yaw = value;
            default -> roll = value;
        }
    }
}
