package dev.onrep.agones;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.EndPlayReason;
import dev.onrep.GameMode;
import dev.onrep.NetWorld;
import dev.onrep.WorldListener;
import dev.onrep.testkit.TestSession;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
final class AgonesTest extends HostedServer {
    @Test
    void livesAMatchFromReadyToShutdown() {
        attach();
        tickUntil(() -> sidecar.state.equals("Ready"));
        assertThat(sidecar.invite()).isEqualTo(INVITE);
        assertThat(sidecar.requests).containsSubsequence("POST /health", "PUT /metadata/annotation", "POST /ready");
        assertThat(agones.getAddress()).contains(InetSocketAddress.createUnresolved("203.0.113.7", 7614));
        assertThat(agones.isAllocated()).isFalse();

        sidecar.annotations.put("map", "docks");
        sidecar.state = "Allocated";
        NetWorld ada = session.join();
        session.join();
        tickUntil(() -> agones.isAllocated() && sidecar.players == 2);
        assertThat(agones.getAnnotation("map")).contains("docks");
        assertThat(agones.getLabel("agones.dev/fleet")).contains("arena");
        assertThat(agones.getLabel("map")).isEmpty();
        ada.close();
        tickUntil(() -> sidecar.players == 1);

        session.server().close();
        tickUntil(() -> sidecar.state.equals("Shutdown"));
        assertThat(sidecar.count("POST /ready")).isOne();
        assertThat(sidecar.count("PUT /metadata/annotation")).isOne();
    }

    @Test
    void keptSeatCountsAsAPlayer() {
        attach();
        session.drop(session.join());
        session.tick(30);
        session.join();

        tickUntil(() -> sidecar.players == 2);
        rounds(3);
        assertThat(sidecar.players).isEqualTo(2);
    }

    @Test
    void worldThatDoesNotTickIsNeitherHealthyNorReady() throws InterruptedException {
        attach();
        Thread.sleep(200);
        assertThat(sidecar.requests).isEmpty();

        rounds(3);
        long before = sidecar.count("POST /health");
        Thread.sleep(200);

        assertThat(sidecar.count("POST /health")).isLessThanOrEqualTo(before + 2);
    }

    @Test
    void waitsForASidecarThatStartsLateAndForItsAddress() {
        sidecar.down = true;
        sidecar.state = "Starting";
        sidecar.address = "";
        attach();
        tickUntil(() -> sidecar.count("dropped") > 3);
        sidecar.down = false;
        rounds(3);
        assertThat(sidecar.state).isEqualTo("Starting");
        assertThat(agones.getAddress()).isEmpty();

        sidecar.address = "203.0.113.7";

        tickUntil(() -> sidecar.state.equals("Ready"));
        assertThat(sidecar.invite()).isEqualTo(INVITE);
    }

    @Test
    void repeatsWhatARestartingSidecarForgot() {
        sidecar.annotations.put("agones.dev/sdk-invite", INVITE);
        sidecar.appliesChanges = false;
        attach();
        tickUntil(() -> !sidecar.queued.isEmpty());
        rounds(2);
        assertThat(sidecar.count("POST /ready")).isOne();

        sidecar.restart();
        sidecar.appliesChanges = true;

        tickUntil(() -> sidecar.state.equals("Ready"));
    }

    @Test
    void restartDuringAMatchDoesNotPutItBackOnOffer() {
        attach();
        tickUntil(() -> sidecar.state.equals("Ready"));
        sidecar.state = "Allocated";
        sidecar.down = true;
        session.join();
        tickUntil(() -> sidecar.count("dropped") > 3);

        sidecar.down = false;
        rounds(25);

        assertThat(sidecar.state).isEqualTo("Allocated");
        assertThat(sidecar.players).isOne();
    }

