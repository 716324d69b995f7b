package dev.onrep;

/** Why an actor ends play. Test it in {@code endPlay}, for example to show an explosion only for one that was destroyed. */
public enum EndPlayReason {
    /** Its authority destroyed it. */
    DESTROYED,
    /** The world is travelling to another level. */
    LEVEL_TRANSITION,
    /** It lives on, but is no longer relevant to this client. */
    REMOVED_FROM_WORLD,
    /** The world is closing. */
    QUIT
}
