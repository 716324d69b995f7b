package dev.onrep.internal.client;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.Connection;
import dev.onrep.transport.ClientTransport;
import dev.onrep.wire.BitReader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The client's seam of reconnecting: what it knows of its seat, and when it reaches for that over a new transport. */
public interface Comeback {
    interface Maker {
        Comeback make(ClientTransport first, @Nullable Supplier<? extends ClientTransport> others, Faults faults);
    }

    /** {@return the client's transport, which may replace itself} */
    ClientTransport transport();

    default void begin(Connection connection, long timeoutNanos, long nowNanos) {}

    default void readSeat(BitReader in) {}

    /** The server has named a level. */
    default void admitted(Connection connection) {}

    default void watch(Connection connection, long nowNanos) {}

    default boolean isReconnecting() {
        return false;
    }

    /** Any thread may ask. */
    default @Nullable Secret rejoinToken() {
        return null;
    }
}
