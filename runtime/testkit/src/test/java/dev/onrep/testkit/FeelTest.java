package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Measures, and prints, the table of the page on prediction. A frame's true step is 0.1. */
final class FeelTest {
    @NetClass
    static class Drone extends Pawn {
        double seconds;
        boolean flies;

        @Override
        protected void tick(float elapsed) {
            if (flies) {
                seconds += elapsed;
                setLocation(Runner.pathAt(seconds).x(), Runner.pathAt(seconds).y(), 0);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "50, 10, 1", "150, 20, 5", "300, 40, 10", "150, 20, 20"})
    void othersGlideAndTheOwnerIsCorrectedOnlyWhenShoved(int roundTripMillis, int jitterMillis, int lossPercent) {
        NetConditions conditions = NetConditions.perfect()
                .withLatency(Duration.ofMillis(roundTripMillis / 2))
                .withJitter(Duration.ofMillis(jitterMillis))
                .withLoss(lossPercent / 100.0);
        try (Rig rig = new Rig(false, 30, conditions)) {
            NetWorld droneWatcher = rig.join(60);
            NetWorld playerWatcher = rig.join(60);
            NetWorld owner = rig.join(60);
            Drone drone = rig.server.spawn(Drone.class);
            Runner original = rig.possess();
            Film ofDrone = new Film(rig, droneWatcher.getActors(Drone.class).get(0));
            Film ofPlayer = new Film(rig, Rig.runnerOn(playerWatcher));
            Runner own = Rig.runnerOn(owner);
            Runnable input = own.stepEvery(2);
            Vec3[] predicted = {null};
            int[] corrections = {0};
            rig.beforeEachFrame(owner, () -> {
                input.run();
                predicted[0] = own.getLocation();
            });
            rig.afterEachFrame(owner, () -> corrections[0] += own.getLocation().equals(predicted[0]) ? 0 : 1);
            drone.flies = true;
            double start = rig.seconds();
            rig.run(5);
            ofDrone.cut();
            ofPlayer.cut();

            rig.run(60);

            String row = "| " + roundTripMillis + " ms | " + jitterMillis + " ms | " + lossPercent + "% | "
                    + cells(ofDrone, start) + cells(ofPlayer, start) + corrections[0] + " | ";
            assertThat(corrections[0]).isZero();
            assertThat(ofDrone.steps().getMax()).isLessThan(0.2);
            assertThat(ofDrone.errors(start + ofDrone.delay(start)).getAverage())
                    .isLessThan(0.1);
            assertThat(ofPlayer.steps().getMax()).isLessThan(0.3);
            for (int shove = 0; shove < 10; shove++) {
                original.advance(0.1);
                rig.run(6);
            }
            System.out.println(row + corrections[0] + " |");
            assertThat(corrections[0]).isEqualTo(10);
        }
    }

    private static String cells(Film film, double start) {
        double delay = film.delay(start);
        DoubleSummaryStatistics errors = film.errors(start + delay);
        return String.format(
                Locale.ROOT,
                "%.0f ms | %.2f, %.2f | %.2f | ",
                1000 * delay,
                errors.getAverage(),
                errors.getMax(),
                film.steps().getMax());
    }

    @Test
    void aFasterScreenSendsNoMoreThanOneOfSixtyFrames() {
        assertThat(bytesSentInTenSeconds(240)).isLessThan(bytesSentInTenSeconds(60) * 5 / 4);
    }

    private static long bytesSentInTenSeconds(int framesPerSecond) {
        try (Rig rig = new Rig(false, 30, NetConditions.perfect().withLatency(Duration.ofMillis(75)))) {
            NetWorld client = rig.join(framesPerSecond);
            rig.possess();
            Runner own = Rig.runnerOn(client);
            own.setTimer(1f / 30, true, own::step);
            rig.run(10);
            return client.getNetDriver().getServerConnection().getStats().bytesSent();
        }
    }
}
