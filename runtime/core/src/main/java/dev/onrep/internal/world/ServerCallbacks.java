package dev.onrep.internal.world;

/** The seam of {@code onServer} callbacks. */
public interface ServerCallbacks {
    interface Maker {
        ServerCallbacks make(WorldContext context);
    }

    /** Takes the present values of an actor or a component as those that have been reported. */
    default void watch(NetCore core) {}

    /** Has a dormant actor compared at the end of this tick. */
    default void wake(ActorCore core) {}

    default void forget(NetCore core) {}

    default void run() {}
}
