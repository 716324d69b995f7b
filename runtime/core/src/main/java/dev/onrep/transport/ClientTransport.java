package dev.onrep.transport;

/** A transport that reports one {@link Peer}, the server, or else why it could not connect. */
public interface ClientTransport extends Transport {}
