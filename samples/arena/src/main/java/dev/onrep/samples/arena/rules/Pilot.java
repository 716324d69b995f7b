package dev.onrep.samples.arena.rules;

import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;

/** Turns frames of any length into the fixed steps that prediction needs. */
@NetClass
class Pilot extends PlayerController {
    private static final float LONGEST_FRAME = 0.25f;

    private float owed;

    @Override
    protected void tick(float seconds) {
        // Steps that were taken blind would all be played out at once on the return.
        if (isLocalController() && !getWorld().isReconnecting()) {
            for (owed += Math.min(seconds, LONGEST_FRAME); owed >= Fighter.STEP; owed -= Fighter.STEP) {
                Fighter own = getPawn(Fighter.class);
                if (own != null) {
                    Controls controls = getWorld().getService(Controls.class);
                    own.serverStep(controls.next(own));
                    if (controls.wantsLaser() && own.laser.charge() == 1) {
                        own.laser.serverFire();
                    }
                }
            }
        }
    }
}
