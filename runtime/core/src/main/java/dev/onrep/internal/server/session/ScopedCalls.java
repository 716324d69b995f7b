package dev.onrep.internal.server.session;

import dev.onrep.spi.Rpc;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import java.util.function.BooleanSupplier;

/** The server's seam of predicted and rewinding calls: it gives those of one client their times, and answers for their spawns. */
public interface ScopedCalls {
    /** {@return what the call does} */
    boolean run(Rpc rpc, Bits arguments, BooleanSupplier call);

    /** Reads what the client says of its next call. */
    default void readNotes(BitReader in) {}

    /** A call from the stream has run, or has been dropped. */
    default void taken() {}
}
