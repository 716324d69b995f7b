package dev.onrep.agones;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.EndPlayReason;
import dev.onrep.GameMode;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;
import dev.onrep.testkit.TestSession;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test signals a server in a process of its own, which does what a line on its standard input asks. */
@Tag("slow")
final class SigtermTest extends HostedServer {
    private static final String CLOSED = "ended play: QUIT";

    private Process process;

    @AfterEach
    void endProcess() {
        if (process != null) {
            process.destroyForcibly();
        }
    }

    @Test
    void emptyServerLeavesWithoutWaitingForItsGracePeriod() throws Exception {
        terminate(0, Duration.ofHours(1));

        assertEndsInOrder();
    }

    @ParameterizedTest
    @ValueSource(strings = {"leave", "finish"})
    void matchGoesOnUntilItsPlayersLeaveOrItIsFinished(String ending) throws Exception {
        terminate(1, Duration.ofHours(1));
        tickUntil(() -> sidecar.players == sidecar.capacity);
        rounds(2);

        assertThat(ask("report")).endsWith("terminating true, player PLAYING").doesNotContain(CLOSED, "hook");
        assertThat(sidecar.state).isEqualTo("Ready");

        tell(ending);
        assertEndsInOrder();
    }

    @Test
    void matchThatOutlastsTheGracePeriodIsClosed() throws Exception {
        terminate(1, Duration.ofSeconds(1));

        assertEndsInOrder();
    }

    private void terminate(int players, Duration grace) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Game.class.getName(),
                        Integer.toString(players),
                        grace.toString())
                .redirectErrorStream(true);
        builder.environment().put("AGONES_SDK_HTTP_PORT", Integer.toString(sidecar.port));
        process = builder.start();
        Assumptions.assumeTrue(process.supportsNormalTermination(), "This platform has no SIGTERM.");
        tickUntil(() -> sidecar.state.equals("Ready") && sidecar.players == players);
        assertThat(sidecar.annotations).containsEntry("agones.dev/sdk-invite-web", "7022 is 7022");
        process.toHandle().destroy();
    }

    private void tell(String line) throws IOException {
        process.getOutputStream().write((line + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private String ask(String line) throws IOException {
        tell(line);
        StringBuilder printed = new StringBuilder();
        for (String next;
                printed.indexOf("terminating") < 0
                        && (next = process.inputReader().readLine()) != null; ) {
            printed.append(next);
        }
        return printed.toString();
    }

    private void assertEndsInOrder() {
        tickUntil(() -> !process.isAlive());
        assertThat(process.inputReader().lines()).containsSubsequence(CLOSED, "the game's hook runs");
        assertThat(sidecar.state).isEqualTo("Shutdown");
    }

    static final class Game {
        public static void main(String[] args) throws IOException, InterruptedException {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("the game's hook runs")));
            int bound = Agones.awaitPort("web");
            TestSession match = TestSession.dedicated(
                    LEVEL,
                    builder -> builder.listener(new WorldListener() {
                        @Override
                        public void actorEndedPlay(Actor actor, EndPlayReason reason) {
                            if (actor instanceof GameMode) {
                                System.out.println("ended play: " + reason);
                            }
                        }
                    }));
            NetWorld player = args[0].equals("0") ? null : match.join();
            Agones agones = Agones.attach(match.server(), Map.of("web", (host, port) -> port + " is " + bound));
            agones.setGracePeriod(Duration.parse(args[1]));
            BufferedReader orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
            // It never returns, so only the signal can end this process.
            for (; ; Thread.sleep(10)) {
                switch (orders.ready() ? orders.readLine() : "") {
                    case "leave" -> player.close();
                    case "finish" -> match.server().close();
                    case "report" ->
                        System.out.println(
                                "terminating " + agones.isTerminating() + ", player " + player.getConnectionState());
                    default -> match.tick(1);
                }
            }
        }
    }
}
