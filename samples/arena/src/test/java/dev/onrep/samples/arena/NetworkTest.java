package dev.onrep.samples.arena;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.replay.Replay;
import dev.onrep.samples.arena.matches.Matches;
import dev.onrep.samples.arena.rules.Arenas;
import dev.onrep.samples.arena.rules.Bolt;
import dev.onrep.samples.arena.rules.Controls;
import dev.onrep.samples.arena.rules.Intent;
import dev.onrep.samples.arena.rules.Match;
import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
final class NetworkTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--lag fast | --lag is fast, but must be a whole number from 0 to 5000",
                "--loss=101% | --loss is 101%, but",
                "--bots | --bots needs a value",
                "--listen --dedicated | at most one of",
                "--bind 0.0.0.0 | give the --host",
                "--agones | --agones needs --dedicated",
                "--matches 2 | --matches needs --dedicated",
                "--dedicated --matches 0 | --matches is 0, but",
                "--match a --start | at most one of --match and --start",
                "--listen --match a | for a game that you join",
                "--profile no/such/folder.html | must be a file in a folder",
                "--record no/such/folder.replay | --record is no/such/folder.replay, but must be a file in a folder",
                "--replay a --listen | at most one of",
                "--replay a --record b | does not go with --replay",
                "--sever | There is no flag --sever"
            })
    void wrongFlagIsNamed(String line, String message) {
        assertThatThrownBy(() -> network(line)).hasMessageContaining(message);
    }

    @Test
    @Timeout(60)
    void laggedClientPlaysOnADedicatedServerOverQuic() throws InterruptedException {
        Network.Server game = network("--port 0 --bots 1").dedicated();
        NetWorld.Builder builder = Arenas.builder().service(Controls.class, own -> new Intent(0, 0, 0, true, false));
        try (Matches matches = game.matches();
                NetWorld client = network("--lag 100ms --loss 5%")
                        .join(builder, game.invite())
                        .world()) {
            while (client.getActors(Bolt.class).isEmpty()
                    && client.getDisconnect().isEmpty()) {
                client.tick(0.01f);
                Thread.sleep(10);
            }

            assertThat(client.getDisconnect()).isEmpty();
            assertThat(client.getGameState(Match.class).ranking()).hasSize(2);
            assertThat(matches.rooms().getPlayerCounts()).containsExactly(Map.entry(Matches.MAIN, 1));
        }
    }

    @Test
    @Timeout(60)
    void clientStartsAMatchAndAnotherJoinsItByName() throws InterruptedException {
        Network.Server server =
                network("--dedicated --port 0 --bots 0 --matches 2").dedicated();
        List<String> printed = new ArrayList<>();
        Network starter = new Network(new Arguments(List.of("--start", "--lag=20")), printed::add);
        try (Matches matches = server.matches();
                NetWorld ada = starter.join(idle(), server.invite()).world()) {
            playUntil(ada, match -> !printed.isEmpty());
            assertThat(printed).containsExactly("Others join with --match match-2");

            try (NetWorld ben =
                    network("--match match-2").join(idle(), server.invite()).world()) {
                playUntil(ben, match -> ben.getConnectionState() == ConnectionState.PLAYING);
                playUntil(ada, match -> match.ranking().size() == 2);
                assertThat(ada.getDisconnect()).isEmpty();
            }
            assertThat(refusalOf("--start", server)).contains("limit of matches, 2");
            assertThat(refusalOf("--match match-3", server)).contains("no room named");
            assertThat(matches.list()).extracting(Matches.Listing::name).containsExactly(Matches.MAIN, "match-2");
        }
    }

    private static String refusalOf(String flags, Network.Server server) throws InterruptedException {
        try (NetWorld client = network(flags).join(idle(), server.invite()).world()) {
            playUntil(client, match -> false);
            return client.getDisconnect().orElseThrow().message();
        }
    }

    private static NetWorld.Builder idle() {
        return Arenas.builder().service(Controls.class, own -> new Intent(0, 0, 0, false, false));
    }

    @Test
    @Timeout(60)
    void recordingOfTheMainMatchIsCompleteAtTheEnd(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("match.replay");
        Network network =
                new Network(new Arguments(List.of("--port", "0", "--record", file.toString())), printed -> {});
        Network.Server server = network.dedicated();
        server.matches().start("127.0.0.1");
        try (NetWorld client =
                network("--name Ada").join(idle(), server.invite()).world()) {
            playUntil(client, match -> match.getServerWorldTimeSeconds() > 2);
        }

        network.finish();

        try (Replay replay = Replay.open(file)) {
            assertThat(replay.isComplete()).isTrue();
            assertThat(replay.duration()).isGreaterThan(1.5);
        }
    }

    @Test
    void profileIsWrittenAtTheEnd(@TempDir Path folder) {
        Path page = folder.resolve("profile.html");
        Network network =
                new Network(new Arguments(List.of("--port", "0", "--profile", page.toString())), printed -> {});
        NetWorld server =
                network.dedicated().matches().rooms().find(Matches.MAIN).orElseThrow();

        network.finish();

        assertThat(server.getDisconnect()).isPresent();
        assertThat(page).content().contains("Traffic sent by Server");
    }

    @Test
    void fleetAgreesWithTheServer() {
        assertThat(Path.of("fleet.yaml"))
                .content()
                .contains(
                        "- name: " + Fleet.PORT_NAME,
                        "portPolicy: Passthrough",
                        "capacity: " + Fleet.CAPACITY,
                        "capacity: " + Flag.MATCHES.otherwise,
                        "terminationGracePeriodSeconds: " + Fleet.GRACE_PERIOD.toSeconds());
    }

    /** The time limit is less than the grace period, so only the round's end can close the server. */
    @Test
    @Timeout(120)
    void underAgonesItHostsOnTheNamedPortAndFinishesItsRoundAfterSigterm() throws Exception {
        CompletableFuture<String> invite = new CompletableFuture<>();
        HttpServer sidecar = sidecar(invite);
        ProcessBuilder command = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "--dedicated",
                        "--agones",
                        "--round=5")
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment()
                .put(
                        "AGONES_SDK_HTTP_PORT",
                        Integer.toString(sidecar.getAddress().getPort()));
        Process server = command.start();
        try (NetWorld client = network("--name Ada").join(idle(), invite.get()).world()) {
            assumeTrue(server.supportsNormalTermination(), "This platform has no SIGTERM.");
            playUntil(client, match -> match.result() == null && match.secondsLeft() > 1);

            server.destroy();

            playUntil(client, match -> match.result() != null);
            assertThat(client.getDisconnect()).isEmpty();
            playUntil(client, match -> false);
            assertThat(client.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
            assertThat(server.waitFor()).isIn(0, 143);
        } finally {
            server.destroyForcibly();
            sidecar.stop(0);
        }
    }

    private static void playUntil(NetWorld client, Predicate<Match> done) throws InterruptedException {
        while (client.getDisconnect().isEmpty()
                && !(client.getGameState() instanceof Match match && done.test(match))) {
            client.tick(0.02f);
            Thread.sleep(20);
        }
    }

    /** It names a free port on loopback, and takes the invite. */
    private static HttpServer sidecar(CompletableFuture<String> invite) throws IOException {
        byte[] gameServer;
        try (DatagramSocket free = new DatagramSocket(0, InetAddress.getLoopbackAddress())) {
            gameServer = """
                    {"status": {"state": "Allocated", "address": "127.0.0.1", "ports": [{"name": "default", "port": %d}]}}
                    """.formatted(free.getLocalPort()).getBytes(UTF_8);
        }
        HttpServer sidecar = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        sidecar.createContext("/", exchange -> {
            try (exchange) {
                String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
                if (exchange.getRequestURI().getPath().equals("/metadata/annotation")) {
                    invite.complete(JsonParser.parseString(body)
                            .getAsJsonObject()
                            .get("value")
                            .getAsString());
                }
                exchange.sendResponseHeaders(200, gameServer.length);
                exchange.getResponseBody().write(gameServer);
            }
        });
        sidecar.start();
        return sidecar;
    }

    private static Network network(String line) {
        return new Network(new Arguments(List.of(line.split(" "))), printed -> {});
    }
}
