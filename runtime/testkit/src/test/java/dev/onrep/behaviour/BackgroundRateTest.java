package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures a transfer in virtual time, beside a game whose one number rises in each tick. It prints what the manual reports. */
@Tag("slow")
final class BackgroundRateTest {
    private static final int PARTS = 10;

    private record Figures(double bytesPerSecond, double meanLag, int usualLag, int worstLag) {}

    @ParameterizedTest
    @CsvSource({
        "0, 0, 0, 0, 0.95",
        "25, 0, 0, 0, 0.95",
        "50, 10, 0.01, 0, 0.9",
        "50, 0, 0, 2500000, 0.9",
        "75, 20, 0.05, 0, 0.9"
    })
    void twentyMegabytesComeAtTheRateAndDelayNoUpdate(
            int latency, int jitter, double loss, int bandwidth, double leastShare) {
        NetConditions network = network(latency, jitter, loss, bandwidth);
        Figures alone = play(network, 0, 200);
        Figures beside = play(network, 20_000_000, 200);
        System.out.println(network + "\n  alone " + alone + "\n  beside " + beside);

        assertThat(beside.bytesPerSecond()).isBetween(leastShare * 2_000_000, 2_000_000.0);
        assertThat(beside.usualLag()).isLessThanOrEqualTo(alone.usualLag() + 2);
        assertThat(beside.worstLag()).isLessThanOrEqualTo(alone.worstLag() + 2);
    }

    @ParameterizedTest
    @CsvSource({
        "50, 1000000, 400, 0.7",
        "50, 200000, 400, 0.6",
        "50, 40000, 600, 0.2",
        "15, 20000, 300, 0.2",
        "50, 20000, 560, 0"
    })
    void gameWinsOnANarrowPath(int latency, int bandwidth, int bytesPerTick, double leastShare) {
        NetConditions network = network(latency, 0, 0, bandwidth);
        Figures alone = play(network, 0, bytesPerTick);
        Figures beside = play(network, (int) (bandwidth * Math.max(2, 20 * leastShare)), bytesPerTick);
        System.out.println(network + ", game " + 30 * bytesPerTick + "\n  alone " + alone + "\n  beside " + beside);

        assertThat(beside.bytesPerSecond()).isGreaterThan(leastShare * bandwidth);
        assertThat(beside.meanLag()).isLessThanOrEqualTo(alone.meanLag() + 2);
        assertThat(beside.worstLag()).isLessThanOrEqualTo(alone.worstLag() + 12);
    }

    @Test
    void lossAndJitterAreNotTakenForAFullPath() {
        Figures beside = play(Setting.LOSSY, 10_000_000, 200);
        System.out.println(Setting.LOSSY + "\n  beside " + beside);

        assertThat(beside.bytesPerSecond()).isGreaterThan(500_000);
    }

    @NetClass
    static class Ticker extends Actor {
        @Replicated
        int tick;

        @Replicated
        byte[] load = {};
    }

    private static NetConditions network(int latency, int jitter, double loss, int bandwidth) {
        NetConditions wide = NetConditions.perfect()
                .withLatency(Duration.ofMillis(latency))
                .withJitter(Duration.ofMillis(jitter))
                .withLoss(loss);
        return bandwidth == 0 ? wide : wide.withBandwidth(bandwidth);
    }

    /** The bytes go in several calls, all made at once, because the tests' heap is small. */
    private static Figures play(NetConditions network, int bytes, int bytesPerTick) {
        try (TestSession session = TestSession.dedicated(
                        Gate.LEVEL, builder -> builder.service(Journal.class, new Journal()))
                .conditions(network)) {
            NetWorld client = session.join();
            Ticker ticker = session.server().spawn(Ticker.class);
            session.settle();
            for (int i = 0; i < 90; i++) {
                step(session, ticker, bytesPerTick);
            }
            for (int part = 0; bytes > 0 && part < PARTS; part++) {
                session.controllerOf(client).getPawn(Trader.class).clientFile(part, new byte[bytes / PARTS]);
            }
            List<Integer> lags = new ArrayList<>();
            while (bytes == 0 ? lags.size() < 330 : Trader.of(client).heard.size() < PARTS) {
                step(session, ticker, bytesPerTick);
                lags.add(ticker.tick - session.replicaOf(ticker, client).tick);
                assertThat(lags).hasSizeLessThan(9000);
            }
            Collections.sort(lags);
            return new Figures(
                    Math.floor(30.0 * bytes / lags.size()),
                    lags.stream().mapToInt(lag -> lag).average().orElseThrow(),
                    lags.get(lags.size() * 95 / 100),
                    lags.get(lags.size() - 1));
        }
    }

    private static void step(TestSession session, Ticker ticker, int bytesPerTick) {
        ticker.load = new byte[bytesPerTick];
        new SplittableRandom(++ticker.tick).nextBytes(ticker.load);
        session.tick(1);
    }
}
