package dev.onrep.transport;

import java.util.List;

/**
 * A transport that reports one {@link Peer} for each client that connects. A game gets one from the QUIC or WebSocket
 * module, or from the test kit, and gives it to the world that is to host.
 */
public interface ServerTransport extends Transport {
    /**
     * {@return one transport for the clients of several, such as QUIC and WebSocket} Closing it closes them all.
     *
     * @throws IllegalArgumentException if there is none, or one is given twice
     */
    static ServerTransport combine(ServerTransport... transports) {
        return new CombinedTransport(List.of(transports));
    }
}
