package dev.onrep.samples.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.PlayerState;
import dev.onrep.quic.QuicClient;
import dev.onrep.samples.arena.rules.Arenas;
import dev.onrep.samples.arena.rules.Controls;
import dev.onrep.samples.arena.rules.Intent;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MatchTest {
    @Test
    void downloadIsUnder400KilobytesZipped() throws IOException {
        try (Site site = new Site(0)) {
            site.start(() -> "https://127.0.0.1:1/", "ws://127.0.0.1:1/");
            long bytes = 0;
            for (String file : List.of("/", "/runtime.js", "/arena.wasm")) {
                try (InputStream zipped =
                        URI.create(site.origin("127.0.0.1") + file).toURL().openStream()) {
                    bytes += zipped.readAllBytes().length;
                }
            }
            assertThat(bytes).isBetween(100_000L, 400_000L);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"WebTransport", "WebSocket"})
    void aBrowserAndADesktopPlayerMeet(String transport) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Site site = new Site(0);
                NetWorld server = Main.open(site, 0, lines::add);
                NetWorld desktop = Arenas.builder()
                        .service(Controls.class, own -> new Intent(0, 0, 0, false, false))
                        .option("name", "Desk")
                        .connect(QuicClient.to(lines.get(1)))) {
            Process chromium = new ProcessBuilder(
                            System.getenv().getOrDefault("CHROMIUM", "chromium"),
                            "--headless",
                            "--no-sandbox",
                            "--disable-gpu",
                            "--disable-background-networking",
                            "--disable-component-update",
                            "--no-proxy-server",
                            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
                            "--remote-debugging-port=0",
                            "--enable-logging=stderr",
                            "--user-data-dir="
                                    + Files.createTempDirectory(
                                            Path.of("target").toAbsolutePath(), "chromium"),
                            lines.get(0).replace("Play at ", "") + "?name=Tab"
                                    + (transport.equals("WebSocket") ? "&websocket" : ""))
                    .redirectErrorStream(true)
                    .redirectOutput(Path.of("target/chromium.log").toFile())
                    .start();
            try {
                // A page that fails in a frame stops ticking, and so stops sending.
                for (int tick = 0; bytesFromThePage(server) < 5000; tick++) {
                    assertThat(tick).as("ticks").isLessThan(90 * 30);
                    List.of(server, desktop).forEach(world -> world.tick(1f / 30));
                    LockSupport.parkNanos(1_000_000_000 / 30);
                }
                assertThat(desktop.getActors(PlayerState.class))
                        .extracting(PlayerState::getPlayerName)
                        .containsExactlyInAnyOrder("Desk", "Tab");
                assertThat(Path.of("target/chromium.log")).content().contains("Connected by " + transport);
            } finally {
                chromium.descendants().forEach(ProcessHandle::destroyForcibly);
                chromium.destroyForcibly();
            }
        }
    }

    private static long bytesFromThePage(NetWorld server) {
        return server.getActors(PlayerController.class).stream()
                .filter(player -> player.getPlayerState().getPlayerName().equals("Tab"))
                .mapToLong(player -> player.getNetConnection().getStats().bytesReceived())
                .sum();
    }
}
