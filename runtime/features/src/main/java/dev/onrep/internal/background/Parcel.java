package dev.onrep.internal.background;

import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A letter to send: a few bits, and then many that other connections may share.
 *
 * @param isMarked whether the receiver is to wait for a mark in the other stream
 */
record Parcel(
        BitWriter head,
        Bits body,
        boolean isMarked,
        BooleanSupplier withdrawal,
        @Nullable Meter meter,
        ClassLayout layout,
        RemoteMethod method) {
    /** Whether to send no more of it. It is asked before each chunk, until it says so. */
    boolean withdraws() {
        return withdrawal.getAsBoolean();
    }

    /** So many more of its bits have left. */
    void sent(int bits, boolean last) {
        if (meter != null) {
            meter.packets().call(layout, method.index(), bits, last);
        }
    }
}
