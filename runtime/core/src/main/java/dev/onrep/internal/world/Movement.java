package dev.onrep.internal.world;

import dev.onrep.internal.motion.Body;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.send.Replicator;
import org.jspecify.annotations.Nullable;

/** An actor's transform. It tells the server of each move itself, so that a move touches little memory. */
public final class Movement implements Position, Body {
    static final int PITCH = 3;
    static final int PARTS = 6;

    int teleports;

    /** Until the actor owns another or is owned, a move need not look at its ownership. */
    boolean hasHadKin;

    private final ActorCore core;
    private final WorldContext context;
    private @Nullable Replicator replicator;
    private int slot;
    private boolean replicated;
    private @Nullable Smoother smoother;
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
        return x;
    }

    @Override
    public float y() {
        return y;
    }

    @Override
    public float z() {
        return z;
    }

    float squaredDistanceTo(Position other) {
        float dx = x - other.x();
        float dy = y - other.y();
        float dz = z - other.z();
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
        return context.draws ? smoother().drawn() : pose();
    }

    @Override
    public Pose pose() {
        return new Pose(x, y, z, pitch, yaw, roll);
    }

    @Override
    public int teleports() {
        return teleports;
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
        this.x = x;
        this.y = y;
        this.z = z;
        teleports += teleport ? 1 : 0;
        if (hasHadKin) {
            core.ownership.moved();
        } else {
            anchorMoved(this);
        }
    }

    public void setRotation(float pitch, float yaw, float roll) {
        change("setRotation", pitch, yaw, roll);
        this.pitch = pitch;
        this.yaw = yaw;
        this.roll = roll;
    }

    /** The place that its distance is measured from has moved. */
    void anchorMoved(Movement anchor) {
        if (replicator != null) {
            replicator.relevancy.moved(slot, anchor.x, anchor.y, anchor.z);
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
