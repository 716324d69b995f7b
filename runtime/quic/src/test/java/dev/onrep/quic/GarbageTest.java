package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.contract.Endpoint;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class GarbageTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void garbageOnThePortDisturbsNobody() throws IOException {
        Endpoint client = net.join();
        Random random = new Random(1);
        try (DatagramSocket stranger = new DatagramSocket(0, Loopback.ADDRESS)) {
            for (int i = 0; i < 300; i++) {
                byte[] bytes = new byte[i < 20 ? i : 20 + random.nextInt(1400)];
                random.nextBytes(bytes);
                if (i >= 20 && i % 2 == 0) {
                    // The start of a version 1 Initial packet, to get past the first checks.
                    System.arraycopy(
                            new byte[] {(byte) 0xc0, 0, 0, 0, 1, 4, 1, 2, 3, 4, 0, (byte) (i % 64)}, 0, bytes, 0, 12);
                }
                stranger.send(new DatagramPacket(bytes, bytes.length, Loopback.ADDRESS, net.socket.port()));
            }
        }
        // The garbage may have filled the socket's buffer, which loses datagrams like any network.
        net.pollUntil(() -> {
            client.say("still here");
            return !net.server.datagrams.isEmpty();
        });
        net.join();

        assertThat(net.server.texts()).containsOnly("still here");
        assertThat(net.server.peers).hasSize(2);
        assertThat(net.server.gone).isEmpty();
        assertThat(client.gone).isEmpty();
    }
}
