package dev.onrep.quic;

import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;

/** What a server speaks inside its QUIC connections. Several I/O threads may call it at once. */
interface ServerProtocol {
    /** Gives a codec its TLS, and whatever else the protocol needs. */
    void configure(QuicServerCodecBuilder codec);

    /** Adds the handlers that make a new connection a plain pipe of datagrams, which is active once it can carry them. */
    default void install(QuicChannel connection) {}
}
