package dev.onrep.internal.server.channel;

import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.world.MoveLog;

/**
 * How much each actor matters to one client when the budget is too small for all. That is the game's priority for it, lowered by
 * distance. Distance never takes off half, so twice the priority always goes first.
 */
public final class Priorities {
    /** The distance that takes off a third, unless half the cull distance is less. */
    private static final float USUAL_RANGE = 100;

    private final MoveLog places;
    private float x;
    private float y;
    private float z;

    Priorities(MoveLog places) {
        this.places = places;
    }

    public void viewFrom(float viewX, float viewY, float viewZ) {
        x = viewX;
        y = viewY;
        z = viewZ;
    }

    public float of(TrackedActor actor) {
        float ax = places.place(actor.slot, 0);
        float ay = places.place(actor.slot, 1);
        float az = places.place(actor.slot, 2);
        // An actor that needs no place, such as the game state, is left at the origin.
        if (actor.isPlaceless() && ax == 0 && ay == 0 && az == 0) {
            return actor.priority();
        }
        double distance =
                Math.sqrt((double) (ax - x) * (ax - x) + (double) (ay - y) * (ay - y) + (double) (az - z) * (az - z));
        double range = Math.min(actor.cullDistance() / 2, USUAL_RANGE);
        return (float) (actor.priority() / (2 - range / (distance + range)));
    }
}
