package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetConnection;
import dev.onrep.NetStats;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

final class TestSessionTest {
    private static final Level LEVEL =
            Level.builder("level").place("counter", Counter.class).build();

    @NetClass
    static class Counter extends Actor {
        @Replicated
        int count;

        @Replicated
        String label = "same";

        @Override
        protected void tick(float seconds) {
            if (hasAuthority()) {
                count++;
            }
        }
    }

    @Test
    void assertConvergedPausesTheGameAndThenLetsItGoOn() {
        try (TestSession session = TestSession.dedicated(LEVEL).conditions(Setting.LOSSY)) {
            NetWorld client = session.join();
            Counter counter = session.server().getActors(Counter.class).get(0);
            int before = counter.count;

            session.assertConverged();
            assertThat(session.replicaOf(counter, client).count).isEqualTo(before);

            session.tick(3);
            assertThat(counter.count).isEqualTo(before + 3);
        }
    }

    @Test
    void settleWaitsForAClientThatIsDisconnecting() {
        try (TestSession session = TestSession.dedicated(Level.builder("empty").build())) {
            NetWorld leaving = session.join();
            NetWorld staying = session.join();
            session.settle();

            leaving.disconnect();
            session.settle();

            assertThat(leaving.getDisconnect()).isPresent();
            assertThat(staying.getGameState().getPlayerArray()).hasSize(1);
        }
    }

    @Test
    void oneClientCanFallSilentWhileTheOthersPlay() {
        try (TestSession session = TestSession.dedicated(LEVEL)) {
            NetWorld ada = session.join();
            NetWorld ben = session.join();
            NetConnection bens =
                    session.controllerOf(ben, PlayerController.class).getNetConnection();
            assertThat(bens.getPlayerController(PlayerController.class)).isSameAs(session.controllerOf(ben));
            session.conditions(ben, NetConditions.perfect().withLoss(1));

            assertThatThrownBy(() -> session.tickUntil(() -> false))
                    .hasMessageContainingAll("still false", "Client 2: TIMED_OUT");

            assertThat(bens.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.TIMED_OUT);
            assertThat(ada.getDisconnect()).isEmpty();
        }
    }

    @Test
    void assertConvergedNamesEachFieldThatDiffers() {
        try (TestSession session = TestSession.dedicated(LEVEL)) {
            NetWorld client = session.join();
            session.assertConverged();
            Counter replica = client.getActors(Counter.class).get(0);
            replica.label = "changed";
            replica.count = -1;

            assertThatThrownBy(session::assertConverged)
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("counter.label is same on the server but changed on Client 1")
                    .hasMessageContaining("counter.count is ");
        }
    }

    @Test
    void assertConvergedFailsOnANetworkThatDeliversNothing() {
        Consumer<NetWorld.Builder> patient = builder -> builder.timeout(Duration.ofHours(1));
        try (TestSession session = TestSession.dedicated(LEVEL, patient)) {
            session.join(patient);
            session.conditions(NetConditions.perfect().withLoss(1));
            session.server().spawn(Counter.class);

            assertThatThrownBy(session::assertConverged)
                    .hasMessageContainingAll("not come to rest", "Client 1 lacks Counter_");
        }
    }

    @Test
    void sameSeedGivesTheSameRun() {
        assertThat(history(1)).isEqualTo(history(1)).isNotEqualTo(history(2));
    }

    private static List<Integer> history(long seed) {
        try (TestSession session = TestSession.dedicated(LEVEL).seed(seed).conditions(Setting.LOSSY)) {
            Counter replica = session.join().getActors(Counter.class).get(0);
            List<Integer> seen = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                session.tick(1);
                seen.add(replica.count);
            }
            return seen;
        }
    }

    @Test
    void statsFollowTheConditions() {
        NetConditions conditions =
                NetConditions.perfect().withLatency(Duration.ofMillis(100)).withLoss(0.2);
        try (TestSession session = TestSession.dedicated(LEVEL).conditions(conditions)) {
            NetWorld client = session.join();
            session.tick(900);

            NetStats down = session.server()
                    .getNetDriver()
                    .getClientConnections()
                    .get(0)
                    .getStats();
            NetStats up = client.getNetDriver().getServerConnection().getStats();
            assertThat(down.roundTrip()).isBetween(Duration.ofMillis(200), Duration.ofMillis(270));
            assertThat(down.loss()).isBetween(0.1, 0.4);
            assertThat((double) up.bytesReceived() / down.bytesSent()).isBetween(0.7, 0.9);
        }
    }

    @Test
    void conditionsOutOfRangeAreRefused() {
        assertThatThrownBy(() -> NetConditions.perfect().withLoss(20)).hasMessageContaining("For 20%, write 0.2");
        assertThatThrownBy(() -> NetConditions.perfect().withLatency(Duration.ofMillis(-1)))
                .hasMessageContaining("negative");
    }
}
