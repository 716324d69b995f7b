package dev.onrep.testkit;

import dev.onrep.Pawn;
import dev.onrep.Vec3;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;

/** Runs round a circle, by predicted steps or else in the server's tick. */
@NetClass
abstract class Runner extends Pawn {
    static final double RADIUS = 3;
    static final double SPEED = 6;

    @Replicated(condition = Condition.OWNER_ONLY)
    double seconds;

    boolean runs;

    @Override
    protected void tick(float elapsed) {
        if (runs) {
            advance(elapsed);
        }
    }

    @Server(predicted = true)
    abstract void step();

    void step_Implementation() {
        advance(1.0 / 30);
    }

    @Server(predicted = true)
    abstract void turn();

    void turn_Implementation() {
        setRotation(0, 10, 0);
    }

    /** Makes a step in every so many frames. */
    Runnable stepEvery(int frames) {
        int[] frame = {0};
        return () -> {
            if (frame[0]++ % frames == 0) {
                step();
            }
        };
    }

    static Vec3 pathAt(double seconds) {
        double angle = seconds * SPEED / RADIUS;
        return new Vec3((float) (RADIUS * Math.sin(angle)), (float) (RADIUS * (1 - Math.cos(angle))), 0);
    }

    void advance(double elapsed) {
        seconds += elapsed;
        setLocation(pathAt(seconds).x(), pathAt(seconds).y(), 0);
    }
}
