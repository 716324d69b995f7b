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

    /** x, y, z, pitch, yaw and roll. */
    final float[] parts = new float[PARTS];

    boolean replicated;
    int teleports;

    private final ActorCore core;
    private @Nullable Smoother smoother;

    Movement(ActorCore core) {
        this.core = core;
    }

    @Override
    public float x() {
        return parts[0];
    }

    @Override
    public float y() {
        return parts[1];
    }

    @Override
    public float z() {
        return parts[2];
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
        return new Rotator(parts[PITCH], parts[PITCH + 1], parts[PITCH + 2]);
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
        return new Pose(x(), y(), z(), parts[PITCH], parts[PITCH + 1], parts[PITCH + 2]);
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
        set("setLocation", 0, x, y, z);
    }

    void teleportTo(float x, float y, float z) {
        set("teleportTo", 0, x, y, z);
        teleports++;
    }

    void setRotation(float pitch, float yaw, float roll) {
        set("setRotation", PITCH, pitch, yaw, roll);
    }

    private void set(String method, int from, float first, float second, float third) {
        core.world.lifecycle.requireTickingThread(method);
        if (!Float.isFinite(first) || !Float.isFinite(second) || !Float.isFinite(third)) {
            throw new IllegalArgumentException(method + " on " + core + " needs finite numbers, but got " + first + ", "
                    + second + ", " + third + ".");
        }
        parts[from] = first;
        parts[from + 1] = second;
        parts[from + 2] = third;
        core.ownership.moved();
    }
}
