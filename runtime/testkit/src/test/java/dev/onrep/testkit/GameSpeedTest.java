package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The network keeps its own time, whatever the game's does. */
final class GameSpeedTest {
    private static final NetConditions LAGGY = NetConditions.perfect().withLatency(Duration.ofMillis(30));

    private final Rig rig = new Rig(false, 30, LAGGY);
    private final NetWorld client = rig.join(60);

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.01, 50})
    void updatesAndLostCallsGoOutAtAnySpeed(double speed) {
        Counter counter = Counter.spawn(rig);
        counter.setNetUpdateFrequency(2);
        rig.setSpeed(rig.server, speed);
        rig.setSpeed(client, speed);
        rig.network.conditions = LAGGY.withLoss(1);
        rig.run(0.2);
        counter.value = 7;
        counter.clientSure();
        Counter.on(client).serverSure(new byte[0]);
        rig.run(0.8);
        rig.network.conditions = LAGGY;
        rig.run(2);

        assertThat(Counter.on(client).value).isEqualTo(7);
        assertThat(Counter.on(client).reliable).isOne();
        assertThat(counter.reliable).isOne();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, 1})
    void silentServerTimesOutInRealSeconds(double speed) {
        rig.setSpeed(client, speed);
        rig.network.conditions = LAGGY.withLoss(1);
        rig.run(14);
        assertThat(client.getDisconnect()).isEmpty();
        rig.run(2);
        assertThat(client.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.TIMED_OUT);
    }

    @Test
    void timersStandStillInAPause() {
        int[] rings = {0};
        Counter.spawn(rig).setTimer(0.5f, true, () -> rings[0]++);
        rig.setSpeed(rig.server, 0);
        rig.run(5);
        assertThat(rings[0]).isZero();
        rig.setSpeed(rig.server, 1);
        rig.run(1.2);
        assertThat(rings[0]).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5, 0.97, 1.03, 4})
    void clientsServerTimeFollowsTheServersSpeed(double speed) {
        rig.setSpeed(rig.server, speed);
        rig.run(2);
        for (int i = 0; i < 30; i++) {
            assertThat(clockError()).isLessThan(0.2 * Math.max(1, speed));
            rig.run(1);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void clientsServerTimeIsRightTwoSecondsAfterTheServerStalled(boolean reported) {
        rig.stall(rig.server, 8, reported);
        rig.run(8 + 2);
        assertThat(clockError()).isLessThan(0.2);
    }

    enum Trouble {
        CLIENT_FREEZES,
        CLIENT_WITH_A_FIXED_STEP_FREEZES,
        SERVER_FREEZES,
        OUTAGE
    }

    @ParameterizedTest
    @EnumSource(Trouble.class)
    void drawingDelayIsBackWithinHalfASecond(Trouble trouble) {
        Runner runner = rig.server.spawn(Runner.class, fresh -> fresh.runs = true);
        rig.run(3);
        double usual = drawingDelay(runner);
        switch (trouble) {
            case CLIENT_FREEZES -> rig.stall(client, 1, true);
            case CLIENT_WITH_A_FIXED_STEP_FREEZES -> rig.stall(client, 1, false);
            case SERVER_FREEZES -> rig.stall(rig.server, 1, true);
            case OUTAGE -> rig.network.conditions = LAGGY.withLoss(1);
        }
        rig.run(1);
        rig.network.conditions = LAGGY;
        rig.run(0.5);
        for (int i = 0; i < 10; i++) {
            assertThat(drawingDelay(runner)).isCloseTo(usual, within(0.06));
            rig.run(0.3);
        }
    }

    private double drawingDelay(Runner original) {
        return Film.distance(original.getLocation(), Rig.runnerOn(client).getSmoothedLocation()) / Runner.SPEED;
    }

    private double clockError() {
        return Math.abs(client.getGameState().getServerWorldTimeSeconds()
                - rig.server.getGameState().getServerWorldTimeSeconds());
    }
}
