package dev.onrep.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.websocket.WebSocketServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BrowserTest {

    private static WebSocketServer listen(String origin) {
        return WebSocketServer.builder(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                .allowedOrigins(origin)
                .bind();
    }

    private static NetWorld serve(WebSocketServer socket) {
        return NetWorld.builder()
                .level(Hero.LEVEL)
                .timeout(Duration.ofSeconds(3))
                .reconnectWindow(Duration.ofSeconds(60))
                .dedicatedServer(socket);
    }

    private static void tickUntil(NetWorld server, Browser browser, BooleanSupplier done) {
        for (int tick = 0; !done.getAsBoolean(); tick++) {
            assertThat(browser.lines).noneMatch(line -> line.startsWith("error"));
            assertThat(tick).as("ticks, with %s", browser.lines).isLessThan(90 * 30);
            server.tick(1f / 30);
            LockSupport.parkNanos(1_000_000_000 / 30);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"wasm", "js"})
    void pagePlaysThroughAPauseAndLeaves(String target) throws IOException {
        try (Browser browser = new Browser()) {
            WebSocketServer socket = listen(browser.origin());
            try (NetWorld server = serve(socket)) {
                server.spawn(Hero.Ghost.class);
                browser.open(target, socket.invite("127.0.0.1"));
                tickUntil(server, browser, () -> !browser.lines.isEmpty());
                assertThat(browser.lines).containsExactly("bought 1099511627786");
                Hero hero = server.getActors(Hero.class).get(0);
                tickUntil(
                        server,
                        browser,
                        () -> browser.lines.size() == 7
                                && server.getActors(Hero.class).isEmpty());
                assertThat(browser.lines)
                        .contains(
                                "bought 2199023255562",
                                "sees " + hero.describe(),
                                "edits 2, ghost true",
                                "writes true",
                                "ended CLOSED");
                // JavaScript computes floats as doubles.
                assertThat(browser.lines.contains("corrections 0"))
                        .as("%s", browser.lines)
                        .isEqualTo(target.equals("wasm"));
            }
        }
    }

    @Test
    void pageFromAnotherOriginCannotConnect() throws IOException {
        WebSocketServer socket = listen("https://game.example.com");
        try (Browser browser = new Browser();
                NetWorld server = serve(socket)) {
            browser.open("wasm", socket.invite("127.0.0.1"));
            tickUntil(server, browser, () -> !browser.lines.isEmpty());
            assertThat(browser.lines).containsExactly("ended UNREACHABLE");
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
