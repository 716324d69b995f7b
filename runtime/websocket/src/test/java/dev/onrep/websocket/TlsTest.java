package dev.onrep.websocket;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.contract.Endpoint;
import dev.onrep.contract.Issued;
import dev.onrep.contract.Network;
import dev.onrep.transport.ConnectFailure;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class TlsTest {
    private static final Issued ROOT = Issued.root("Root");

    @RegisterExtension
    final Loopback net = new Loopback();

    @RegisterExtension
    final Logged log = new Logged();

    @TempDir
    Path folder;

    private final WebSocketServer.Builder builder = WebSocketServer.builder(new InetSocketAddress(Network.ADDRESS, 0));
    private Endpoint server;

    private String serve(Issued leaf, String moreCertificates) throws IOException {
        Path key = Files.writeString(folder.resolve("key.pem"), leaf.keyPem());
        Path chain = Files.writeString(folder.resolve("chain.pem"), leaf.certificatePem() + moreCertificates);
        WebSocketServer socket = builder.tls(key, chain).bind();
        server = net.add(socket);
        return socket.invite("localhost");
    }

    private Endpoint outcomeOf(WebSocketClient transport) {
        Endpoint client = net.add(transport);
        net.pollUntil(() -> !client.events.isEmpty());
        return client;
    }

    @Test
    void certifiedServerCarriesDatagramsAndAGoodbye() throws Exception {
        Issued middle = ROOT.intermediate(Issued.DAY);
        Endpoint client = outcomeOf(
                WebSocketClient.to(serve(middle.server("localhost"), middle.certificatePem()), ROOT.trustStore()));
        client.say("secret");
        client.transport.close();
        net.pollUntil(() -> !server.gone.isEmpty());
        assertThat(server.events)
                .containsExactly("connected", "secret", "disconnected: the other side closed the connection");
    }

    @ParameterizedTest
    @CsvSource({
        "other.test, 1, Root, localhost",
        "localhost, -1, Root, expired",
        "localhost, 1, Stranger, certification path"
    })
    void otherCertificateIsUntrusted(String host, int days, String authority, String cause) throws Exception {
        Issued issuer = authority.equals("Root") ? ROOT : Issued.root(authority);
        Issued middle = issuer.intermediate(Duration.ofDays(days));
        String invite = serve(middle.server(host), middle.certificatePem());
        Endpoint client = outcomeOf(WebSocketClient.to(invite, ROOT.trustStore()));
        assertThat(client.failure).isEqualTo(ConnectFailure.UNTRUSTED);
        assertThat(client.message.substring(client.message.indexOf("): "))).contains(cause);
        assertThat(server.events).isEmpty();
    }

    @Test
    void expiredCertificateIsNotServed() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> serve(ROOT.server("localhost", Issued.keys("EC", 256), Duration.ofDays(-1)), ""))
                .withMessageContaining("Renew it");
    }

    @Test
    void renewalIsPickedUpOnceItIsWhole() throws Exception {
        String invite = serve(ROOT.server("localhost"), "");
        Endpoint player = outcomeOf(WebSocketClient.to(invite, ROOT.trustStore()));
        Issued nextRoot = Issued.root("Next");
        Issued middle = nextRoot.intermediate(Issued.DAY);
        Issued renewed = middle.server("localhost");

        Files.writeString(folder.resolve("key.pem"), renewed.keyPem());
        net.pollUntil(() -> log.lines.size() == 1);
        Files.writeString(
                folder.resolve("chain.pem"),
                renewed.certificatePem() + middle.certificatePem().substring(0, 200));
        net.pollUntil(() -> log.lines.size() == 2);
        assertThat(outcomeOf(WebSocketClient.to(invite, ROOT.trustStore())).events)
                .containsExactly("connected");

        Files.writeString(folder.resolve("chain.pem"), renewed.certificatePem() + middle.certificatePem());
        net.pollUntil(() -> log.lines.size() == 3);
        assertThat(outcomeOf(WebSocketClient.to(invite, nextRoot.trustStore())).events)
                .containsExactly("connected");
        assertThat(log.lines.get(0)).contains("WARNING", "is not the key");
        assertThat(log.lines.get(1)).contains("WARNING", "cut short");
        player.say("still here");
        net.pollUntil(() -> server.texts().contains("still here"));

        net.close();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().equals("onrep-certificate"));
    }

    /** Once connected, each handshake asks the server for a key update. */
    @Test
    @Timeout(60)
    void peerThatMakesTlsAnswerAndReadsNothingIsCutOff() throws Exception {
        int port = URI.create(serve(ROOT.server("localhost"), "")).getPort();
        SSLSocket socket = RawSocket.trusting(ROOT);
        try (RawSocket deaf = new RawSocket(socket, port)) {
            assertThat(deaf.upgrade()).startsWith("HTTP/1.1 101");
            assertThatThrownBy(() -> {
                        for (int i = 0; i < 400_000; i++) {
                            socket.startHandshake();
                        }
                    })
                    .isInstanceOf(IOException.class);
            net.pollUntil(() -> !server.gone.isEmpty());
        }
    }

    @Test
    void wrongSchemeNeverConnects() throws Exception {
        String secure = serve(ROOT.server("localhost"), "");
        assertThat(outcomeOf(WebSocketClient.to(secure)).failure).isEqualTo(ConnectFailure.UNTRUSTED);
        assertThat(outcomeOf(WebSocketClient.to(secure.replace("wss:", "ws:"))).failure)
                .isEqualTo(ConnectFailure.UNREACHABLE);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> WebSocketClient.to(net.invite(), ROOT.trustStore()))
                .withMessageContaining("wss://");
    }

    @Test
    void unusableFilesAreNamed() throws IOException {
        Issued leaf = ROOT.server("localhost");
        Path chain = Files.writeString(folder.resolve("chain.pem"), leaf.certificatePem());
        Path other = Files.writeString(folder.resolve("other.pem"), ROOT.keyPem());
        for (Path key : List.of(chain, folder.resolve("missing.pem"))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> builder.tls(key, chain))
                    .withMessageContainingAll(key.toString(), "PKCS#8");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.tls(other, chain))
                .withMessageContaining("is not the key of the first certificate");
    }
}
