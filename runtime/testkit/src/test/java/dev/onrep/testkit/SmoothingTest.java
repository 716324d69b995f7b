package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.Vec3;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class SmoothingTest {
    private static final NetConditions SLOW = NetConditions.perfect().withLatency(Duration.ofMillis(75));

    private Rig rig;
    private NetWorld watcher;

    @AfterEach
    void close() {
        if (rig != null) {
            rig.close();
        }
    }

    @ParameterizedTest
    @CsvSource({"30, 144, 1000", "60, 30, 1000", "10, 60, 1000", "30, 60, 10", "30, 60, 7", "120, 60, 20"})
    void replicaMovesEvenlyAtAnyTickRateFrameRateAndUpdateFrequency(int ticks, int frames, float updates) {
        rig = new Rig(false, ticks, SLOW);
        Runner runner = rig.server.spawn(Runner.class, created -> created.setNetUpdateFrequency(updates));
        Film film = new Film(rig, Rig.runnerOn(rig.join(frames)));
        runner.runs = true;
        rig.run(3);
        film.cut();

        rig.run(5);

        assertEven(film, frames, 0.15);
    }

    @Test
    void replicaStopsWhereTheServerStoppedWithoutOvershooting() {
        Pawn pawn = watched();
        Film film = new Film(rig, replica());
        rig.beforeEachFrame(
                rig.server,
                () -> pawn.setLocation(Math.min(5, pawn.getLocation().x() + 0.25f), 0, 0));

        rig.run(3);

        assertThat(film.places).extracting(Vec3::x).isSorted().startsWith(0f).endsWith(5f);
        assertThat(film.steps().getMax()).isLessThan(0.14);
    }

    @Test
    void blackoutIsBridgedForAQuarterOfASecondAndThenEasedOut() {
        Pawn pawn = watched();
        Film film = new Film(rig, replica());
        rig.beforeEachFrame(
                rig.server, () -> pawn.setLocation(pawn.getLocation().x() + 0.1f, 0, 0));
        rig.run(2);

        rig.network.conditions = SLOW.withLoss(1);
        rig.run(1);
        assertThat(replica().getSmoothedLocation().x() - replica().getLocation().x())
                .isCloseTo(0.25f * 3, within(0.01f));

        rig.network.conditions = SLOW;
        rig.run(4);
        assertThat(film.steps().getMax()).isLessThan(0.45);
        assertThat(replica().getLocation().x() - replica().getSmoothedLocation().x())
                .isBetween(0f, 0.4f);
    }

    @Test
    void delayGrowsWithJitter() {
        rig = new Rig(false, 30, SLOW);
        Runner runner = rig.server.spawn(Runner.class);
        Film film = new Film(rig, Rig.runnerOn(rig.join(60)));
        runner.runs = true;
        double start = rig.seconds();
        rig.run(5);
        double calm = film.delay(start);

        // The same mean latency, spread over 140 ms.
        rig.network.conditions =
                NetConditions.perfect().withLatency(Duration.ofMillis(5)).withJitter(Duration.ofMillis(140));
        rig.run(5);
        film.cut();
        rig.run(10);

        assertThat(film.delay(start) - calm).isBetween(0.03, 0.15);
        assertEven(film, 60, 0.3);
    }

    @Test
    void rotationTakesTheShortWayRound() {
        Pawn pawn = watched();
        pawn.setRotation(0, 350, 0);
        rig.run(1);
        List<Float> yaws = new ArrayList<>();
        rig.afterEachFrame(
                replica().getWorld(),
                () -> yaws.add((replica().getSmoothedRotation().yaw() + 180) % 360));

        pawn.setRotation(0, 10, 0);
        rig.run(1);

        assertThat(yaws).isSorted().startsWith(170f).endsWith(190f).anyMatch(yaw -> yaw > 171 && yaw < 189);
    }

    @Test
    void teleportIsNotSeenAsTravel() {
        Pawn pawn = watched();
        Film film = new Film(rig, replica());
        rig.beforeEachFrame(
                rig.server, () -> pawn.setLocation(pawn.getLocation().x() + 0.1f, 0, 0));
        rig.run(1);

        pawn.teleportTo(100, 0, 0);
        rig.run(1);

        assertThat(film.places)
                .extracting(Vec3::x)
                .noneMatch(x -> x > 4 && x < 100)
                .anyMatch(x -> x > 101);
    }

    @Test
    void placedActorThatIsRelevantAgainAppearsInItsNewPlace() {
        Level level = Level.builder("yard").place("cart", Pawn.class).build();
        try (TestSession session = TestSession.dedicated(level)) {
            Pawn cart = session.server().getActors(Pawn.class).get(0);
            Pawn replica = session.replicaOf(cart, session.join());
            List<Float> drawn = new ArrayList<>();
            for (int tick = 0; tick < 30; tick++) {
                cart.setOnlyRelevantToOwner(tick >= 5 && tick < 10);
                cart.setLocation(tick < 7 ? 0 : 50, 0, 0);
                session.tick(1);
                drawn.add(replica.getSmoothedLocation().x());
            }
            assertThat(drawn).containsOnly(0f, 50f);
        }
    }

    @Test
    void ownPawnAnswersInTheSameFrameAndSpreadsItsSteps() {
        Runner own = owned(120);
        Film film = new Film(rig, own);
        rig.run(0.1);
        film.cut();
        rig.beforeEachFrame(own.getWorld(), own.stepEvery(4));
        rig.run(1);
        assertThat(film.places.get(0).x()).isPositive();

        film.cut();
        rig.run(3);

        assertEven(film, 120, 0.02);
        assertThat(Film.distance(own.getSmoothedLocation(), own.getLocation())).isLessThan(Runner.SPEED / 30);
    }

    @ParameterizedTest
    @ValueSource(ints = {33, 36, 45, 50, 60, 75, 144, 165})
    void ownStepsAreEvenAtAFrameRateThatTheyDoNotDivide(int frames) {
        Runner own = owned(frames);
        Film film = new Film(rig, own);
        own.setTimer(1f / 30, true, own::step);
        rig.run(3);
        film.cut();

        rig.run(3);

        assertEven(film, frames, 0.15);
    }

    @Test
    void predictedTurnLeavesThePlaceOnTheServersTrail() {
        Runner own = owned(60);
        Runner runner = Rig.runnerOn(rig.server);
        runner.setNetUpdateFrequency(10);
        runner.runs = true;
        Film film = new Film(rig, own);
        own.turn();
        rig.run(3);
        film.cut();

        rig.run(3);

        assertEven(film, 60, 0.15);
    }

    @Test
    void correctionIsEasedOut() {
        Runner own = owned(60);
        own.step();
        rig.run(1);
        Film film = new Film(rig, own);
        rig.run(0.1);

        Rig.runnerOn(rig.server).setLocation(2, 0, 0);
        rig.run(2);

        assertThat(film.steps().getMax()).isBetween(0.2, 0.3);
        assertThat(own.getSmoothedLocation()).isEqualTo(new Vec3(2, 0, 0));
    }

    @Test
    void hostSeesAGuestGlideThoughItsCallsComeUnevenly() {
        rig = new Rig(true, 120, SLOW.withJitter(Duration.ofMillis(20)));
        NetWorld guest = rig.join(60);
        Film film = new Film(rig, rig.possess());
        rig.beforeEachFrame(guest, Rig.runnerOn(guest).stepEvery(2));
        rig.run(2);
        film.cut();

        rig.run(5);

        assertEven(film, 120, 0.5);
    }

    @Test
    void hostDrawsWhatItMovesInEveryFrameAsItIs() {
        rig = new Rig(true, 60, SLOW);
        Runner runner = rig.server.spawn(Runner.class, created -> created.runs = true);
        List<Double> gaps = new ArrayList<>();
        rig.afterEachFrame(
                rig.server, () -> gaps.add(Film.distance(runner.getSmoothedLocation(), runner.getLocation())));

        rig.run(1);

        assertThat(gaps).hasSizeGreaterThan(50).containsOnly(0.0);
    }

    @Test
    void serverTimeNeverStepsBackAndFindsItsWayAfterTheLatencyLeaps() {
        rig = new Rig(false, 30, SLOW.withJitter(Duration.ofMillis(50)));
        rig.server.spawn(Runner.class, created -> created.runs = true);
        NetWorld client = rig.join(144);
        List<Double> times = new ArrayList<>();
        rig.afterEachFrame(client, () -> times.add(client.getGameState().getServerWorldTimeSeconds()));

        for (int millis : new int[] {900, 5, 300, 40}) {
            rig.network.conditions = NetConditions.perfect().withLatency(Duration.ofMillis(millis));
            rig.run(6);
        }

        assertThat(times).isSorted();
        assertThat(times.get(times.size() - 1))
                .isCloseTo(rig.server.getGameState().getServerWorldTimeSeconds(), within(0.1));
    }

    private Pawn watched() {
        rig = new Rig(false, 30, SLOW);
        Pawn pawn = rig.server.spawn(Pawn.class);
        watcher = rig.join(60);
        return pawn;
    }

    private Pawn replica() {
        return watcher.getActors(Pawn.class).get(0);
    }

    private Runner owned(int framesPerSecond) {
        rig = new Rig(false, 30, SLOW);
        NetWorld owner = rig.join(framesPerSecond);
        rig.possess();
        return Rig.runnerOn(owner);
    }

    private static void assertEven(Film film, int framesPerSecond, double tolerance) {
        double step = Runner.SPEED / framesPerSecond;
        assertThat(film.steps().getMin()).isGreaterThan(step * (1 - tolerance));
        assertThat(film.steps().getMax()).isLessThan(step * (1 + tolerance));
    }
}
