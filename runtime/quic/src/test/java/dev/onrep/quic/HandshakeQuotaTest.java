package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.internal.peer.HandshakeQuota;
import dev.onrep.internal.peer.PeerLimits;
import java.io.IOException;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;

class HandshakeQuotaTest {
    private final HandshakeQuota quota = new HandshakeQuota();

    @Test
    void oneHostOrIpv6NetworkCannotTakeEveryPlace() throws IOException {
        InetAddress host = InetAddress.getByName("2001:db8::1");
        for (int i = 0; i < PeerLimits.HANDSHAKES_PER_HOST; i++) {
            assertThat(quota.hasRoomFor(host.getAddress())).isTrue();
            quota.take(host.getAddress());
        }

        assertThat(quota.hasRoomFor(InetAddress.getByName("2001:db8::2").getAddress()))
                .isFalse();
        assertThat(quota.hasRoomFor(InetAddress.getByName("2001:db8:1::1").getAddress()))
                .isTrue();
        quota.release(host.getAddress());
        assertThat(quota.hasRoomFor(host.getAddress())).isTrue();
    }

    @Test
    void manyHostsTogetherAreCapped() throws IOException {
        for (int i = 0; i < PeerLimits.HANDSHAKES; i++) {
            assertThat(quota.hasRoomFor(Loopback.ADDRESS.getAddress())).isTrue();
            quota.take(InetAddress.getByName("203.0.113." + i % 256).getAddress());
        }

        assertThat(quota.hasRoomFor(Loopback.ADDRESS.getAddress())).isFalse();
    }
}
