package dev.onrep.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Measures, and prints, the table of the page on combat. The server ticks at 30 Hz, and clients at 60. */
@ParameterizedClass
@CsvSource({"0, 0, 0", "50, 10, 1", "150, 20, 5", "300, 40, 10", "150, 20, 20"})
@Tag("slow")
final class CombatFeelTest {
    /** Makes a runner's 6 a second 8. */
    private static final double HASTE = 8 / Runner.SPEED;

    @NetClass
    static class Drone extends Pawn {
        private double seconds;

        @Override
        protected void tick(float elapsed) {
            if (hasAuthority()) {
                seconds += HASTE * elapsed;
                setLocation(Runner.pathAt(seconds));
            }
        }
    }

    @NetClass
    abstract static class Sprinter extends Runner {
        @Override
        void step_Implementation() {
            advance(HASTE / 30);
        }
    }

    private final NetConditions conditions;
    private final boolean isOrdinary;

    CombatFeelTest(int roundTripMillis, int jitterMillis, int lossPercent) {
        conditions = NetConditions.perfect()
                .withLatency(Duration.ofMillis(roundTripMillis / 2))
                .withJitter(Duration.ofMillis(jitterMillis))
                .withLoss(lossPercent / 100.0);
        isOrdinary = roundTripMillis <= 150 && lossPercent <= 5;
    }

    private static <A extends Pawn> A possess(Rig rig, Class<A> type) {
        List<PlayerController> players = rig.server.getActors(PlayerController.class);
        A pawn = rig.server.spawn(type);
        players.get(players.size() - 1).possess(pawn);
        rig.run(2);
        return pawn;
    }

    @ParameterizedTest
    @CsvSource({"guest, drone", "guest, slow drone", "guest, player", "host, drone", "host, player"})
    void rewoundTargetIsWhereTheShooterDrewIt(String who, String what) {
        boolean byHost = who.equals("host");
        try (Rig rig = new Rig(byHost, byHost ? 60 : 30, conditions)) {
            NetWorld shooter = byHost ? rig.server : rig.join(60);
            Gunner original = possess(rig, Gunner.class);
            NetWorld other = rig.join(60);
            possess(rig, Sprinter.class);
            rig.beforeEachFrame(other, other.getActors(Sprinter.class).get(0).stepEvery(2));
            rig.server.spawn(Drone.class, drone -> drone.setNetUpdateFrequency(what.equals("slow drone") ? 10 : 1000));
            rig.run(2);
            Actor target =
                    (what.equals("player") ? shooter.getActors(Sprinter.class) : shooter.getActors(Drone.class)).get(0);
            Gunner own = shooter.getActors(Gunner.class).get(0);
            Vec3[] drawn = {target.getSmoothedLocation()};
            int[] frames = {0};
            rig.afterEachFrame(shooter, () -> drawn[0] = target.getSmoothedLocation());
            rig.run(3);
            rig.beforeEachFrame(shooter, () -> {
                if (frames[0]++ % 7 == 0) {
                    own.serverShoot(target, drawn[0]);
                }
            });
            rig.run(60);

            List<Double> misses = original.misses.stream().sorted().toList();
            double usual = misses.get(misses.size() * 95 / 100);
            System.out.printf(Locale.ROOT, "%s: a %s at a %s misses by %.1f cm%n", conditions, who, what, 100 * usual);
            assertThat(misses).hasSizeGreaterThan(490);
            assertThat(usual).isLessThan(!isOrdinary ? 0.3 : what.equals("slow drone") ? 0.07 : 0.05);
        }
    }

    @Test
    void castingOnCooldownIsNeverCorrected() {
        try (Rig rig = new Rig(false, 30, conditions)) {
            NetWorld owner = rig.join(60);
            Gunner original = possess(rig, Gunner.class);
            Gunner own = owner.getActors(Gunner.class).get(0);
            double[] predicted = {0};
            int[] corrections = {0};
            own.setTimer(0.001f, true, () -> corrections[0] += own.readyAt == predicted[0] ? 0 : 1);
            rig.afterEachFrame(owner, () -> {
                own.serverCast();
                predicted[0] = own.readyAt;
            });
            rig.run(60);

            assertThat(corrections[0]).isZero();
            assertThat(original.casts).isBetween(110, 120);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void predictedBoltIsThereOnceInEveryFrameAndNeverLeaps(boolean guided) {
        try (Rig rig = new Rig(false, 30, conditions)) {
            NetWorld owner = rig.join(60);
            possess(rig, Gunner.class);
            Gunner own = owner.getActors(Gunner.class).get(0);
            DoubleSummaryStatistics steps = new DoubleSummaryStatistics();
            for (int shot = 0; shot < 25; shot++) {
                own.serverFire(guided);
                Gunner.Bolt bolt = owner.getActors(Gunner.Bolt.class).get(0);
                Vec3[] before = {bolt.getSmoothedLocation()};
                rig.afterEachFrame(owner, () -> {
                    assertThat(owner.getActors(Gunner.Bolt.class)).containsExactly(bolt);
                    steps.accept((bolt.getSmoothedLocation().x() - before[0].x()) / (Gunner.Bolt.SPEED / 60));
                    before[0] = bolt.getSmoothedLocation();
                });
                rig.run(1.4);
                rig.afterEachFrame(owner, () -> {});
                rig.run(2);
                assertThat(bolt.isDestroyed()).isTrue();
                assertThat(bolt.beginnings).isOne();
                assertThat(bolt.getName()).doesNotContain("local");
            }

            System.out.printf(
                    Locale.ROOT,
                    "%s: a %s bolt moves %.2f to %.2f of its step%n",
                    conditions,
                    guided ? "guided" : "plain",
                    steps.getMin(),
                    steps.getMax());
            assertThat(Math.max(steps.getMax(), -steps.getMin())).isLessThan(2);
            assertThat(owner.getFaults()).isEmpty();
        }
    }

    @Test
    void riderIsOnItsMountInEveryFrameForEveryone() {
        try (Rig rig = new Rig(false, 30, conditions)) {
            NetWorld watcher = rig.join(60);
            NetWorld owner = rig.join(60);
            Runner horse = possess(rig, Sprinter.class);
            rig.beforeEachFrame(owner, Rig.runnerOn(owner).stepEvery(2));
            int[] frames = {0};
            for (NetWorld world : List.of(watcher, owner)) {
                rig.afterEachFrame(
                        world,
                        () -> world.getActors(Saddle.class).forEach(rider -> {
                            assertThat(rider.getAttachParentActor()).isNotNull();
                            assertThat(Film.distance(
                                            rider.getSmoothedLocation(),
                                            rider.getAttachParentActor().getSmoothedLocation()))
                                    .isCloseTo(1, within(0.002));
                            frames[0]++;
                        }));
            }
            for (int i = 0; i < 40; i++) {
                Saddle rider = rig.server.spawn(Saddle.class);
                rider.attachToActor(i % 2 == 0 ? horse : rig.server.spawn(Drone.class));
                rider.setActorRelativeLocation(new Vec3(1, 0, 0));
                rig.run(0.5);
            }

            assertThat(frames[0]).isGreaterThan(40_000);
        }
    }

    @NetClass
    static class Saddle extends Actor {}
}
