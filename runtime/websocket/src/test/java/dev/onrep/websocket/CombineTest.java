package dev.onrep.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerState;
import dev.onrep.contract.Network;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import dev.onrep.transport.ServerTransport;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CombineTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void oneWorldServesQuicAndWebSocketClientsAndClosesBoth() {
        NetWorld.Builder builder =
                NetWorld.builder().level(Level.builder("plaza").build());
        QuicServer quic = QuicServer.bind(new InetSocketAddress(Network.ADDRESS, 0));
        try (NetWorld server = builder.dedicatedServer(ServerTransport.combine(quic, net.socket));
                NetWorld first = builder.connect(QuicClient.to(quic.invite(Network.HOST)));
                NetWorld second = builder.connect(WebSocketClient.to(net.invite()))) {
            List<NetWorld> worlds = List.of(server, first, second);
            Network.await(() -> {
                worlds.forEach(world -> world.tick(0.002f));
                return worlds.stream()
                        .allMatch(world -> world.getActors(PlayerState.class).size() == 2);
            });
            server.disconnect();
            Network.await(() -> {
                worlds.forEach(world -> world.tick(0.002f));
                return worlds.stream().allMatch(world -> world.getConnectionState() == ConnectionState.CLOSED);
            });
            assertThat(List.of(first, second))
                    .extracting(client -> client.getDisconnect().orElseThrow().reason())
                    .containsOnly(DisconnectReason.SERVER_CLOSED);
            QuicServer.bind(new InetSocketAddress(Network.ADDRESS, quic.port())).close();
            net.bind(net.port()).close();
        }
    }

    @Test
    void needsEachTransportOnce() {
        assertThatIllegalArgumentException().isThrownBy(ServerTransport::combine);
        assertThatIllegalArgumentException().isThrownBy(() -> ServerTransport.combine(net.socket, net.socket));
    }
}
