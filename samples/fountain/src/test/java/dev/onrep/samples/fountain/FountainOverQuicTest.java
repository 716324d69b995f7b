package dev.onrep.samples.fountain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
final class FountainOverQuicTest {
    private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private final Narrator narrator = new Narrator(line -> {});
    private final QuicServer socket = QuicServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final NetWorld server = Plaza.world(narrator).dedicatedServer(socket);
    private final NetWorld ada = connect("  " + socket.invite(LOOPBACK) + "\r\n");
    private final Ticker ticker = new Ticker(PATIENCE, server, ada);

    @BeforeEach
    void join() {
        assertThat(ticker.tickUntil(() -> ada.getConnectionState() == ConnectionState.PLAYING))
                .isTrue();
    }

    @AfterEach
    void close() {
        ada.close();
        server.close();
    }

    @Test
    void wrongFingerprintIsUntrustedWhileAnotherPlayerCarriesOn() {
        try (QuicServer other = QuicServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                NetWorld ben = connect(other.invite(LOOPBACK, socket.port()))) {
            assertThat(new Ticker(PATIENCE, server, ada, ben)
                            .tickUntil(() -> ben.getDisconnect().isPresent()))
                    .isTrue();
            assertThat(ben.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.UNTRUSTED);
        }

        Plaza.visitorIn(ada).serverToss(2);

        assertThat(ticker.tickUntil(() -> Plaza.fountainIn(ada).coins == 2)).isTrue();
        assertThat(server.getGameState().getPlayerArray()).hasSize(1);
    }

    @Test
    void clientLearnsThatTheServerClosed() {
        server.close();

        assertThat(ticker.tickUntil(() -> ada.getDisconnect().isPresent())).isTrue();
        assertThat(ada.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
    }

    @Test
    void demoFailsOnAMismatch() {
        Ticker brief = new Ticker(Duration.ofMillis(200), server, ada);
        Sight wrong = Sight.of(Plaza.fountainIn(server), 99, 0);

        assertThatThrownBy(() -> new Demo(narrator).compare(brief, ada, "Ada", wrong))
                .isInstanceOf(Failure.class)
                .hasMessageContainingAll("Mismatch", "coins 0", "coins 99");
    }

    private NetWorld connect(String invite) {
        return Plaza.world(narrator).connect(QuicClient.to(invite));
    }
}
