package dev.onrep.transport;

/**
 * A transport that reports one {@link Peer}, the server, or else why it could not connect. A game gets one from the
 * QUIC or WebSocket module, or from the test kit, and gives it to the world that is to join a server.
 */
public interface ClientTransport extends Transport {}
