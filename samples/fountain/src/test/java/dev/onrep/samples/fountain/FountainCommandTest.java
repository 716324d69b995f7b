package dev.onrep.samples.fountain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.quic.QuicServer;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
@Tag("slow")
final class FountainCommandTest {
    private static final InetSocketAddress LOOPBACK = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

    private final List<String> out = new ArrayList<>();
    private final List<String> err = new ArrayList<>();

    @Test
    void demoReplicatesOverQuic() {
        assertThat(run("--demo")).as("%s", err).isZero();
        assertThat(out).endsWith("Both clients match the server.");
    }

    @Test
    void helpListsEveryFlag() {
        assertThat(run("--listen", "--help")).isZero();
        for (Mode mode : Mode.values()) {
            assertThat(String.join("\n", out)).contains(mode.flag());
            mode.settings().forEach(flag -> assertThat(String.join("\n", out)).contains(flag));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--standalone --name Ada --seconds 1, 'thank you for 1, Ada'",
        "--listen --port 0 --name Ada --seconds 1, 'thank you for 1, Ada'",
        "--dedicated --port=0 --seconds=1, Invite: 127.0.0.1:"
    })
    void playsAndStopsByItself(String flags, String line) {
        assertThat(run(flags.split(" ", -1))).as("%s", err).isZero();
        assertThat(out).anyMatch(printed -> printed.contains(line));
    }

    @ParameterizedTest
    @CsvSource({
        "--name Ada, Choose a mode",
        "--demo --listen, not --demo and --listen",
        "--demmo, There is no flag --demmo",
        "--connect, --connect needs a value",
        "--listen --name --port 0, --name needs a value",
        "--listen --port 65536, from 0 to 65535",
        "--listen --port seven, --port is seven",
        "--standalone --seconds 0, from 1 to",
        "--standalone --port 0, --port does not apply to --standalone"
    })
    void badFlagsAreExplained(String flags, String cause) {
        assertFails(run(flags.split(" ", -1)), 2, cause);
    }

    @Test
    void badInviteIsExplained() {
        assertFails(run("--connect", "nonsense"), 1, "invite");
    }

    @Test
    void badHostIsExplained() {
        assertFails(run("--dedicated", "--port", "0", "--host", "two words"), 1, "is not a host name");
    }

    @Test
    void portInUseIsExplained() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(LOOPBACK)) {
            String port = String.valueOf(taken.getLocalPort());

            assertFails(run("--dedicated", "--port", port), 1, "Cannot listen on UDP port " + port);
        }
    }

    @Test
    void unreachableServerIsExplained() throws IOException {
        try (DatagramSocket silent = new DatagramSocket(LOOPBACK);
                QuicServer writer = QuicServer.bind(LOOPBACK)) {
            assertFails(run("--connect", writer.invite("127.0.0.1", silent.getLocalPort())), 1, "UNREACHABLE");
        }
    }

    private int run(String... args) {
        return Main.run(List.of(args), out::add, err::add);
    }

    private void assertFails(int status, int expectedStatus, String cause) {
        assertThat(status).isEqualTo(expectedStatus);
        assertThat(out).isEmpty();
        assertThat(err).singleElement().asString().contains(cause).doesNotContain("Exception");
    }
}
