package dev.onrep.samples.arena.rules;

import dev.onrep.ActorComponent;
import dev.onrep.PlayerController;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;

/** A fighter's gun. It steps inside the fighter's predicted call, and rolls back with the fighter. */
@NetClass
public class Weapon extends ActorComponent {
    public static final int FULL_AMMO = 24;

    private static final int RELOAD_STEPS = 7;
    private static final int SCROUNGE_STEPS = 30;

    /** The owner predicts it and the others receive it, so its callback gives everyone one flash for each shot. */
    @ReplicatedUsing(value = "onRepShots", onServer = true)
    int shots;

    /** The other team is never sent it. */
    @Replicated(visibleIf = "isAlly")
    int ammo = FULL_AMMO / 2;

    @Replicated(condition = Condition.OWNER_ONLY)
    int reload;

    private float sinceShot = 9;

    /** {@return whether a player is on this weapon's team} A host holds all ammunition, so its display must ask too. */
    public boolean isAlly(PlayerController viewer) {
        Score score = viewer.getPlayerState(Score.class);
        return score != null && score.team == fighter().team;
    }

    void step(boolean fire) {
        reload = Math.max(0, reload - 1);
        if (reload == 0 && ammo == 0) {
            ammo = 1;
            reload = SCROUNGE_STEPS;
        } else if (reload == 0 && fire) {
            ammo--;
            shots++;
            reload = RELOAD_STEPS;
            getWorld().spawnPredicted(Bolt.class, bolt -> bolt.leave(fighter()));
        }
    }

    @Override
    protected void tick(float seconds) {
        sinceShot += seconds;
    }

    void onRepShots() {
        sinceShot = 0;
    }

    public int ammo() {
        return ammo;
    }

    public float secondsSinceShot() {
        return sinceShot;
    }

    private Fighter fighter() {
        return (Fighter) getOwner();
    }
}
