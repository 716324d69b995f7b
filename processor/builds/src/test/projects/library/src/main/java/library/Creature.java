package library;

import dev.onrep.Actor;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;

/** A parent in another package. Its fields are out of alphabetical order, which a compiler may impose on a class file. */
@NetClass
public abstract class Creature extends Actor implements Exhibit {
    @Replicated protected Mood mood = Mood.CALM;
    @ReplicatedUsing("onRepHealth") private int health = 100;
    private int healthBefore;

    protected Creature() {}

    protected final void hurt(int damage) {
        health -= damage;
        mood = Mood.ANGRY;
    }

    private void onRepHealth(int previous) {
        healthBefore = previous;
    }

    @Override
    public String show() {
        return "health " + healthBefore + "->" + health + " " + mood;
    }
}
