package dev.onrep.quic;

import java.nio.ByteBuffer;
import java.security.SecureRandom;

/**
 * Asks a client to return a random number from its new address, as RFC 9000 does in section 8.2, so that nobody can turn a
 * server's stream on a stranger.
 *
 * <p>Question and answer are a byte that says which, the connection id and the number. That is shorter than any QUIC packet.
 */
record PathCheck(UdpPath path, long connectionId, long number) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final byte QUESTION = 1;
    private static final byte ANSWER = 2;
    private static final int BYTES = 1 + Packet.ID_BYTES + Long.BYTES;

    static PathCheck of(Packet moved) {
        return new PathCheck(moved.path(), moved.connectionId().orElseThrow(), RANDOM.nextLong());
    }

    static boolean isQuestion(Packet packet) {
        return packet.bytes().length == BYTES && packet.bytes()[0] == QUESTION;
    }

    static ByteBuffer answerTo(Packet question) {
        return ByteBuffer.wrap(question.bytes().clone()).put(0, ANSWER);
    }

    void send() {
        path.send(encode(QUESTION));
    }

    boolean isPassedBy(Packet packet) {
        return packet.path().equals(path) && ByteBuffer.wrap(packet.bytes()).equals(encode(ANSWER));
    }

    private ByteBuffer encode(byte kind) {
        return ByteBuffer.allocate(BYTES)
                .put(kind)
                .putLong(connectionId)
                .putLong(number)
                .flip();
    }
}
