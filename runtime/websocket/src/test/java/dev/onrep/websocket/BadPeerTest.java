package dev.onrep.websocket;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.contract.Endpoint;
import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever one connection does, a player beside it goes on, and another can join. */
@Timeout(90)
@Tag("slow")
class BadPeerTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    private final Endpoint player = net.join();

    private void assertUnharmed() {
        player.say("ping");
        net.server.say("pong");
        net.pollUntil(
                () -> net.server.texts().contains("ping") && player.texts().contains("pong"));
        assertThat(net.join().events).containsExactly("connected");
        assertThat(player.gone).isEmpty();
    }

    @Test
    void stalledHandshakesAreLimitedAndEndAfterTenSeconds() throws IOException {
        List<RawSocket> stalled = new ArrayList<>();
        try {
            for (int i = 0; i < PeerLimits.HANDSHAKES_PER_HOST; i++) {
                stalled.add(new RawSocket(net.port()));
                stalled.get(i).write("GET / HTTP/1.1\r\nHost: te");
            }
            Endpoint surplus = net.add(net.connect(net.invite()));
            net.pollUntil(() -> !surplus.events.isEmpty());
            assertThat(surplus.failure).isEqualTo(ConnectFailure.UNREACHABLE);
            for (RawSocket each : stalled) {
                assertThat(each.readToEnd()).isEmpty();
            }
        } finally {
            for (RawSocket each : stalled) {
                each.close();
            }
        }
        assertUnharmed();
    }

    @ParameterizedTest
    @CsvSource({
        "oversized, over 1150 bytes",
        "oversized in parts, over 1150 bytes",
        "text, sent text",
        "unmasked, not masked"
    })
    void badMessageEndsItsConnection(String fault, String cause) throws IOException {
        try (RawSocket raw = new RawSocket(net.port())) {
            raw.upgrade();
            raw.frame(RawSocket.FIRST_PART, "in two ");
            raw.frame(RawSocket.LAST_PART, "parts");
            switch (fault) {
                case "oversized" -> raw.write("\u0082\u00ff\0\0\0\0\u007f\0\0\0");
                case "text" -> raw.frame(RawSocket.TEXT, "hello");
                case "unmasked" -> raw.write("\u0082\1x");
                default -> {
                    raw.frame(RawSocket.FIRST_PART, "x".repeat(1000));
                    raw.frame(RawSocket.LAST_PART, "x".repeat(151));
                }
            }
            net.pollUntil(() -> !net.server.gone.isEmpty());
            assertThat(net.server.texts()).containsExactly("in two parts");
            assertThat(net.server.events).last().asString().contains(cause);
        }
        assertUnharmed();
    }

    @Test
    void peerThatDoesNotReadLosesItsOldestDatagramsAndItsPongs() throws IOException {
        try (RawSocket deaf = new RawSocket(net.port())) {
            deaf.upgrade();
            net.pollUntil(() -> net.server.peers.size() == 2);
            Peer peer = net.server.peers.get(1);
            for (int burst = 1; burst <= 100; burst++) {
                for (int i = 0; i < 100; i++) {
                    Endpoint.send(peer, "x".repeat(1000));
                    deaf.frame(RawSocket.PING, "p".repeat(125));
                }
                net.server.say("tick");
                int ticks = burst;
                net.pollUntil(() -> player.datagrams.size() == ticks);
            }
            Endpoint.send(peer, "newest");
            assertUnharmed();
            assertThat(deaf.readUntil("newest")).endsWith("newest").hasSizeLessThan(600_000);
        }
    }

    @Test
    void closingTheServerEndsAStalledHandshake() throws IOException {
        try (RawSocket stalled = new RawSocket(net.port())) {
            net.join();
            net.socket.close();
            assertThat(stalled.readToEnd()).isEmpty();
        }
    }

    @Test
    void closingEndsAPeerThatNeverAnswers() throws IOException {
        try (RawSocket mute = new RawSocket(net.port())) {
            mute.upgrade();
            mute.frame(RawSocket.PING, "echo");
            assertThat(mute.readUntil("echo")).isEqualTo("\u008a\4echo");
            net.pollUntil(() -> net.server.peers.size() == 2);
            net.server.peers.get(1).close();
            assertThat(mute.readToEnd()).startsWith("\u0088");
        }
        assertUnharmed();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POST / HTTP/1.1\r\nHost: test\r\n\r\n",
                "GET / HTTP/1.1\r\nSec-WebSocket-Version: 13\r\n\r\n",
                "what is this\r\n\r\n"
            })
    void otherRequestIsRefused(String request) throws IOException {
        try (RawSocket raw = new RawSocket(net.port())) {
            raw.write(request);
            assertThat(raw.readToEnd()).startsWith("HTTP/1.1 400");
        }
        assertUnharmed();
    }
}
