package dev.onrep.quic;

import java.nio.ByteBuffer;
import java.util.OptionalLong;

/** What one UDP datagram holds, unchecked, and the little that can be read of it without keys (RFC 8999). */
@SuppressWarnings("ArrayRecordComponent") // Packets are never compared.
record Packet(UdpPath path, byte[] bytes) {
    /** The length of the connection ids that both ends choose. */
    static final int ID_BYTES = Long.BYTES;

    /** Every QUIC path carries this much, and a client's first packets are padded to it. */
    static final int FULL_BYTES = 1200;

    private static final int LONG_HEADER = 0x80;
    private static final int TYPE = 0x30;
    private static final int ID_LENGTH_OFFSET = 1 + Integer.BYTES;

    boolean isOfHandshake() {
        return (bytes[0] & LONG_HEADER) != 0;
    }

    /** {@return whether it is of the one type that can start a connection} */
    boolean isInitial() {
        return (bytes[0] & (LONG_HEADER | TYPE)) == LONG_HEADER;
    }

    /** {@return the id of the connection that it is meant for, if that has the length of ours} */
    OptionalLong connectionId() {
        int offset = isOfHandshake() ? ID_LENGTH_OFFSET + 1 : 1;
        return bytes.length < offset + ID_BYTES || (isOfHandshake() && bytes[ID_LENGTH_OFFSET] != ID_BYTES)
                ? OptionalLong.empty()
                : OptionalLong.of(ByteBuffer.wrap(bytes).getLong(offset));
    }
}