    @Test
    void playersJoinWhileTheSidecarHangs() {
        sidecar.gate = new CountDownLatch(1);
        attach();
        tickUntil(() -> !sidecar.requests.isEmpty());

        assertThat(session.join().getConnectionState()).isEqualTo(ConnectionState.PLAYING);

        sidecar.gate.countDown();
        tickUntil(() -> sidecar.players == 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "<html>",
                "[]",
                "{}",
                "{\"status\": 5}",
                "{\"status\": {\"address\": \"a\", \"ports\": [{\"port\": 99999}]}}"
            })
    void healthGoesOnThroughAnswersThatMakeNoSense(String answer) {
        sidecar.brokenAnswer = answer;
        attach();
        rounds(3);

        sidecar.brokenAnswer = null;

        tickUntil(() -> sidecar.state.equals("Ready"));
    }

    @Test
    void countsOnlyWhatTheFleetHasRoomFor() {
        sidecar.hasCounter = false;
        session.join();
        session.join();
        attach();
        tickUntil(() -> sidecar.state.equals("Ready"));

        sidecar.capacity = 1;
        sidecar.hasCounter = true;

        tickUntil(() -> sidecar.players == 1);
    }

    @Test
    void closeTellsThePlayersAndGivesUpOnASidecarThatIsGone() {
        NetWorld ada = session.join();
        sidecar.down = true;
        attach();

        agones.close();
        session.tick(1);

        assertThat(ada.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
    }

    @Test
    void staysHealthyAndAsksForNoShutdownWhileTheLastHooksRun() {
        List<String> statesAfterSaving = new ArrayList<>();
        WorldListener saver = new WorldListener() {
            @Override
            public void actorEndedPlay(Actor actor, EndPlayReason reason) {
                long target = sidecar.count("POST /health") + 4;
                while (actor instanceof GameMode
                        && sidecar.count("POST /health") < target
                        && !sidecar.state.equals("Shutdown")) {
                    LockSupport.parkNanos(500_000);
                }
                statesAfterSaving.add(sidecar.state);
            }
        };
        try (TestSession match = TestSession.dedicated(LEVEL, builder -> builder.listener(saver))) {
            agones = Agones.attach(new HostedWorld(match.server()), List.of(), sidecar.port, Duration.ofMillis(50));
            match.server().execute(agones::close);
            match.tick(1);
        }
        tickUntil(() -> sidecar.state.equals("Shutdown"));
        assertThat(statesAfterSaving).containsOnly("Scheduled");
    }

    @Test
    void deletedServerIsTerminatingAndPlaysOn() {
        attach();
        NetWorld ada = session.join();
        tickUntil(() -> sidecar.state.equals("Ready"));
        assertThat(agones.isTerminating()).isFalse();

        sidecar.deletionTimestamp = 1_790_000_000;

        tickUntil(agones::isTerminating);
        rounds(3);
        assertThat(ada.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
    }

    @Test
    void idleTimeoutEndsOnlyAnAllocatedServerThatNobodyWants() {
        attach();
        agones.setIdleTimeout(Duration.ofMillis(20));
        tickUntil(() -> sidecar.state.equals("Ready"));
        rounds(10);
        sidecar.allocate(1);
        rounds(10);
        NetWorld ada = session.join();
        rounds(10);
        assertThat(ada.getConnectionState()).isEqualTo(ConnectionState.PLAYING);

        ada.close();

        tickUntil(() -> sidecar.state.equals("Shutdown"));
    }

    @Test
    void namesWhatIsWrongWithItsSetUp() {
        assertThat(Agones.portOf(null)).isEqualTo(9358);
        assertThat(Agones.portOf(" 9400\n")).isEqualTo(9400);
        assertThatThrownBy(() -> Agones.portOf("tcp://x")).hasMessageContaining("AGONES_SDK_HTTP_PORT is tcp://x");
        assertThatThrownBy(() -> Agones.attach(session.join(), (host, port) -> host))
                .hasMessageContaining("CLIENT");
    }
}
