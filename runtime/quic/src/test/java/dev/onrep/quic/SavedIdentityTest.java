package dev.onrep.quic;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.contract.Endpoint;
import dev.onrep.contract.Issued;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.bouncycastle.util.io.pem.PemObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class SavedIdentityTest {
    /** PKCS#8 for the P-256 key whose secret is the number 1, which protects nothing. */
    private static final String SAMPLE_KEY =
            "3041020100301306072a8648ce3d020106082a8648ce3d030107042730250201010420" + "0".repeat(63) + "1";

    private static final String SAMPLE_INVITE =
            "example.com:7777/1s7d3csnveq5sn0gcrurkd5n5c3hnhrhc4m3p0o1e7lqle7n231j31sntau";

    @RegisterExtension
    final Loopback net = new Loopback();

    @TempDir
    Path folder;

    @Test
    void inviteSurvivesARestart() {
        Path file = folder.resolve("new folder/server.pem");
        InetSocketAddress address;
        String invite;
        try (QuicServer first =
                QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, 0), ServerIdentity.loadOrCreate(file))) {
            address = new InetSocketAddress(Loopback.ADDRESS, first.port());
            invite = first.invite(Loopback.HOST);
        }
        net.add(QuicServer.bind(address, ServerIdentity.loadOrCreate(file)));
        Endpoint client = net.add(QuicClient.to(invite));
        net.pollUntil(() -> !client.events.isEmpty());

        assertThat(client.events).containsExactly("connected");
    }

    @Test
    void savedSampleKeepsItsInviteAndItsBytes() throws IOException {
        String sample = sample();
        ServerIdentity identity = ServerIdentity.load(Files.writeString(folder.resolve("old.pem"), sample));
        identity.save(folder.resolve("new.pem"));

        try (QuicServer socket = QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, 0), identity)) {
            assertThat(socket.invite("example.com", 7777)).isEqualTo(SAMPLE_INVITE);
        }
        assertThat(Files.readString(folder.resolve("new.pem"))).isEqualTo(sample);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void fileIsItsOwnersAloneAndLeavesNoDraft() throws IOException {
        Path file = folder.resolve("server.pem");
        ServerIdentity.selfSigned().save(file);

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(folder.toFile().list()).containsExactly("server.pem");
    }

    @Test
    void existingFileIsNeverReplaced() throws IOException {
        assertSavesOnlyOnce(folder.resolve("server.pem"));
        assertThat(folder.toFile().list()).containsExactly("server.pem");
    }

    @Test
    void fileSystemWithoutHardLinksServes() throws IOException {
        URI zip = URI.create("jar:" + folder.resolve("disk.zip").toUri());
        try (FileSystem disk = FileSystems.newFileSystem(zip, Map.of("create", "true"))) {
            assertSavesOnlyOnce(disk.getPath("/server.pem"));
        }
    }

    @Test
    void fileCutShortAnywhereIsRefusedAndLeftAlone() throws IOException {
        String sample = sample();
        for (int length = 0; length < sample.length() - 1; length++) {
            Path file = Files.writeString(folder.resolve("server.pem"), sample.substring(0, length));

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> ServerIdentity.loadOrCreate(file))
                    .withMessageContaining(file.toString());
            assertThat(Files.readString(file)).isEqualTo(sample.substring(0, length));
        }
    }

    @Test
    void alteredCharacterNeverYieldsAnotherIdentity() throws IOException {
        String sample = sample();
        Path file = Files.writeString(folder.resolve("server.pem"), sample);
        Fingerprint original = ServerIdentity.load(file).fingerprint();
        for (int i = 0; i < sample.length(); i++) {
            char[] altered = sample.toCharArray();
            altered[i] = altered[i] == 'A' ? 'B' : 'A';
            Files.writeString(file, new String(altered));
            try {
                assertThat(ServerIdentity.loadOrCreate(file).fingerprint())
                        .as("character %d", i)
                        .isEqualTo(original);
            } catch (IllegalArgumentException e) {
                assertThat(e).hasMessageContaining(file.toString());
            }
        }
    }

    @Test
    void serversThatStartTogetherAgree() throws Exception {
        int servers = 6;
        CyclicBarrier start = new CyclicBarrier(servers);
        Callable<Fingerprint> starting = () -> {
            start.await();
            return ServerIdentity.loadOrCreate(folder.resolve("server.pem")).fingerprint();
        };
        ExecutorService threads = Executors.newFixedThreadPool(servers);
        Set<Fingerprint> seen = new HashSet<>();
        try {
            for (Future<Fingerprint> started : threads.invokeAll(Collections.nCopies(servers, starting))) {
                seen.add(started.get());
            }
        } finally {
            threads.shutdown();
        }

        assertThat(seen)
                .containsExactly(
                        ServerIdentity.load(folder.resolve("server.pem")).fingerprint());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void linkToAMissingVolumeIsNotReplaced() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("server.pem"), folder.resolve("unmounted/server.pem"));

        assertThatThrownBy(() -> ServerIdentity.loadOrCreate(link))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining(link + " does not exist");
        assertThat(link).isSymbolicLink();
    }

    private static void assertSavesOnlyOnce(Path file) {
        ServerIdentity first = ServerIdentity.selfSigned();
        first.save(file);

        assertThatThrownBy(() -> ServerIdentity.selfSigned().save(file))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContainingAll(file.toString(), "it exists");
        assertThat(ServerIdentity.load(file).fingerprint()).isEqualTo(first.fingerprint());
    }

    private static String sample() throws IOException {
        try (InputStream certificate = SavedIdentityTest.class.getResourceAsStream("saved-certificate.pem")) {
            return Issued.pem(new PemObject("PRIVATE KEY", HexFormat.of().parseHex(SAMPLE_KEY)))
                    + new String(certificate.readAllBytes(), US_ASCII);
        }
    }
}
