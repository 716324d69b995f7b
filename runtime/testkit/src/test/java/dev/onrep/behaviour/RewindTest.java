package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Actor;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetFault;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.TestSession;
import dev.onrep.wire.BitWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server's history, and what a client gains by lying about its times. */
final class RewindTest {
    private static final Level LEVEL =
            Level.builder("range").gameMode(Mode.class).build();
    private static final int CAST = 0;
    private static final int SHOOT = 1;

    @NetClass
    static class Mode extends GameMode {
        Mode() {
            setDefaultPawnClass(Caster.class);
        }
    }

    @NetClass
    static class Crate extends Actor {}

    @NetClass
    abstract static class Caster extends Pawn {
        /** How far behind the server's clock each call's time was, and the times themselves. */
        final List<Double> ages = new ArrayList<>();

        final List<Double> times = new ArrayList<>();

        @Replicated
        double readyAt;

        int casts;
        Pawn target;
        Vec3 seen;

        @Server(predicted = true)
        abstract void serverCast();

        void serverCast_Implementation() {
            double time = note(getWorld().getCallTime());
            if (time >= readyAt) {
                readyAt = time + 0.25;
                casts++;
            }
        }

        @Server(reliable = true, rewinds = true)
        abstract void serverShoot();

        void serverShoot_Implementation() {
            double time = note(getWorld().getCallViewTime());
            seen = target == null ? null : target.getLocationAtServerTime(time);
        }

        private double note(double time) {
            times.add(time);
            ages.add(getWorld().getGameState().getServerWorldTimeSeconds() - time);
            return time;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {CAST, SHOOT})
    void liarGainsTheRewindOnceAndNoMore(int method) {
        try (Patchbay bay = new Patchbay(LEVEL, builder -> builder.maxRewind(Duration.ofMillis(600)))) {
            RawClient liar = new RawClient(bay);
            Caster caster = liar.play().getPawn(Caster.class);
            bay.tick(60);
            SplittableRandom random = new SplittableRandom(1);
            double start = bay.server.getCallTime();
            for (int i = 0; i < 300; i++) {
                // First as early as can be, then a cooldown later each time, and then anything.
                double lie = i < 100 ? start - 5 + 0.25 * i : bay.server.getCallTime() + random.nextDouble(-3, 3);
                Consumer<BitWriter> millis = out -> out.writeBits((long) (1000 * lie), 20);
                if (method == CAST) {
                    liar.message(7, out -> {
                        out.writeBits(0b1_100, 4);
                        millis.accept(out);
                        out.writeBoolean(false);
                    });
                }
                liar.call(caster, method, method == CAST ? out -> {} : millis);
                liar.acknowledge(0);
            }

            assertThat(caster.times).hasSize(300).isSorted();
            assertThat(caster.ages)
                    .allMatch(age -> age >= 0 && age <= 0.6 + 1e-9)
                    .anyMatch(age -> age > 0.59)
                    .contains(0.0);
            assertThat(caster.casts).isLessThanOrEqualTo(1 + (int) ((bay.server.getCallTime() - start + 0.6) / 0.25));
        }
    }

    @Test
    void withheldAcknowledgementsRewindNoFurther() {
        try (Patchbay bay = new Patchbay(LEVEL, builder -> builder.maxRewind(Duration.ofMillis(100)))) {
            RawClient liar = new RawClient(bay);
            Caster caster = liar.play().getPawn(Caster.class);
            caster.target = bay.server.spawn(Pawn.class);
            for (int tick = 0; tick < 36; tick++) {
                if (tick == 30) {
                    caster.target.teleportTo(50, 0, 0);
                }
                caster.target.setRotation(0, tick, 0);
                liar.acknowledge(0);
            }
            liar.call(caster, SHOOT, out -> out.writeBits(0, 20));
            assertThat(caster.seen.x()).isEqualTo(50);
        }
    }

    @Test
    void honestTimeIsOneNumberInThePredictionEachReplayAndOnTheServer() {
        try (TestSession session = TestSession.dedicated(LEVEL).conditions(Setting.LOSSY)) {
            NetWorld client = session.join();
            session.tick(60);
            Caster own = client.getLocalPlayerController().getPawn(Caster.class);
            for (int i = 0; i < 200; i++) {
                own.serverCast();
                session.tick(1);
            }
            session.settle();

            assertThat(own.times).hasSizeGreaterThan(400);
            assertThat(session.controllerOf(client).getPawn(Caster.class).times)
                    .hasSize(200)
                    .hasSameElementsAs(own.times);
            assertThat(client.getCallTime()).isEqualTo(client.getGameState().getServerWorldTimeSeconds());
        }
    }

    @Test
    void historyRunsBetweenTicksButNotAcrossATeleportAndEndsAtTheRewind() {
        try (TestSession session = TestSession.dedicated(LEVEL)) {
            Pawn pawn = session.server().spawn(Pawn.class);
            Crate load = session.server().spawn(Crate.class);
            load.attachToActor(pawn);
            load.setActorRelativeLocation(new Vec3(0, 0, 1));
            for (int tick = 1; tick <= 300; tick++) {
                if (tick == 290) {
                    pawn.teleportTo(tick, 50, 0);
                }
                pawn.setLocation(tick, pawn.getLocation().y(), 0);
                pawn.setRotation(0, tick % 2 == 0 ? 170 : -170, 0);
                session.tick(1);
            }

            assertThat(pawn.getLocationAtServerTime(280.25 / 30).x()).isCloseTo(280.25f, within(0.01f));
            assertThat(pawn.getRotationAtServerTime(280.25 / 30).yaw()).isCloseTo(175, within(0.1f));
            assertThat(load.getLocationAtServerTime(289.5 / 30)).isEqualTo(new Vec3(289, 0, 1));
            assertThat(pawn.getLocationAtServerTime(290.01 / 30).y()).isEqualTo(50);
            assertThat(pawn.getLocationAtServerTime(0).x()).isCloseTo(270, within(0.01f));
            assertThat(pawn.getLocationAtServerTime(99)).isEqualTo(pawn.getLocation());
            assertThat(session.server().getFaults()).isEmpty();
        }
    }

    @Test
    void otherActorsKeepHistoryOnlyWhenAskedAndSaySoOtherwise() {
        try (TestSession session = TestSession.dedicated(LEVEL)) {
            Crate crate = session.server().spawn(Crate.class);
            session.tick(20);
            crate.setLocation(1, 0, 0);
            assertThat(crate.getLocationAtServerTime(0.1).x()).isOne();
            assertThat(session.server().getFaults())
                    .singleElement()
                    .extracting(NetFault::kind)
                    .isEqualTo(NetFault.Kind.NO_HISTORY);

            crate.setNetKeepHistory(true);
            session.tick(20);
            crate.setLocation(2, 0, 0);
            session.tick(1);
            assertThat(crate.getLocationAtServerTime(1).x()).isOne();
        }
    }

    /** The tests' heap could not hold these moves. */
    @Test
    void historyIsBounded() {
        try (NetWorld world =
                NetWorld.builder().level(Level.builder("empty").build()).standalone()) {
            List<Pawn> pawns =
                    Stream.generate(() -> world.spawn(Pawn.class)).limit(100).toList();
            for (int tick = 1; tick <= 40_000; tick++) {
                for (Pawn pawn : pawns) {
                    pawn.setLocation(tick, 0, 0);
                }
                world.tick(0.0005f);
            }

            assertThat(pawns.get(0).getLocationAtServerTime(19.2).x()).isCloseTo(38_400, within(1f));
        }
    }
}
