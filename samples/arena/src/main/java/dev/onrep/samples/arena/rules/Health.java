package dev.onrep.samples.arena.rules;

import dev.onrep.ActorComponent;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.ReplicatedUsing;

/** How much more its actor can take. Everyone sees it. */
@NetClass
public class Health extends ActorComponent {
    public static final int FULL = 100;

    @ReplicatedUsing(value = "onRepPoints", onServer = true)
    int points = FULL;

    private float sinceHit = 9;

    /** Returns whether any is left. */
    boolean survives(int damage) {
        points = Math.max(0, points - damage);
        return points > 0;
    }

    @Override
    protected void tick(float seconds) {
        sinceHit += seconds;
    }

    void onRepPoints(int previous) {
        sinceHit = points < previous ? 0 : sinceHit;
    }

    public int points() {
        return points;
    }

    public float secondsSinceHit() {
        return sinceHit;
    }
}
