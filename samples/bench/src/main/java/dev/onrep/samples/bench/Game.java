package dev.onrep.samples.bench;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The rules of every workload, on plain arrays, so that each contender plays exactly the same game. */
final class Game {
    /** Takes the game's writes into a contender's own objects. */
    interface Writes {
        void moved(int unit, float x, float z, float yaw);

        void hurt(int unit, int health);
    }

    enum Stance {
        STANDING,
        CROUCHING,
        PRONE,
        RUNNING
    }

    static final float TICK_SECONDS = 1f / 30;

    final Workload workload;
    final float[] x;
    final float[] y;
    final float[] z;
    final float[] yaw;
    final int[] health;

    private final SplittableRandom random = new SplittableRandom(1);
    private int tick;

    Game(Workload workload) {
        this.workload = workload;
        x = uniform(workload.mapSize());
        y = uniform(10);
        z = uniform(workload.mapSize());
        yaw = uniform(360);
        health = random.ints(workload.units(), 0, 101).toArray();
    }

    void step(Writes writes) {
        tick++;
        for (int i = Math.floorMod(-(tick / 30), 5); i < workload.active(); i += 5) {
            yaw[i] = (yaw[i] + random.nextFloat(-5, 5) + 360) % 360;
            double angle = Math.toRadians(yaw[i]);
            x[i] = onMap(x[i] + 0.2 * Math.cos(angle));
            z[i] = onMap(z[i] + 0.2 * Math.sin(angle));
            writes.moved(i, x[i], z[i], yaw[i]);
        }
        for (int i = Math.floorMod(-tick, 50); i < workload.active(); i += 50) {
            health[i] = (health[i] + 94) % 101;
            writes.hurt(i, health[i]);
        }
    }

    boolean sees(int client, int unit) {
        int eye = workload.followedBy(client);
        float dx = x[unit] - x[eye];
        float dz = z[unit] - z[eye];
        return dx * dx + dz * dz <= workload.range() * workload.range();
    }

    /** Throws unless a client's copy of a unit, or its lack of one, is right to within the quantization. */
    void check(int client, int unit, @Nullable PlainUnit copy, boolean wanted) {
        boolean right = copy == null
                ? !wanted
                : wanted
                        && Math.abs(copy.x - x[unit]) < 0.0053f
                        && Math.abs(copy.y - y[unit]) < 0.0053f
                        && Math.abs(copy.z - z[unit]) < 0.0053f
                        && Math.abs(copy.yaw - yaw[unit]) < 0.18f
                        && copy.health == health[unit]
                        && copy.sharesConstantsWith(PlainUnit.of(this, unit));
        if (!right) {
            throw new IllegalStateException(
                    "Client " + client + " is wrong about unit " + unit + " of " + workload.name() + ".");
        }
    }

    private float onMap(double coordinate) {
        return (float) Math.max(0, Math.min(workload.mapSize(), coordinate));
    }

    private float[] uniform(float bound) {
        float[] values = new float[workload.units()];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextFloat(bound);
        }
        return values;
    }
}
