package dev.onrep;

/**
 * Whether the server looks for changes in an actor. Give it to {@link Actor#setNetDormancy} to save that work for an actor
 * that seldom changes.
 */
public enum NetDormancy {
    /** It looks at the actor's update frequency. */
    AWAKE,
    /** It looks only in a tick with {@link Actor#flushNetDormancy}. Clients keep the actor. */
    DORMANT_ALL,
    /** Like {@link #DORMANT_ALL}, and a placed actor costs no traffic at all until its first flush. */
    INITIAL
}
