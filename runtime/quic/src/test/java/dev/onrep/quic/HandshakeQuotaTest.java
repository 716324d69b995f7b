package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import org.junit.jupiter.api.Test;

class HandshakeQuotaTest {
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
}
