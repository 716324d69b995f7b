package dev.onrep.internal.measure;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.link.Connection;
import org.jspecify.annotations.Nullable;

/** The seam of the profiler and the Flight Recorder: what measures one world. */
public interface Instruments {
    /** The {@code world} labels each event. */
    interface Maker {
        Instruments make(Object world, boolean profiling);
    }

    default boolean isProfiling() {
        return false;
    }

    /** {@return a meter for a new connection, if the world is profiling} */
    default @Nullable Meter meter(Connection connection) {
        return null;
    }

    /** The meter's connection will send no more. */
    default void retire(@Nullable Meter meter) {}

    /** Ends the tick's present phase, and begins another unless that is null. */
    default void phase(@Nullable String name) {}

    default void connection(Object peer, String state, Connection connection) {}

    /** {@return whether it is time to report each open connection} */
    default boolean isSampleDue(long nowNanos) {
        return false;
    }

    /** Books what has been sent so far, and ends the present phase. */
    default void endTick(long nowNanos) {}

    default Profile profile() {
        throw Features.missing(Instruments.class);
    }
}
