package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.onrep.NetConnection;
import dev.onrep.NetFault;
import dev.onrep.NetWorld;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What calls cost, and which of them pass, does not depend on how fast either side ticks. */
final class FrameRateTest {
    private static final NetConditions LAGGY = NetConditions.perfect().withLatency(Duration.ofMillis(40));

    @ParameterizedTest
    @CsvSource({"30, 60", "30, 240", "10, 60", "10, 240", "120, 20", "5, 500"})
    void cleanPathCarriesEachCallOnceAndShowsNoLoss(int serverRate, int frameRate) {
        try (Rig rig = new Rig(false, serverRate, LAGGY)) {
            NetWorld client = rig.join(frameRate);
            Counter counter = Counter.spawn(rig);
            NetConnection connection = client.getNetDriver().getServerConnection();
            rig.beforeEachFrame(client, () -> Counter.on(client).serverSure(new byte[20]));
            rig.run(8);
            long bytes = connection.getStats().bytesSent();
            int calls = counter.reliable;
            for (int i = 0; i < 10; i++) {
                rig.run(1);
                assertThat(connection.getStats().loss()).isZero();
                assertThat(counter.getNetConnection().getStats().loss()).isZero();
            }
            assertThat(counter.reliable - calls).isCloseTo(10 * frameRate, withinPercentage(3));
            assertThat((connection.getStats().bytesSent() - bytes) / (counter.reliable - calls))
                    .isLessThan(45);
        }
    }

    @Test
    void floodOfUnreliableCallsCostsNoReliableOneAndTheCallerIsTold() {
        try (Rig rig = new Rig(false, 30, LAGGY)) {
            NetWorld client = rig.join(1000);
            Counter counter = Counter.spawn(rig);
            Counter replica = Counter.on(client);
            rig.beforeEachFrame(client, replica::serverLoose);
            for (int i = 0; i < 60; i++) {
                replica.serverSure(new byte[0]);
                rig.run(0.5);
            }
            assertThat(counter.reliable).isEqualTo(60);
            assertThat(counter.unreliable).isBetween(30 * 590, 34 * 600);
            assertThat(client.getFaults())
                    .extracting(NetFault::member, NetFault::kind)
                    .containsExactly(tuple("Counter.serverLoose", NetFault.Kind.OVER_RATE));
        }
    }

    @Test
    void burstIsFourSecondsWorthOnABusyConnection() {
        try (Rig rig = new Rig(false, 30, LAGGY)) {
            NetWorld client = rig.join(60);
            Counter counter = Counter.spawn(rig);
            Counter replica = Counter.on(client);
            replica.serverLimited();
            rig.beforeEachFrame(client, replica::serverLoose);
            rig.run(30);
            IntStream.range(0, 50).forEach(i -> replica.serverLimited());
            rig.run(1);
            assertThat(counter.limited).isEqualTo(1 + 4 * 2);
            assertThat(client.getFaults()).extracting(NetFault::count).containsExactly(42L);
        }
    }

    @Test
    void callsThatAnOutageHeldBackAllPass() {
        try (Rig rig = new Rig(false, 30, LAGGY)) {
            NetWorld client = rig.join(60);
            Counter counter = Counter.spawn(rig);
            rig.network.conditions = LAGGY.withLoss(1);
            for (int i = 0; i < 20; i++) {
                Counter.on(client).serverLimited();
                rig.run(0.5);
            }
            rig.network.conditions = LAGGY;
            rig.run(3);
            assertThat(counter.limited).isEqualTo(20);
        }
    }
}
