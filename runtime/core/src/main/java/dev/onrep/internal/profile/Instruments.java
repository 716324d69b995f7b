package dev.onrep.internal.profile;

import dev.onrep.internal.link.Connection;
import org.jspecify.annotations.Nullable;

/**
 * What measures a world.
 *
 * @param traffic null unless the world is profiling
 */
public record Instruments(@Nullable Traffic traffic, Recorder recorder) {
    /** {@return a meter for a new connection, if the world is profiling} */
    public @Nullable Meter meter(Connection connection) {
        return traffic == null ? null : traffic.open(connection);
    }

    /** Books what has been sent so far. */
    public void settle(long nowNanos) {
        if (traffic != null) {
            traffic.settle(nowNanos);
        }
    }

    /** Books what the tick has sent, and ends its last phase. */
    public void endTick(long nowNanos) {
        settle(nowNanos);
        recorder.phase(null);
    }

    /** The meter's connection will send no more. */
    public void retire(@Nullable Meter meter) {
        if (traffic != null && meter != null) {
            traffic.close(meter);
        }
    }
}
