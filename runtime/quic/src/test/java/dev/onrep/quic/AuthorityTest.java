package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.onrep.contract.Endpoint;
import dev.onrep.contract.Issued;
import dev.onrep.transport.ConnectFailure;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class AuthorityTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    @TempDir
    Path folder;

    private final Issued root = Issued.root("Test root");
    private final Issued intermediate = root.intermediate(Issued.DAY);
    private Endpoint server;

    @ParameterizedTest
    @CsvSource({"EC, 256, localhost", "EC, 384, LocalHost", "RSA, 2048, localhost", "EC, 256, 127.0.0.1"})
    void chainFromPemFilesIsTrustedUnderItsName(String algorithm, int bits, String host) throws Exception {
        Issued leaf = intermediate.server(host, Issued.keys(algorithm, bits), Issued.DAY);
        Path key = Files.writeString(folder.resolve("privkey.pem"), leaf.keyPem());
        Path chain = Files.writeString(
                folder.resolve("fullchain.pem"), leaf.certificatePem() + intermediate.certificatePem());
        QuicServer socket = serve(ServerIdentity.load(key, chain));

        Endpoint client = outcome(QuicClient.to(host, socket.port(), root.trustStore()));
        assertThat(client.message).isNull();
        client.say("hello");
        net.pollUntil(() -> !server.datagrams.isEmpty());

        assertThat(server.texts()).containsExactly("hello");
        assertThat(outcome(QuicClient.to(socket.invite(host))).events).containsExactly("connected");
    }

    @ParameterizedTest
    @CsvSource({"other.example, localhost", "localhost, 127.0.0.1", "127.0.0.1, localhost"})
    void wrongNameIsUntrusted(String certified, String dialed) throws Exception {
        int port = serve(intermediate.server(certified), intermediate);

        assertUntrusted(QuicClient.to(dialed, port, root.trustStore()), "is not for the name " + dialed);
    }

    @Test
    void unknownAuthorityIsUntrusted() throws Exception {
        int port = serve(root.server("localhost"));

        assertUntrusted(QuicClient.to("localhost", port), "unknown authority, \"CN=Test root\"");
        assertUntrusted(QuicClient.to("localhost", port, Issued.root("Other").trustStore()), "unknown authority");
    }

    @Test
    void authorityWithTheRightNameButAnotherKeyIsUntrusted() throws Exception {
        int port = serve(Issued.root("Test root").server("localhost"));

        assertUntrusted(QuicClient.to("localhost", port, root.trustStore()), "signature");
    }

    @Test
    void missingIntermediateIsUntrusted() throws Exception {
        int port = serve(intermediate.server("localhost"));

        assertUntrusted(QuicClient.to("localhost", port, root.trustStore()), "must send its whole chain");
    }

    @Test
    void certificateThatExpiredWhileServingIsUntrusted() throws Exception {
        Issued leaf = root.server("localhost", Issued.keys("EC", 256), Issued.DAY.negated());
        QuicServer socket = serve(new ServerIdentity(leaf.keys().getPrivate(), List.of(leaf.certificate())));
        String cause = "expired at " + leaf.certificate().getNotAfter().toInstant();

        assertUntrusted(QuicClient.to("localhost", socket.port(), root.trustStore()), cause);
        assertUntrusted(QuicClient.to("localhost", socket.port(), leaf.trustStore()), cause);
    }

    @Test
    void expiredIntermediateIsUntrusted() throws Exception {
        Issued expired = root.intermediate(Issued.DAY.negated());
        int port = serve(expired.server("localhost"), expired);

        assertUntrusted(QuicClient.to("localhost", port, root.trustStore()), "validity check failed");
    }

    @Test
    void copiedCertificateWithoutItsKeyNeverConnects() throws Exception {
        Issued leaf = root.server("localhost");
        QuicServer socket = serve(new ServerIdentity(Issued.keys("EC", 256).getPrivate(), List.of(leaf.certificate())));

        assertThat(outcome(QuicClient.to("localhost", socket.port(), root.trustStore())).events)
                .containsExactly("failed");
    }

    @Test
    void jdkTrustStoreIsTheDefault() throws Exception {
        int port = serve(root.server("localhost"));
        Path store = folder.resolve("trust.p12");
        try (OutputStream out = Files.newOutputStream(store)) {
            root.trustStore().store(out, "changeit".toCharArray());
        }
        System.setProperty("javax.net.ssl.trustStore", store.toString());
        System.setProperty("javax.net.ssl.trustStorePassword", "changeit");
        try {
            assertThat(outcome(QuicClient.to("localhost", port)).events).containsExactly("connected");
        } finally {
            System.clearProperty("javax.net.ssl.trustStore");
            System.clearProperty("javax.net.ssl.trustStorePassword");
        }
    }

    @Test
    void badArgumentsAreRefusedAtOnce() throws Exception {
        KeyStore store = root.trustStore();
        store.deleteEntry("authority");

        assertThatIllegalArgumentException()
                .isThrownBy(() -> CertifiedHost.of("localhost", 7777, store))
                .withMessageContaining("holds no certificate");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CertifiedHost.of("localhost", 0, null))
                .withMessageContaining("Port 0");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CertifiedHost.of("localhost:7777", 7777, null))
                .withMessageContaining("without a port");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CertifiedHost.of("my_host.example", 7777, null))
                .withMessageContaining("underscore");
    }

    private int serve(Issued... chain) throws Exception {
        return serve(new ServerIdentity(
                        chain[0].keys().getPrivate(),
                        Stream.of(chain).map(Issued::certificate).toList()))
                .port();
    }

    private QuicServer serve(ServerIdentity identity) {
        QuicServer socket = QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, 0), identity);
        server = net.add(socket);
        return socket;
    }

    private Endpoint outcome(QuicClient transport) {
        Endpoint client = net.add(transport);
        net.pollUntil(() -> !client.events.isEmpty());
        return client;
    }

    // A client that waited for its deadline would report "the TLS handshake failed" instead of the cause.
    private void assertUntrusted(QuicClient transport, String cause) {
        Endpoint client = outcome(transport);

        assertThat(client.failure).isEqualTo(ConnectFailure.UNTRUSTED);
        assertThat(client.message).contains(cause).doesNotContain("handshake failed");
        assertThat(server.peers).isEmpty();
    }
}
