package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.testkit.Pusher.Crate;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures, and prints, the table on inputs and resimulation of the page on prediction. */
@Tag("slow")
final class StepFeelTest {
    private static final double FRAME_STEP = Pusher.SPEED / 60;

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "50, 10, 1", "150, 0, 5", "150, 20, 5", "300, 40, 10", "150, 20, 20"})
    void playersFollowAndPushWithoutCorrections(int roundTripMillis, int jitterMillis, int lossPercent) {
        NetConditions conditions = NetConditions.perfect()
                .withLatency(Duration.ofMillis(roundTripMillis / 2))
                .withJitter(Duration.ofMillis(jitterMillis))
                .withLoss(lossPercent / 100.0);
        double following = correctedShare(conditions, false);
        double pushing = correctedShare(conditions, true);
        double jump = largestFrameOfATurningPlayer(conditions);
        Waits waits = waits(conditions);
        System.out.printf(
                Locale.ROOT,
                "| %d ms, %d ms, %d%% | %.1f%% | %.1f%% | %.2f | %.0f ms, %.0f ms | %.1f%% |%n",
                roundTripMillis,
                jitterMillis,
                lossPercent,
                100 * following,
                100 * pushing,
                jump,
                1000 * waits.seconds.getAverage(),
                1000 * waits.seconds.getMax(),
                100 * waits.lateShare);
        assertThat(following).isLessThan(0.03);
        assertThat(pushing).isLessThan(0.03);
        if (lossPercent <= 5) {
            assertThat(jump).isLessThanOrEqualTo(2);
            assertThat(waits.seconds.getMax()).isLessThanOrEqualTo(1.5 / 30 + 2 * jitterMillis / 1000.0);
            assertThat(waits.lateShare).isLessThan(0.02);
        }
    }

    @Test
    void kickedCrateIsDrawnMovingInTheFrameOfTheKick() {
        try (Rig rig = new Rig(
                false,
                30,
                NetConditions.perfect().withLatency(Duration.ofMillis(75)).withLoss(0.05))) {
            NetWorld ada = rig.join(60);
            rig.server.spawn(Crate.class, crate -> crate.setLocation(50, 0, 0));
            Pusher own = possess(rig, ada, 0, 0);
            Film film = new Film(rig, ada.getActors(Crate.class).get(0));
            List<Integer> kickFrames = new ArrayList<>();
            int[] steps = {0};
            own.kicks = () -> ++steps[0] % 61 == 0 && kickFrames.add(film.places.size());
            rig.run(30);
            assertThat(kickFrames)
                    .hasSizeGreaterThan(10)
                    .allSatisfy(frame -> assertThat(film.places.get(frame).y()
                                    - film.places.get(frame - 1).y())
                            .isGreaterThan(0.05f));
        }
    }

    @Test
    void agreeingStatesCauseNoReplay() {
        try (Rig rig = new Rig(
                false,
                30,
                NetConditions.perfect().withLatency(Duration.ofMillis(75)).withLoss(0.05))) {
            Pusher own = possess(rig, rig.join(60), 0, 0);
            own.right = () -> 0.37;
            rig.run(3);
            own.replays = 0;
            rig.run(20);
            assertThat(own.getLocation().x()).isGreaterThan(40);
            assertThat(own.replays).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.97, 1.04, 1.5, 4})
    void clientWhoseClockRunsFastGainsNoStep(double speed) {
        try (Rig rig = new Rig(false, 30, NetConditions.perfect().withLatency(Duration.ofMillis(75)))) {
            NetWorld cheat = rig.join(60);
            Pusher own = possess(rig, cheat, 0, 0);
            Pusher original = rig.server.getActors(Pusher.class).get(0);
            own.right = () -> 1;
            original.inputs = 0;
            rig.setSpeed(cheat, speed);
            rig.run(10);
            rig.stall(cheat, 5, true);
            rig.run(10);
            // The stall earns only the half second of inputs that may be buffered, and the quarter for which the last
            // is repeated.
            assertThat(original.inputs).isLessThanOrEqualTo(15 * 30 + 15 + 8).isGreaterThan(speed < 1.05 ? 14 * 30 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, true", "true, false", "false, true", "false, false"})
    void clientTakesTheServersStepAfterAStall(boolean ofServer, boolean reported) {
        try (Rig rig = new Rig(false, 30, NetConditions.perfect().withLatency(Duration.ofMillis(75)))) {
            NetWorld ada = rig.join(60);
            Pusher own = possess(rig, ada, 0, 0);
            Pusher original = rig.server.getActors(Pusher.class).get(0);
            own.right = () -> 1;
            rig.run(2);
            rig.stall(ofServer ? rig.server : ada, 1, reported);
            rig.run(1.6);
            int[] fresh = {0};
            original.onInput = time -> fresh[0]++;
            rig.run(1);
            assertThat(fresh[0]).isBetween(29, 31);
            assertThat(own.getLocation().x() - original.getLocation().x()).isBetween(0f, Pusher.SPEED * 0.2f);
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 30", "30, 10", "30, 144", "60, 50", "10, 60", "144, 60"})
    void inputsAreOnTimeAtAnyTickAndFrameRate(int ticksPerSecond, int framesPerSecond) {
        try (Rig rig = new Rig(false, ticksPerSecond, NetConditions.perfect().withLatency(Duration.ofMillis(40)))) {
            Pusher own = possess(rig, rig.join(framesPerSecond), 0, 0);
            Random hand = new Random(1);
            own.right = hand::nextDouble;
            rig.run(3);
            own.replays = 0;
            rig.run(20);
            assertThat(own.getLocation().x()).isGreaterThan(50);
            assertThat(own.replays).isZero();
        }
    }

    @Test
    void switchingACopyEitherWayBlendsOver() {
        try (Rig rig = new Rig(false, 30, NetConditions.perfect().withLatency(Duration.ofMillis(75)))) {
            NetWorld watcher = rig.join(60);
            possess(rig, rig.join(60), 0, 0).right = () -> 1;
            Pusher copy = watcher.getActors(Pusher.class).get(0);
            Pusher original = rig.server.getActors(Pusher.class).get(0);
            Film film = new Film(rig, copy);
            rig.run(2);
            film.cut();
            for (boolean on : List.of(false, true, false, true)) {
                copy.setNetResimulated(on);
                rig.run(2);
                assertThat(copy.getSmoothedLocation().x()
                                > original.getLocation().x())
                        .isEqualTo(on);
            }
            assertThat(film.steps().getMax()).isLessThan(2 * FRAME_STEP);
            assertThat(film.places)
                    .isSortedAccordingTo(Comparator.comparingDouble(place -> Math.round(100 * place.x())));
        }
    }

    /** The share of a client's steps whose first run left its pawn anywhere else than the server's did. */
    private static double correctedShare(NetConditions conditions, boolean pushesCrate) {
        try (Rig rig = new Rig(false, 30, conditions)) {
            Pusher first = possess(rig, rig.join(60), pushesCrate ? 0 : 2, pushesCrate ? 1.5f : 0);
            Pusher second = possess(rig, rig.join(60), 0, 0);
            Pusher original = rig.server.getActors(Pusher.class).get(1);
            if (pushesCrate) {
                rig.server.spawn(Crate.class, crate -> crate.setLocation(3, 0.7f, 0));
            }
            first.right = () -> 0.71;
            second.right = () -> 1;
            rig.run(3);
            second.firstRuns.clear();
            rig.run(60);
            assertThat(original.getLocation().x()).isBetween(100f, 0.9f * 63 * Pusher.SPEED);
            return second.firstRuns.entrySet().stream()
                    .filter(run -> original.firstRuns.containsKey(run.getKey()))
                    .mapToInt(run -> run.getValue().equals(original.firstRuns.get(run.getKey())) ? 0 : 1)
                    .average()
                    .orElseThrow();
        }
    }

    /** In true steps. The player starts, stops and turns round at random. */
    private static double largestFrameOfATurningPlayer(NetConditions conditions) {
        try (Rig rig = new Rig(false, 30, conditions)) {
            NetWorld watcher = rig.join(60);
            Pusher own = possess(rig, rig.join(60), 0, 0);
            Film film = new Film(rig, watcher.getActors(Pusher.class).get(0));
            Random hand = new Random(1);
            for (int turn = 0; turn < 80; turn++) {
                int direction = hand.nextInt(3) - 1;
                own.right = () -> direction;
                rig.run(0.3 + hand.nextDouble());
            }
            return film.steps().getMax() / FRAME_STEP;
        }
    }

    private record Waits(DoubleSummaryStatistics seconds, double lateShare) {}

    /** From the first moment at which an input can have arrived, which is its making and the latency, to its step on the server. */
    private static Waits waits(NetConditions conditions) {
        try (Rig rig = new Rig(false, 30, conditions)) {
            Pusher own = possess(rig, rig.join(60), 0, 0);
            rig.run(3);
            Map<Double, Double> made = new LinkedHashMap<>();
            DoubleSummaryStatistics waits = new DoubleSummaryStatistics();
            own.onInput = time -> made.put(time, rig.seconds());
            rig.server.getActors(Pusher.class).get(0).onInput = time -> {
                if (made.containsKey(time)) {
                    waits.accept(rig.seconds() - made.get(time) - conditions.latencyNanos / 1e9);
                }
            };
            rig.run(60);
            own.onInput = time -> {};
            rig.run(1);
            return new Waits(waits, 1 - (double) waits.getCount() / made.size());
        }
    }

    /** Gives the newest player a pusher, and returns that player's copy. */
    private static Pusher possess(Rig rig, NetWorld client, float x, float y) {
        List<PlayerController> players = rig.server.getActors(PlayerController.class);
        players.get(players.size() - 1).possess(rig.server.spawn(Pusher.class, pusher -> pusher.setLocation(x, y, 0)));
        rig.run(2);
        return client.getLocalPlayerController().getPawn(Pusher.class);
    }
}
