package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetStats;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.transport.TransportListener;
import java.time.Duration;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class LagTest {
    private final SimulatedNetwork network = new SimulatedNetwork();

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eitherSideAddsLatencyAndLossBothWaysAndStillSaysGoodbye(boolean atServer) {
        NetConditions bad =
                NetConditions.perfect().withLatency(Duration.ofMillis(100)).withLoss(0.2);
        NetWorld.Builder builder = NetWorld.builder().level(Rig.LEVEL);
        try (NetWorld server = builder.dedicatedServer(atServer ? lag(network.server, bad) : network.server);
                NetWorld client = builder.connect(
                        atServer
                                ? new SimulatedClient(network).connect()
                                : lag(new SimulatedClient(network).connect(), bad))) {
            server.spawn(Runner.class, created -> created.runs = true);
            run(600, server, client);

            NetStats stats = server.getNetDriver().getClientConnections().get(0).getStats();
            assertThat(stats.roundTrip().toMillis()).isBetween(200L, 270L);
            assertThat(stats.loss()).isBetween(0.1, 0.35);

            (atServer ? server : client).close();
            run(3, server, client);
            assertThat(
                            atServer
                                    ? client.getDisconnect().isPresent()
                                    : server.getActors(PlayerController.class).isEmpty())
                    .isTrue();
        }
    }

    @Test
    void datagramsBeyondTheLimitAreLost() {
        SimulatedEndpoint far = new SimulatedClient(network).connect();
        Lag lag = lag(network.server, NetConditions.perfect().withLatency(Duration.ofSeconds(1)));
        Recorder near = new Recorder();
        lag.poll(near);
        for (int i = 0; i <= Lag.MOST_WAITING; i++) {
            near.peer.send(new byte[1], 1);
        }

        network.nowNanos += 1_000_000_000;
        lag.flush();
        Recorder arrived = new Recorder();
        far.poll(arrived);

        assertThat(arrived.datagrams).isEqualTo(16_384);
    }

    private Lag lag(Transport transport, NetConditions conditions) {
        return new Lag(transport, conditions, () -> network.nowNanos, new SplittableRandom(1));
    }

    private void run(int frames, NetWorld server, NetWorld client) {
        for (int i = 0; i < frames; i++) {
            network.nowNanos += 1_000_000_000 / 60 + 1;
            server.tick(1f / 60);
            client.tick(1f / 60);
        }
    }

    private static final class Recorder implements TransportListener {
        Peer peer;
        int datagrams;

        @Override
        public void connected(Peer connected) {
            peer = connected;
        }

        @Override
        public void received(Peer from, byte[] datagram, int length) {
            datagrams++;
        }

        @Override
        public void disconnected(Peer from, String cause) {
            throw new AssertionError(cause);
        }

        @Override
        public void connectFailed(ConnectFailure failure, String message) {
            throw new AssertionError(message);
        }
    }
}
