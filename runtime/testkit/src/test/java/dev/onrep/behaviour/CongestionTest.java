package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetConnection;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A game that wants more than the link can carry. All times are virtual. */
final class CongestionTest {
    private static final NetConditions PATH = NetConditions.perfect().withLatency(Duration.ofMillis(50));

    @NetClass
    static class Mote extends Actor {
        @Replicated
        int stamp;

        @Replicated
        double noise;

        @Override
        protected void tick(float seconds) {
            if (hasAuthority()) {
                stamp++;
                noise = Math.sqrt(stamp);
            }
        }
    }

    private record Figures(double bytesPerSecond, int medianLagMillis, int highLagMillis, int worstOrdinaryLagMillis) {}

    private final TestSession session = TestSession.dedicated(InEverySetting.EMPTY);
    private final List<Mote> motes =
            Stream.generate(() -> session.server().spawn(Mote.class)).limit(400).toList();
    private NetWorld client;

    /** Runs 10 s to adapt, and then measures for 30 s. */
    private Figures measure(NetConditions conditions) {
        session.conditions(conditions);
        motes.get(0).setNetPriority(50);
        client = client == null ? session.join() : client;
        session.tick(300);
        NetConnection connection = client.getNetDriver().getServerConnection();
        long before = connection.getStats().bytesReceived();
        List<Integer> lags = new ArrayList<>();
        int worstOrdinary = 0;
        for (int tick = 0; tick < 900; tick++) {
            session.tick(1);
            lags.add(lagMillis(motes.get(0)));
            worstOrdinary = Math.max(worstOrdinary, lagMillis(motes.get(399)));
        }
        Collections.sort(lags);
        Figures figures = new Figures(
                (connection.getStats().bytesReceived() - before) / 30.0, lags.get(450), lags.get(890), worstOrdinary);
        System.out.println(conditions + ": " + figures);
        return figures;
    }

    private int lagMillis(Mote mote) {
        return (mote.stamp - session.replicaOf(mote, client).stamp) * 1000 / 30;
    }

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.05})
    void throughABottleneckDelayStaysBoundedAndHighPriorityStaysFresh(double loss) {
        Figures figures = measure(PATH.withBandwidth(40_000).withLoss(loss));

        assertThat(figures.bytesPerSecond()).isGreaterThan(30_000);
        assertThat(figures.medianLagMillis()).isLessThanOrEqualTo(200);
        assertThat(figures.highLagMillis()).isLessThanOrEqualTo(400);
        assertThat(figures.worstOrdinaryLagMillis()).isLessThan(1000);
    }

    @Test
    void rateFollowsABottleneckDownAndBackUp() {
        assertThat(measure(PATH).bytesPerSecond()).isGreaterThan(95_000);
        assertThat(measure(PATH.withBandwidth(10_000)).highLagMillis()).isLessThan(700);
        assertThat(measure(PATH).bytesPerSecond()).isGreaterThan(95_000);
    }

    @Test
    void neitherRandomLossNorJitterNorALongerPathIsTakenForCongestion() {
        assertThat(measure(PATH.withLoss(0.2).withJitter(Duration.ofMillis(60))).bytesPerSecond())
                .isGreaterThan(75_000);
        assertThat(measure(PATH.withLatency(Duration.ofMillis(250))).bytesPerSecond())
                .isGreaterThan(90_000);
    }
}
