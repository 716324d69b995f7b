package dev.onrep.transport;

/**
 * The other end of one connection. The same instance stands for it in every event. A game implements it only as a part
 * of its own {@link Transport}.
 */
public interface Peer {
    /** {@return the peer's host without a port, such as {@code 203.0.113.7}} */
    String address();

    /**
     * Sends the first {@code length} bytes as one datagram. The caller reuses the array, so a transport that writes later
     * copies them. Does nothing once the peer is closed.
     */
    void send(byte[] datagram, int length);

    /** Ends the connection, after the datagrams already sent. Idempotent. */
    void close();
}
