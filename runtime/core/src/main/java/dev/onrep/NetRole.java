package dev.onrep;

/**
 * What one copy of an actor is. Test {@link Actor#getLocalRole} where the player's own pawn must act unlike those of others.
 */
public enum NetRole {
    /** There is no such copy. */
    NONE,
    /** A client's copy, which follows the server's. */
    SIMULATED_PROXY,
    /** A client's copy of its own controller or possessed pawn. */
    AUTONOMOUS_PROXY,
    /** The copy that decides. */
    AUTHORITY
}
