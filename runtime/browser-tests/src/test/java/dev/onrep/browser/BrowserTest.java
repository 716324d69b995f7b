package dev.onrep.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.quic.WebTransportServer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.websocket.WebSocketServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BrowserTest {

    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    private static final String HOST = "127.0.0.1";

    /** A world that listens in both ways. */
    private record Server(NetWorld world, String webTransport, String webSocket) implements AutoCloseable {
        static Server allowing(String origin) {
            WebTransportServer datagrams =
                    WebTransportServer.builder(ANY_PORT).allowedOrigins(origin).bind();
            WebSocketServer socket =
                    WebSocketServer.builder(ANY_PORT).allowedOrigins(origin).bind();
            NetWorld world = NetWorld.builder()
                    .level(Hero.LEVEL)
                    .timeout(Duration.ofSeconds(3))
                    .reconnectWindow(Duration.ofSeconds(60))
                    .dedicatedServer(ServerTransport.combine(datagrams, socket));
            return new Server(world, datagrams.invite(HOST), socket.invite(HOST));
        }

        @Override
        public void close() {
            world.close();
        }
    }

    private static void tickUntil(Server server, Browser browser, BooleanSupplier done) {
        for (int tick = 0; !done.getAsBoolean(); tick++) {
            assertThat(browser.lines).noneMatch(line -> line.startsWith("error"));
            assertThat(tick).as("ticks, with %s", browser.lines).isLessThan(90 * 30);
            server.world.tick(1f / 30);
            LockSupport.parkNanos(1_000_000_000 / 30);
        }
    }

    @ParameterizedTest
    @CsvSource({"wasm, WebTransport", "wasm, WebSocket", "js, WebTransport", "js, WebSocket"})
    void pagePlaysComesBackFromHidingAndLeaves(String target, String transport) throws IOException {
        try (Browser browser = new Browser();
                Server server = Server.allowing(browser.origin())) {
            server.world.spawn(Hero.Ghost.class);
            browser.open(target, transport.equals("WebSocket") ? server.webSocket : server.webTransport);
            tickUntil(server, browser, () -> browser.lines.size() >= 3);
            assertThat(browser.lines).contains("by " + transport, "bought 1099511627786");
            // JavaScript computes floats as doubles.
            assertThat(browser.lines.contains("corrections 0"))
                    .as("%s", browser.lines)
                    .isEqualTo(target.equals("wasm"));
            Hero hero = server.world.getActors(Hero.class).get(0);
            Hero.Mode mode = server.world.getActors(Hero.Mode.class).get(0);

            browser.hide();
            tickUntil(server, browser, () -> browser.lines.contains("hidden") && mode.losses == 1);
            browser.lines.clear();
            browser.show();

            tickUntil(
                    server,
                    browser,
                    () -> browser.lines.size() >= 9
                            && server.world.getActors(Hero.class).isEmpty());
            assertThat(browser.lines)
                    .contains(
                            "visible",
                            "by " + transport,
                            "bought 2199023255562",
                            "echo 5000",
                            "sees " + hero.describe(),
                            "edits 2, ghost true",
                            "writes true",
                            "faults []")
                    .anyMatch(line -> line.startsWith("ended CLOSED"));
        }
    }

    @ParameterizedTest
    @CsvSource({"nothing, WebTransport", "UDP, WebSocket", "the certificate, WebSocket"})
    void pageFallsBackOnlyWhenSomethingFails(String failing, String transport) throws IOException {
        try (Browser browser = new Browser();
                Server server = Server.allowing(browser.origin());
                DatagramSocket silent = new DatagramSocket(ANY_PORT)) {
            String invite = switch (failing) {
                case "UDP" -> server.webTransport.replaceFirst(":\\d+/", ":" + silent.getLocalPort() + "/");
                case "the certificate" -> server.webTransport.replaceFirst("#.*", "#" + "0".repeat(64));
                default -> server.webTransport;
            };
            browser.open("wasm", invite, server.webSocket);
            tickUntil(server, browser, () -> browser.lines.size() >= 2);

            assertThat(browser.lines).contains("by " + transport, "bought 1099511627786");
            assertThat(server.world.getActors(Hero.class)).hasSize(1);
        }
    }

    @Test
    void pageFromAnotherOriginCannotConnect() throws IOException {
        try (Browser browser = new Browser();
                Server server = Server.allowing("https://game.example.com")) {
            browser.open("wasm", server.webTransport, server.webSocket);
            tickUntil(server, browser, () -> !browser.lines.isEmpty());

            assertThat(browser.lines)
                    .singleElement()
                    .asString()
                    .startsWith("ended UNREACHABLE")
                    .contains("by WebTransport: the browser could not", "by WebSocket: the browser could not");
        }
    }

    @Test
    void inviteThatIsCutShortIsNamed() throws IOException {
        try (Browser browser = new Browser();
                Server server = Server.allowing(browser.origin())) {
            browser.open("wasm", server.webTransport.substring(0, 100));
            tickUntil(server, browser, () -> !browser.lines.isEmpty());

            assertThat(browser.lines)
                    .singleElement()
                    .asString()
                    .startsWith("refused")
                    .contains("cut short");
        }
    }

    @Test
    void pageHearsThatTheServerHasClosed() throws IOException {
        try (Browser browser = new Browser();
                Server server = Server.allowing(browser.origin())) {
            browser.open("wasm", server.webTransport);
            tickUntil(server, browser, () -> browser.lines.size() >= 3);
            server.world.disconnect();
            tickUntil(server, browser, () -> browser.lines.size() >= 4);

            assertThat(browser.lines).last().asString().startsWith("ended SERVER_CLOSED");
        }
    }

    @Test
    void downloadIsUnder400KilobytesZipped() throws IOException {
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(zipped)) {
            Files.copy(Browser.BUILT.resolve("game.wasm"), out);
            Files.copy(Browser.BUILT.resolve("game.wasm-runtime.js"), out);
        }
        assertThat(zipped.size()).isLessThan(400_000);
    }
}
