package dev.onrep.internal.world;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.call.RunningCall;
import dev.onrep.internal.motion.Body;
import dev.onrep.internal.motion.Frames;
import dev.onrep.internal.motion.History;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.send.Replicator;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Motion;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An actor's transform, which is relative to its parent if it has one. It tells the server of each move itself, so that a move touches little memory. */
public final class Movement implements Position, Body {
    static final int PITCH = 3;
    static final int PARTS = 6;

    private int teleports;

    /** Until the actor has an owner, a parent or a dependant, a move need not look at its ownership. */
    boolean hasHadKin;

    private final ActorCore core;
    private final WorldContext context;
    private @Nullable Replicator replicator;
    private int slot;
    private boolean replicated;
    private @Nullable Smoother smoother;
    private @Nullable Attachment attachment;
    private @Nullable History<Movement> history;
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

    /** With null, the actor's slot is no longer its own. */
    void reportTo(@Nullable Replicator level, int actorSlot) {
        replicator = level;
        slot = actorSlot;
    }

    public boolean isReplicated() {
        return replicated;
    }

    public void setReplicated(boolean on) {
        replicated = on;
    }

    @Override
    public float x() {
        return parent() == null ? x : (float) worldPose().x();
    }

    @Override
    public float y() {
        return parent() == null ? y : (float) worldPose().y();
    }

    @Override
    public float z() {
        return parent() == null ? z : (float) worldPose().z();
    }

    float squaredDistanceTo(Position other) {
        float dx = x() - other.x();
        float dy = y() - other.y();
        float dz = z() - other.z();
        return dx * dx + dy * dy + dz * dz;
    }

    Smoother smoother() {
        if (smoother == null) {
            smoother = new Smoother(this);
        }
        return smoother;
    }

    public Pose drawn(String method) {
        context.requireTickingThread(method);
        context.lastDrawSeconds = seconds();
        if (!context.draws) {
            return worldPose();
        } else if (attachment == null) {
            return smoother().drawn();
        }
        Pose before = attachment.lastDrawn;
        Pose drawn = inWorld(each -> each.smoother().drawn());
        attachment.lastDrawn = parent() == null ? null : drawn;
        return before != null && parent() == null && smoother().continues()
                ? smoother().easeFrom(before)
                : drawn;
    }

    public Pose worldPose() {
        return parent() == null ? pose() : inWorld(Movement::pose);
    }

    /** Chains one kind of relative pose from this actor up to its root. */
    private Pose inWorld(Function<Movement, Pose> relative) {
        Pose pose = relative.apply(this);
        ActorCore above = parent();
        for (int depth = 0; above != null && depth < Attachment.MOST_DEPTH; depth++, above = above.movement.parent()) {
            pose = Frames.toWorld(relative.apply(above.movement), pose);
        }
        return pose;
    }

    /** {@return where the player who made the running call, or else any client, drew the actor at a time of the game's} */
    public Pose poseAt(double seconds, String method) {
        core.requireLive(method);
        RunningCall call = context.calls.current();
        if (Double.isNaN(seconds)) {
            throw new IllegalArgumentException(method + " on " + core + " needs a time, but got NaN.");
        } else if (context.isClient || (call != null && call.isFromHost && seconds == call.viewTime)) {
            return inWorld(each -> each.smoother().drawnIn(context.drawnSeconds()));
        } else if (history == null && parent() == null) {
            context.faults.report(
                    core.type.simpleName() + "." + method,
                    Faults.Kind.NO_HISTORY,
                    "It gave the present, because the actor keeps no history. Call setNetKeepHistory(true).");
        }
        double now = context.clock.gameNanos() / 1e9;
        return seconds >= now
                ? worldPose()
                : pastPose(seconds, now, call != null && seconds == call.viewTime ? call.unseenTicks : 0, 0);
    }

    private Pose pastPose(double seconds, double now, long unseenTicks, int depth) {
        long intervalNanos = replicated ? core.settings.intervalNanos() : 0;
        History.Moment<Movement> then = history == null
                ? new History.Moment<>(pose(), 0, parentsMovement())
                : history.asDrawn(
                        seconds,
                        now,
                        intervalNanos == 0 ? 0 : Motion.asTold(intervalNanos),
                        replicated && core.type.layout.predicts(),
                        unseenTicks);
        return then.parent() == null || depth == Attachment.MOST_DEPTH
                ? then.pose()
                : Frames.toWorld(then.parent().pastPose(seconds, now, unseenTicks, depth + 1), then.pose());
    }

