package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.List;

/** The kinds of message in the reliable streams. The order is part of the wire format. */
public enum Message {
    /** From the client: its options. */
    LOGIN,
    /** From the server: a tick, the client's number and a {@link LevelOffer}. */
    LOAD_LEVEL,
    /** From the client: the first placed id of the offer that it has loaded. */
    LEVEL_LOADED,
    /** From the server: a tick, and that tick's {@link FrameRecord}s. */
    FRAME,
    /** From the client: a reliable call. */
    CALL,
    /** From the client: a serial number and an unreliable call that does not fit a packet. */
    LARGE_CALL,
    /** From the server: a {@link GameTime}. */
    GAME_TIME,
    /** From the server: a class, a method, how many calls of it were dropped, and the limit on all calls if that was why. */
    OVER_RATE;

    private static final int BITS = 3;
    private static final List<Message> ALL = List.of(values());

    public static Message read(BitReader in) {
        return ALL.get((int) in.readBits(BITS));
    }

    /** {@return a new message of this kind} */
    @SuppressWarnings("EnumOrdinal")
    public BitWriter begin() {
        BitWriter out = new BitWriter();
        out.writeBits(ordinal(), BITS);
        return out;
    }
}
