package dev.onrep.wire;

import org.jspecify.annotations.Nullable;

/**
 * Turns actors into ids and back, on behalf of one world. The runtime gives one to each encoder and decoder. Neither
 * generated code nor games use it.
 */
public interface References {
    /** The id of a component that was built with its actor is the actor's, with its number from 1 above so many bits. */
    int ACTOR_BITS = 48;

    /** {@return the id that names an actor for life, or 0 for one that this world cannot name} */
    long idOf(Object actor);

    /** {@return the actor with an id, or null while it is not held} */
    @Nullable
    Object resolve(long id);
}