    /** A child's past needs its parent's. */
    public void keepHistory(boolean on) {
        if (!on || context.isClient) {
            history = null;
            return;
        }
        for (Movement each = this; each != null; each = each.parentsMovement()) {
            each.history = each.history == null ? new History<>(context.timeline) : each.history;
            each.remember();
        }
    }

    private void remember() {
        if (history != null) {
            history.note(x, y, z, pitch, yaw, roll, stretch(), parentsMovement());
        }
    }

    public Attachment attachment() {
        attachment = attachment == null ? new Attachment(core) : attachment;
        hasHadKin = true;
        return attachment;
    }

    public @Nullable ActorCore parent() {
        return attachment == null ? null : attachment.parent();
    }

    private @Nullable Movement parentsMovement() {
        ActorCore parent = parent();
        return parent == null ? null : parent.movement;
    }

    Collection<ActorCore> children() {
        return attachment == null ? List.of() : attachment.children;
    }

    /** It has another parent or none, and keeps its place in the world. Clients must hear of that, so its movement replicates. */
    void reparented(Pose place) {
        replicated |= !core.isReplica;
        core.ownership.settingsChanged();
        core.flush();
        keepHistory(history != null);
        moveTo(relativeOf(place));
    }

    private Pose relativeOf(Pose world) {
        ActorCore parent = parent();
        return parent == null ? world : Frames.toRelative(parent.movement.worldPose(), world);
    }

    void end() {
        if (attachment != null) {
            attachment.end();
        }
    }

    /** See {@link BuiltIn#stretch}. */
    long stretch() {
        return BuiltIn.stretch(teleports, attachment == null ? 0 : attachment.parentId());
    }

    void setStretch(long stretch) {
        teleports = (int) stretch;
        if (attachment != null || BuiltIn.parentOf(stretch) != 0) {
            attachment().mirror(BuiltIn.parentOf(stretch));
        }
    }

    @Override
    public Pose pose() {
        return new Pose(x, y, z, pitch, yaw, roll);
    }

    @Override
    public int teleports() {
        return Long.hashCode(stretch());
    }

    @Override
    public double seconds() {
        return context.clock.networkNanos() / 1e9;
    }

    @Override
    public boolean isMovedFromAfar() {
        return !core.isReplica && core.ownership.client() != null;
    }

    public void setLocation(float x, float y, float z, boolean teleport) {
        change(teleport ? "teleportTo" : "setLocation", x, y, z);
        teleports += teleport ? 1 : 0;
        if (parent() == null) {
            place(x, y, z);
        } else {
            Pose relative = relativeOf(new Pose(x, y, z, 0, 0, 0));
            place((float) relative.x(), (float) relative.y(), (float) relative.z());
        }
    }

    public void setRotation(float pitch, float yaw, float roll) {
        change("setRotation", pitch, yaw, roll);
        if (parent() == null) {
            turn(pitch, yaw, roll);
        } else {
            Pose relative = relativeOf(new Pose(0, 0, 0, pitch, yaw, roll));
            turn((float) relative.pitch(), (float) relative.yaw(), (float) relative.roll());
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

    void moveTo(Pose relative) {
        turn((float) relative.pitch(), (float) relative.yaw(), (float) relative.roll());
        place((float) relative.x(), (float) relative.y(), (float) relative.z());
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
        moveChildren();
    }

    private void moved() {
        if (hasHadKin) {
            core.ownership.moved();
            moveChildren();
        } else {
            anchorMoved(this);
        }
    }

    private void moveChildren() {
        if (attachment != null) {
            attachment.children.forEach(child -> child.movement.moved());
        }
    }

    /** The place that its distance is measured from has moved. */
    void anchorMoved(Movement anchor) {
        if (replicator != null) {
            replicator.relevancy.moved(slot, anchor.x(), anchor.y(), anchor.z());
        }
    }

    private void change(String method, float first, float second, float third) {
        context.requireTickingThread(method);
        if (!Float.isFinite(first) || !Float.isFinite(second) || !Float.isFinite(third)) {
            throw new IllegalArgumentException(method + " on " + core + " needs finite numbers, but got " + first + ", "
                    + second + ", " + third + ".");
        } else if (replicated && replicator != null) {
            replicator.actors.transformChanged(slot);
        }
    }

    /** The parts are x, y, z, pitch, yaw and roll. */
    float part(int index) {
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
