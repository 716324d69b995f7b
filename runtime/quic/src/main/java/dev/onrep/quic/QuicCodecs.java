package dev.onrep.quic;

import io.netty.channel.ChannelHandler;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicCodecBuilder;
import io.netty.handler.codec.quic.QuicCongestionControlAlgorithm;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import java.security.cert.X509Certificate;
import javax.net.ssl.X509ExtendedTrustManager;

/** The QUIC and TLS settings of both ends. */
final class QuicCodecs {
    // Never versioned: a different name looks like a timeout, whereas the runtime's hello can explain a mismatch.
    private static final String APPLICATION_PROTOCOL = "onrep";

    private static final int UDP_PAYLOAD_BYTES = 1200;
    private static final int WINDOW_PACKETS = 64;
    private static final int RECEIVE_QUEUE_DATAGRAMS = 64;
    private static final int SEND_QUEUE_DATAGRAMS = 16;

    private QuicCodecs() {}

    static ChannelHandler server(ServerIdentity identity, Handshakes handshakes) {
        QuicSslContext tls = tls(QuicSslContextBuilder.forServer(
                identity.key(), null, identity.chain().toArray(X509Certificate[]::new)));
        return tuned(new QuicServerCodecBuilder())
                .sslContext(tls)
                .tokenHandler(new AddressTokens(System::nanoTime, handshakes::hasRoomFor))
                .handler(handshakes)
                .build();
    }

    static QuicSslContext clientTls(X509ExtendedTrustManager trust) {
        // Named here because a system property can turn off Netty's default.
        return tls(QuicSslContextBuilder.forClient().trustManager(trust).endpointIdentificationAlgorithm("HTTPS"));
    }

    static ChannelHandler client(QuicSslContext tls, Destination destination) {
        return tuned(new QuicClientCodecBuilder())
                .sslEngineProvider(channel -> destination.newEngine(tls, channel.alloc()))
                .build();
    }

    private static QuicSslContext tls(QuicSslContextBuilder builder) {
        return builder.applicationProtocols(APPLICATION_PROTOCOL)
                .earlyData(false)
                .build();
    }

    // CUBIC reads random loss as congestion and queues datagrams for seconds. BBR never shrinks below its initial
    // window, and a short queue drops what would arrive stale.
    // There is no idle timeout, because any value would cap the runtime's own timeouts, which users may raise.
    private static <B extends QuicCodecBuilder<B>> B tuned(B builder) {
        return builder.congestionControlAlgorithm(QuicCongestionControlAlgorithm.BBR)
                .initialCongestionWindowPackets(WINDOW_PACKETS)
                .datagram(RECEIVE_QUEUE_DATAGRAMS, SEND_QUEUE_DATAGRAMS)
                .maxSendUdpPayloadSize(UDP_PAYLOAD_BYTES)
                .maxRecvUdpPayloadSize(UDP_PAYLOAD_BYTES);
    }
}
