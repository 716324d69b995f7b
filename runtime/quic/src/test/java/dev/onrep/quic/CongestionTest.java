package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.contract.Endpoint;
import dev.onrep.transport.Peer;
import java.io.IOException;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Guards the congestion settings, and the behaviour of the native library that they lean on. */
class CongestionTest {
    private static final int TICKS = 150;
    private static final int DRAINING_TICKS = 30;
    private static final int DATAGRAMS_PER_TICK = 3;
    private static final long TICK_MILLIS = 33;
    private static final double LOSS = 0.2;

    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void randomLossIsNotTakenForCongestion() throws IOException, InterruptedException {
        try (Relay relay = new Relay(net.socket.port(), 50)) {
            Endpoint client = net.join(net.socket.invite(Loopback.HOST, relay.port()));
            // On a slow machine a second handshake may have finished too. The client's words show which one it kept.
            net.pollUntil(() -> {
                client.say("ready");
                return !net.server.datagrams.isEmpty();
            });
            Peer clientOnServer = net.server.datagrams.get(0).from();
            Random random = new Random(1);
            relay.allows = packet -> random.nextDouble() >= LOSS;

            // A late tick is never made up for, so a busy machine lowers the rate instead of causing a burst.
            String datagram = "x".repeat(1100);
            for (int tick = 0; tick < TICKS + DRAINING_TICKS; tick++) {
                for (int i = 0; tick < TICKS && i < DATAGRAMS_PER_TICK; i++) {
                    Endpoint.send(clientOnServer, datagram);
                    Endpoint.send(client.peer(), datagram);
                }
                net.socket.flush();
                client.transport.flush();
                Thread.sleep(TICK_MILLIS);
                net.server.poll();
                client.poll();
            }

            // The relay alone leaves 80%. The upper bound shows that it did drop.
            int sent = TICKS * DATAGRAMS_PER_TICK;
            long down = client.texts().stream().filter(datagram::equals).count();
            long up = net.server.texts().stream().filter(datagram::equals).count();
            assertThat(down).as("of %d sent to the client", sent).isBetween(sent * 60L / 100, sent * 92L / 100);
            assertThat(up).as("of %d sent to the server", sent).isBetween(sent * 60L / 100, sent * 92L / 100);
        }
    }
}
