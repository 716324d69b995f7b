package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.List;

/** The kinds of record in a frame. The order is part of the wire format. */
public enum FrameRecord {
    END,
    /** A channel, an actor id, a class number with its signature if it is new, and the first update. */
    OPEN,
    /** A channel and an update. */
    UPDATE,
    /** A reliable call. */
    CALL,
    /** A serial number and an unreliable call. */
    UNRELIABLE_CALL,
    /** The id of an actor that is no longer relevant. */
    CLOSE,
    /** The id of an actor that was destroyed. */
    DESTROY,
    /** Every placed actor that was relevant at the join has been opened, so the rest may begin play as built. */
    PLACED_SYNCED;

    private static final int BITS = 3;
    private static final List<FrameRecord> ALL = List.of(values());

    public static FrameRecord read(BitReader in) {
        return ALL.get((int) in.readBits(BITS));
    }

    @SuppressWarnings("EnumOrdinal")
    public void write(BitWriter out) {
        out.writeBits(ordinal(), BITS);
    }
}
