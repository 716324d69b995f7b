package dev.onrep.quic;

import io.netty.buffer.ByteBufAllocator;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslEngine;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLEngine;

/** Where a client finds its server, and how it tells that server from an impostor. */
sealed interface Destination permits Invite, CertifiedHost {
    Host host();

    int port();

    QuicSslEngine newEngine(QuicSslContext tls, ByteBufAllocator allocator);

    /** Throws, with the cause in words for a player, unless the chain is the server's. TLS checks who holds the key. */
    void check(X509Certificate[] chain, String authType, SSLEngine engine) throws CertificateException;

    /** {@return the server, as messages name it} */
    default String server() {
        return host().name() + " (UDP port " + port() + ")";
    }

    static void requirePort(int port) {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("Port " + port + " is not between 1 and 65535.");
        }
    }
}
