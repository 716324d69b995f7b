package dev.onrep.annotations;

/**
 * Says which clients receive a replicated field. A client that may not see a field keeps its last value. Use a
 * condition to keep a field from some players, such as a hand of cards that only its owner may see.
 */
public enum Condition {
    /** Every client that holds the actor. */
    NONE,
    /** Only with the state that a client gets when the actor arrives. */
    INITIAL_ONLY,
    /** Only the client that owns the actor. */
    OWNER_ONLY,
    /** Every client but the one that owns the actor. */
    SKIP_OWNER,
    /** Only clients on which the actor is a simulated proxy. */
    SIMULATED_ONLY,
    /** Only the client on which the actor is an autonomous proxy. */
    AUTONOMOUS_ONLY,
    /** Every client when the actor arrives, and after that only its owner. */
    INITIAL_OR_OWNER,
    /** Every client, unless the actor's {@code preReplication} has switched the field off. */
    CUSTOM
}
