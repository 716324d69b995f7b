package dev.onrep.transport;

/** A transport that reports one {@link Peer} for each client that connects. */
public interface ServerTransport extends Transport {}
