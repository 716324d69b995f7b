package dev.onrep.transport;

/**
 * Takes a transport's events during {@link Transport#poll}. The runtime implements it, and a game calls it only from
 * its own {@link Transport}.
 */
public interface TransportListener {
    /** A connection is ready. Comes before any other event for that peer. */
    void connected(Peer peer);

    /** A datagram arrived in the first {@code length} bytes. The transport may reuse the array afterwards. */
    void received(Peer peer, byte[] datagram, int length);

    /** A connection ended, for the cause given in plain words. Optional after {@link Peer#close}. */
    void disconnected(Peer peer, String cause);

    /** A client transport has given up connecting. The message names the server and the cause. */
    void connectFailed(ConnectFailure failure, String message);
}
