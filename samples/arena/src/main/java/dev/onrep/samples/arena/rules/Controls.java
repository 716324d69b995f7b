package dev.onrep.samples.arena.rules;

/** The local player's hands. A world with a player needs it as a service. */
public interface Controls {
    Intent next(Fighter own);

    /** {@return whether to fire the laser after this step} */
    default boolean wantsLaser() {
        return false;
    }
}
