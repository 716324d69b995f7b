package dev.onrep;

import dev.onrep.internal.motion.Body;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.server.Position;
import org.jspecify.annotations.Nullable;

/** An actor's transform. */
final class Movement implements Position, Body {
    static final int PITCH = 3;
    static final int PARTS = 6;

    boolean replicated;
    int teleports;

    private final ActorCore core;
    private @Nullable Smoother smoother;
    private float x;
    private float y;
    private float z;
    private float pitch;
    private float yaw;
    private float roll;

    Movement(ActorCore core) {
        this.core = core;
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
        float dx = x() - other.x();
        float dy = y() - other.y();
        float dz = z() - other.z();
        return dx * dx + dy * dy + dz * dz;
    }

    Vec3 location() {
        return new Vec3(x(), y(), z());
    }

    Rotator rotation() {
        return new Rotator(pitch, yaw, roll);
    }

    Smoother smoother() {
        if (smoother == null) {
            smoother = new Smoother(this);
        }
        return smoother;
    }

    Vec3 smoothedLocation() {
        Pose pose = drawn("getSmoothedLocation");
        return new Vec3((float) pose.x(), (float) pose.y(), (float) pose.z());
    }

    Rotator smoothedRotation() {
        Pose pose = drawn("getSmoothedRotation");
        return new Rotator((float) pose.pitch(), (float) pose.yaw(), (float) pose.roll());
    }

    private Pose drawn(String method) {
        core.world.lifecycle.requireTickingThread(method);
        return core.world.netMode == NetMode.DEDICATED_SERVER
                ? pose()
                : smoother().drawn();
    }

    @Override
    public Pose pose() {
        return new Pose(x(), y(), z(), pitch, yaw, roll);
    }

    @Override
    public int teleports() {
        return teleports;
    }

    @Override
    public double seconds() {
        return core.world.nowNanos / 1e9;
    }

    @Override
    public boolean isMovedFromAfar() {
        return !core.isReplica && core.owningClient() != null;
    }

    void setLocation(float x, float y, float z) {
        this.x = x;
        this.y = y;
        this.z = z;
    }

    void setRotation(float pitch, float yaw, float roll) {
        this.pitch = pitch;
        this.yaw = yaw;
        this.roll = roll;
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
