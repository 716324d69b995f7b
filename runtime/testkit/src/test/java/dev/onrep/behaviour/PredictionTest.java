package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.TimerHandle;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.NetConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class PredictionTest extends InEverySetting {
    record Speed(@Quantized(0.25) float x, @Quantized(0.25) double y) {}

    @NetClass
    abstract static class Kart extends Pawn {
        @ReplicatedUsing("onRepFuel")
        int fuel = 100;

        @ReplicatedUsing("onRepSpeed")
        Speed speed = new Speed(0, 0);

        @Replicated(condition = Condition.OWNER_ONLY)
        final List<Integer> laps = new ArrayList<>();

        @Replicated(condition = Condition.SKIP_OWNER)
        int honks;

        final List<String> heard = new ArrayList<>();
        int runs;
        int replays;
        int others;
        boolean blocked;
        Runnable extra = () -> {};

        void onRepFuel(int previous) {
            heard.add(previous + " -> " + fuel);
        }

        void onRepSpeed() {
            heard.add("speed " + speed.x());
        }

        @Server(predicted = true, withValidation = true)
        abstract void drive(@Quantized(0.5) float distance);

        boolean drive_Validate(float distance) {
            return hasAuthority();
        }

        void drive_Implementation(float distance) {
            if (isReplaying()) {
                replays++;
            } else {
                runs++;
            }
            if (!blocked) {
                fuel--;
                honks++;
                laps.add(fuel);
                setLocation(getLocation().x() + distance, 0, 0);
            }
            extra.run();
        }

        @Server(predicted = true)
        abstract void accelerate();

        void accelerate_Implementation() {
            speed = new Speed(speed.x() + 0.07f, speed.y() - 0.03);
            setLocation(getLocation().x() + speed.x() / 7, 0, 0);
        }

        @Server(predicted = true, maxPerSecond = 1)
        abstract void refuel();

        void refuel_Implementation() {
            fuel += 10;
        }

        @Server(predicted = true)
        abstract void tow(Actor load);

        void tow_Implementation(Actor load) {
            fuel = load == null ? 0 : 1;
        }

        @Server(reliable = true)
        abstract void report();

        void report_Implementation() {
            others++;
        }

        @NetMulticast
        abstract void flash();

        void flash_Implementation() {
            others++;
        }
    }

    private NetWorld ada;
    private Kart kart;
    private Kart own;

    @BeforeEach
    void giveAdaAKart() {
        start(EMPTY);
        ada = join();
        kart = spawnFor(ada, Kart.class);
        own = session.replicaOf(kart, ada);
    }

    @Test
    void callRunsAtOnceWithTheArgumentsThatTheServerWillGet() {
        own.drive(1.4f);

        assertThat(own.getLocation().x()).isEqualTo(1.5f);
        assertThat(own.heard).containsExactly("100 -> 99");
        assertThat(kart.runs).isZero();
    }

    @Test
    void rightPredictionsRunOnceOnTheServerAndCauseNoSecondCallback() {
        for (int i = 1; i <= 50; i++) {
            own.drive(1);
            if (i % 3 == 0) {
                own.report();
            }
            session.tick(1);
            assertThat(own.getLocation().x()).isEqualTo(i);
        }
        session.assertConverged();

        assertThat(List.of(kart.runs, own.runs, own.honks, own.heard.size(), own.laps.size()))
                .containsOnly(50);
        assertThat(kart.replays).isZero();
        assertThat(own.replays).isPositive();
        assertThat(ada.getFaults()).isEmpty();
    }

    @Test
    void quantizedFieldsReplayFromTheServersExactValues() {
        for (int i = 0; i < 100; i++) {
            own.accelerate();
            List<Object> predicted = List.of(own.speed, own.getLocation(), own.heard.size());
            session.tick(1);
            assertThat(List.of(own.speed, own.getLocation(), own.heard.size())).isEqualTo(predicted);
        }
        session.assertConverged();

        assertThat(own.speed).isEqualTo(kart.speed);
        assertThat(session.replicaOf(kart, settled(join())).speed).isEqualTo(new Speed(7, -3));
    }

    @ParameterizedTest
    @ValueSource(strings = {"awake", "slow", "dormant"})
    void wrongPredictionEndsAtTheServersValueThoughNothingChangesThere(String schedule) {
        kart.blocked = true;
        if (schedule.equals("slow")) {
            kart.setNetUpdateFrequency(2);
        }
        if (schedule.equals("dormant")) {
            kart.setNetDormancy(NetDormancy.DORMANT_ALL);
        }
        session.settle();

        own.drive(1);
        session.settle();

        assertThat(own.heard).containsExactly("100 -> 99", "99 -> 100");
        assertThat(own.getLocation().x()).isZero();
        assertThat(own.laps).isEmpty();
    }

    @Test
    void pendingCallsApplyOnTopOfTheServersOwnChange() {
        session.conditions(NetConditions.perfect().withLatency(Duration.ofMillis(300)));
        kart.fuel = 50;
        session.tick(5);
        own.drive(1);
        own.drive(1);

        session.tickUntil(() -> own.fuel < 90);
        assertThat(kart.runs).isZero();
        session.settle();

        assertThat(own.heard).containsExactly("100 -> 99", "99 -> 98", "98 -> 48");
    }

    @Test
    void callsDroppedForTheirRateAreRolledBack() {
        for (int i = 0; i < 20; i++) {
            own.refuel();
        }
        assertThat(own.fuel).isEqualTo(300);

        session.settle();

        assertThat(own.fuel)
                .isEqualTo(kart.fuel)
                .isEqualTo(300 - 10 * (int) faults(server, "Kart.refuel"))
                .isLessThan(250);
    }

    @Test
    void losingOwnershipDiscardsPendingCallsAndRestoresTheServersState() {
        own.drive(1);
        kart.setOwner(null);

        session.tickUntil(() -> own.getNetConnection() == null);

        assertThat(own.fuel).isEqualTo(100);
        assertThat(own.laps).isEmpty();
        assertThat(own.getLocation().x()).isZero();
        own.drive(1);
        assertThat(own.runs).isEqualTo(1);
        session.assertConverged();
    }

    @Test
    void ownershipThatLeavesAndReturnsUnseenStillAnswersTheDroppedCall() {
        own.drive(1);
        kart.setOwner(null);
        session.tickUntil(() -> faults(server, "Kart.drive") == 1);
        kart.setOwner(session.controllerOf(ada));

        session.settle();

        assertThat(own.fuel).isEqualTo(100);
    }

    @Test
    void nestedPredictedCallRunsInlineAndOtherCallsDoNothing() {
        Kart second = session.replicaOf(spawnFor(ada, Kart.class), ada);
        kart.extra = kart::refuel;
        own.extra = () -> {
            own.refuel();
            own.report();
            own.flash();
            second.refuel();
        };

        own.drive(1);
        assertThat(own.fuel).isEqualTo(109);
        session.assertConverged();

        assertThat(own.heard).containsExactly("100 -> 109");
        assertThat(List.of(own.others, kart.others, second.fuel)).containsExactly(0, 0, 100);
    }

    @Test
    void whatCannotBeRolledBackThrows() {
        TimerHandle timer = own.setTimer(9, () -> {});
        Actor local = ada.spawn(Kart.class);
        List<Runnable> forbidden =
                List.of(() -> ada.spawn(Kart.class), local::destroy, () -> own.setTimer(1, () -> {}), timer::cancel);
        own.extra = () -> forbidden.forEach(action -> assertThatThrownBy(action::run)
                .hasMessageContaining("while a client predicts a call on Kart")
                .hasMessageContaining("hasAuthority()"));

        own.drive(1);
        session.tick(1);

        assertThat(own.runs).isEqualTo(1);
        assertThat(timer.isActive()).isTrue();
    }

    @Test
    void exceptionIsReportedOnceHoweverOftenTheCallIsReplayed() {
        session.conditions(NetConditions.perfect().withLatency(Duration.ofMillis(300)));
        own.extra = () -> {
            throw new IllegalStateException("flat tyre");
        };
        own.drive(1);
        assertThatThrownBy(() -> session.tick(1)).hasMessage("flat tyre");

        kart.setLocation(5, 0, 0);
        session.assertConverged();

        assertThat(own.replays).isPositive();
    }

    @Test
    void actorThatOnlyTheClientHasIsNullInThePredictionToo() {
        own.tow(ada.spawn(Kart.class));
        assertThat(own.fuel).isZero();
        session.settle();
        assertThat(kart.fuel).isZero();
    }

    @Test
    void callsBeyondTheLimitAreSentWithoutPrediction() {
        for (int i = 0; i < 1025; i++) {
            own.drive(0);
        }
        assertThat(own.runs).isEqualTo(1024);
        assertThat(ada.getFaults()).singleElement().asString().contains("number 1025", "limit of 1024");

        session.assertConverged();

        assertThat(own.fuel).isEqualTo(100 - 1025);
    }

    @Test
    void predictionGoesOnAfterTravel() {
        own.drive(1);
        server.serverTravel("empty");
        session.settle();
        Kart next = session.replicaOf(spawnFor(ada, Kart.class), ada);

        next.drive(1);
        session.settle();

        assertThat(next.heard).containsExactly("100 -> 99");
    }

    @Test
    void onTheServerItIsAPlainCall() {
        kart.drive(1);
        session.assertConverged();
        assertThat(List.of(kart.runs, own.runs, own.fuel)).containsExactly(1, 0, 99);
    }

    private NetWorld settled(NetWorld client) {
        session.settle();
        return client;
    }
}
