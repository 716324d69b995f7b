package dev.onrep.samples.fountain;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;

/** Stands in for a keyboard: tosses a coin now and then, and quits when the time is up. */
final class Autoplayer implements WorldListener {
    private static final float SECONDS_BETWEEN_TOSSES = 2;
    private static final float SECONDS_TO_FIRST_TOSS = 0.5f;

    private final int seconds;

    /** Plays for so many seconds, or with 0 until the world closes. */
    Autoplayer(int seconds) {
        this.seconds = seconds;
    }

    @Override
    public void actorBeganPlay(Actor actor) {
        if (actor instanceof Fountain) {
            NetWorld world = actor.getWorld();
            actor.setTimer(SECONDS_BETWEEN_TOSSES, true, SECONDS_TO_FIRST_TOSS, () -> toss(world));
            if (seconds > 0) {
                actor.setTimer(seconds, world::close);
            }
        }
    }

    private static void toss(NetWorld world) {
        Visitor visitor = world.getLocalPlayerController(Visitor.class);
        if (visitor != null) {
            visitor.serverToss(1);
        }
    }
}
