package dev.onrep.internal.prediction;

import dev.onrep.wire.BitWriter;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * What prediction needs of the connection to the server. A world without a server passes functions that do nothing.
 *
 * @param sender sends a message reliably
 */
public record Uplink(Consumer<BitWriter> sender, LongSupplier roundTripNanos, Runnable countCorrection) {
    double roundTripSeconds() {
        return roundTripNanos.getAsLong() / 1e9;
    }
}
