package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class HandshakeLimitsTest {
    private final HandshakeQuota quota = new HandshakeQuota();

    @Test
    void oneHostOrIpv6NetworkCannotTakeEveryPlace() throws IOException {
        InetAddress host = InetAddress.getByName("2001:db8::1");
        for (int i = 0; i < Limits.HANDSHAKES_PER_HOST; i++) {
            assertThat(quota.hasRoomFor(host)).isTrue();
            quota.take(host);
        }

        assertThat(quota.hasRoomFor(InetAddress.getByName("2001:db8::2"))).isFalse();
        assertThat(quota.hasRoomFor(InetAddress.getByName("2001:db8:1::1"))).isTrue();
        quota.release(host);
        assertThat(quota.hasRoomFor(host)).isTrue();
    }

    @Test
    void manyHostsTogetherAreCapped() throws IOException {
        for (int i = 0; i < Limits.HANDSHAKES; i++) {
            assertThat(quota.hasRoomFor(Loopback.ADDRESS)).isTrue();
            quota.take(InetAddress.getByName("203.0.113." + i % 256));
        }

        assertThat(quota.hasRoomFor(Loopback.ADDRESS)).isFalse();
    }

    @Test
    void stalledHandshakeLosesItsPlaceButAFinishedOneOutlivesTheDeadline() throws IOException {
        IoThread io = new IoThread("onrep-quic-server");
        Switchboard switchboard = new Switchboard(io, Limits.SERVER_INBOX_DATAGRAMS);
        Handshakes handshakes = new Handshakes(switchboard);
        Identity identity = Identity.selfSigned();
        int port = ((InetSocketAddress) io.socket(QuicCodecs.server(identity, handshakes))
                        .bind(Loopback.ADDRESS, 0)
                        .syncUninterruptibly()
                        .channel()
                        .localAddress())
                .getPort();
        AtomicInteger unfinished = new AtomicInteger();
        Host host = Host.parse(Loopback.HOST);

        try (Relay relay = new Relay(port);
                QuicClient player = QuicClient.to(new Invite(host, port, identity.fingerprint()).toString())) {
            Loopback.await(() -> switchboard.size() == 1);
            relay.allows = packet -> !packet.fromServer() || packet.isRetry();
            QuicClient stalled = QuicClient.to(new Invite(host, relay.port(), identity.fingerprint()).toString());
            try {
                Loopback.await(() -> {
                    io.execute(() -> unfinished.set(handshakes.unfinished()));
                    return unfinished.get() > 0 && relay.dropped.get() > 0;
                });
                // The server must not hear the client give up.
                relay.allows = packet -> false;
            } finally {
                stalled.close();
            }
            Loopback.await(() -> {
                io.execute(() -> unfinished.set(handshakes.unfinished()));
                return unfinished.get() == 0;
            });

            Endpoint client = new Endpoint(player);
            client.poll();
            assertThat(client.events).containsExactly("connected");
            assertThat(switchboard.size()).isOne();
        } finally {
            switchboard.close();
        }
    }
}
