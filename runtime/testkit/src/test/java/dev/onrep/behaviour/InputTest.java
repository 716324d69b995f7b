package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Actor;
import dev.onrep.Controller;
import dev.onrep.DisconnectReason;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.NetConditions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Inputs and fixed steps. Their timing under lag is in {@code StepFeelTest}. */
final class InputTest extends InEverySetting {
    @NetClass
    static class Shell extends Actor {
        @Replicated
        float from;
    }

    @NetClass
    abstract static class Tank extends Pawn {
        @Replicated
        int throttle;

        int keys;
        int mostWanted;
        int triggers;
        int bangs;
        int duds;
        Runnable afterInput = () -> {};
        final List<String> order = new ArrayList<>();
        final List<Float> hornsAt = new ArrayList<>();

        @Override
        protected void produceInput() {
            serverDrive(keys, triggers > 0);
            triggers = Math.max(0, triggers - 1);
            afterInput.run();
        }

        @Server(input = true, withValidation = true)
        abstract void serverDrive(int wanted, boolean fire);

        boolean serverDrive_Validate(int wanted, boolean fire) {
            return wanted <= 9;
        }

        void serverDrive_Implementation(int wanted, boolean fire) {
            order.add("input");
            mostWanted = Math.max(mostWanted, wanted);
            throttle = wanted;
            if (fire) {
                getWorld()
                        .spawnPredicted(
                                Shell.class, shell -> shell.from = getLocation().x());
                getWorld().playOnce("bang", () -> bangs++, () -> duds++);
            }
        }

        @Server(input = true)
        abstract void serverRadio(String words);

        void serverRadio_Implementation(String words) {}

        @Server(predicted = true)
        abstract void serverHonk();

        void serverHonk_Implementation() {
            if (!isReplaying()) {
                hornsAt.add(getLocation().x());
            }
        }

        @Override
        protected void simulationTick(float seconds) {
            order.add("step");
            setLocation(getLocation().x() + throttle * seconds, 0, 0);
            throttle = 0;
        }
    }

    @NetClass
    abstract static class Scope extends Actor {
        final Map<Integer, Double> viewed = new HashMap<>();
        int aims;

        @Override
        protected void produceInput() {
            serverAim(++aims);
        }

        @Server(input = true, rewinds = true)
        abstract void serverAim(int aim);

        void serverAim_Implementation(int aim) {
            viewed.putIfAbsent(aim, getWorld().getCallViewTime());
        }

        @Server(rewinds = true)
        abstract void serverPoint();

        void serverPoint_Implementation() {}
    }

    @NetClass
    static class Bot extends Controller {}

    @Test
    void stepsFollowTheGamesTimeAtTheServersRate() {
        start(EMPTY, builder -> builder.stepsPerSecond(60));
        NetWorld ada = join();
        Tank tank = spawnFor(ada, Tank.class);
        Tank own = session.replicaOf(tank, ada);
        stopLosing();
        session.tick(90);
        tank.order.clear();
        own.order.clear();
        session.tick(30);
        assertThat(tank.order).hasSize(120).startsWith("input", "step", "input", "step");
        assertThat(own.order.size()).isBetween(112, 128);

        tank.order.clear();
        server.tick(0);
        assertThat(tank.order).isEmpty();
        server.tick(1);
        assertThat(tank.order).filteredOn("step"::equals).hasSize(8);
    }

    @Test
    void convergingRunsTheInputsThatAreOnTheirWay() {
        start(EMPTY);
        NetWorld ada = join();
        Tank tank = spawnFor(ada, Tank.class);
        Tank own = session.replicaOf(tank, ada);
        session.conditions(NetConditions.perfect().withLatency(Duration.ofMillis(75)));
        session.tick(300);

        own.keys = 3;
        session.tick(2);
        own.keys = 0;
        float predicted = own.getLocation().x();
        session.assertConverged();

        assertThat(predicted).isPositive();
        assertThat(tank.getLocation().x()).isCloseTo(predicted, within(0.002f));
    }

    @NetClass
    static class Depot extends GameMode {
        Depot() {
            setDefaultPawnClass(Driven.class);
        }
    }

    @NetClass
    abstract static class Driven extends Tank {
        Driven() {
            keys = 3;
        }
    }

    @Test
    void convergingStopsTheStepsOfAClientThatTravelsToAYoungerServer() {
        Level depot = Level.builder("depot").gameMode(Depot.class).build();
        start(depot);
        NetWorld ada = join();
        session.tick(7200);
        session.addServer(null, "young", depot);

        session.controllerOf(ada).clientTravel(null, "young");
        session.assertConverged();

        assertThat(ada.getRoom()).isEqualTo("young");
    }

    @Test
    void hostAndBotProduceOnTheServerAndNobodysActorDoesNot() {
        start(EMPTY);
        List<Tank> tanks = Stream.generate(() -> server.spawn(Tank.class, tank -> tank.keys = 3))
                .limit(3)
                .toList();
        server.spawn(Bot.class).possess(tanks.get(0));
        tanks.get(1).setOwner(server.getLocalPlayerController());
        tanks.forEach(tank -> tank.triggers = 1);
        session.tick(30);
        assertThat(tanks)
                .extracting(tank -> Math.round(tank.getLocation().x()))
                .containsExactly(3, setting.listens ? 3 : 0, 0);
        assertThat(tanks).extracting(tank -> tank.bangs).containsExactly(0, setting.listens ? 1 : 0, 0);
    }

    @Test
    void lastInputIsRepeatedForAQuarterOfASecondAndSpawnsNothing() {
        start(EMPTY);
        NetWorld ada = join();
        Tank tank = spawnFor(ada, Tank.class);
        Tank own = session.replicaOf(tank, ada);
        stopLosing();
        session.tick(90);
        own.triggers = 1000;
        session.tick(10);
        int before = server.getActors(Shell.class).size();
        tank.order.clear();
        session.conditions(ada, NetConditions.perfect().withLoss(1));
        session.tick(30);
        int fresh = server.getActors(Shell.class).size() - before;
        assertThat(tank.order).filteredOn("input"::equals).hasSize(fresh + 7);
        assertThat(server.explain(tank, session.controllerOf(ada)))
                .contains("inputs came in time for", "were repeated for");

        own.triggers = 0;
        session.conditions(ada, NetConditions.perfect());
        session.tick(30);
        session.assertConverged();
        assertThat(own.duds).isGreaterThan(20);
        assertThat(own.bangs - own.duds).isEqualTo(server.getActors(Shell.class).size());
    }

    @Test
    void callRunsAfterItsStepOnBothSides() {
        start(EMPTY);
        NetWorld ada = join();
        Tank tank = spawnFor(ada, Tank.class);
        Tank own = session.replicaOf(tank, ada);
        stopLosing();
        session.tick(90);
        own.keys = 7;
        own.afterInput = own::serverHonk;
        for (int i = 0; i < 20; i++) {
            session.tick(1);
            own.serverHonk();
        }
        own.afterInput = () -> {};
        session.tick(30);
        assertThat(tank.hornsAt).hasSizeGreaterThan(35).isEqualTo(own.hornsAt);
    }

    @Test
    void settlingWaitsForAChangedInputButNotForASteadyOne() {
        start(EMPTY);
        NetWorld ada = join();
        Tank tank = spawnFor(ada, Tank.class);
        stopLosing();
        session.tick(90);
        session.replicaOf(tank, ada).triggers = 1;
        double before = server.getCallTime();
        session.settle();
        assertThat(server.getActors(Shell.class)).hasSize(1);
        assertThat(ada.getActors(Shell.class)).singleElement().matches(shell -> !shell.isAwaitingServerSpawn());
        assertThat(server.getCallTime() - before).isLessThan(2);
    }

    @Test
    void invalidInputDisconnectsAndAnOversizedOneThrows() {
        start(EMPTY);
        NetWorld ada = join();
        Tank own = session.replicaOf(spawnFor(ada, Tank.class), ada);
        assertThatThrownBy(() -> own.serverRadio("x".repeat(300)))
                .hasMessageContainingAll("Tank.serverRadio", "256 bytes");
        own.keys = 10;
        assertThat(awaitDisconnect(ada).reason()).isEqualTo(DisconnectReason.INVALID_CALL);
    }

    @Test
    void otherClientsNeverRunAnInputThatTheServerRefused() {
        start(EMPTY);
        NetWorld ada = join();
        NetWorld ben = join();
        Tank tank = spawnFor(ada, Tank.class);
        tank.setNetResimulated(true);
        stopLosing();
        session.replicaOf(tank, ada).keys = 9;
        session.tick(60);
        session.replicaOf(tank, ada).keys = 10;
        awaitDisconnect(ada);
        session.tick(30);
        assertThat(session.replicaOf(tank, ben).mostWanted).isEqualTo(9);
    }

    @Test
    void otherClientsHearThatADormantActorsInputHasChanged() {
        start(EMPTY);
        NetWorld ada = join();
        NetWorld ben = join();
        Tank tank = spawnFor(ada, Tank.class);
        tank.setNetResimulated(true);
        session.replicaOf(tank, ada).keys = 5;
        session.tick(60);
        tank.setNetDormancy(NetDormancy.DORMANT_ALL);
        session.tick(10);
        session.replicaOf(tank, ada).keys = 1;
        session.tick(60);
        session.replicaOf(tank, ben).mostWanted = 0;
        session.tick(30);
        assertThat(session.replicaOf(tank, ben).mostWanted).isOne();
    }

    @Test
    void inputRewindsToItsOwnMomentThoughALaterCallOvertakesIt() {
        start(EMPTY);
        NetWorld ada = join();
        Scope scope = spawnFor(ada, Scope.class);
        Scope own = session.replicaOf(scope, ada);
        session.conditions(Setting.LOSSY);
        session.tick(150);
        scope.viewed.clear();
        for (int tick = 0; tick < 150; tick++) {
            own.serverPoint();
            session.tick(1);
        }
        assertThat(scope.viewed)
                .hasSizeGreaterThan(100)
                .allSatisfy((aim, judged) -> assertThat(judged).isCloseTo(own.viewed.get(aim), within(0.01)));
    }

    @Test
    void profileBooksInputsToTheirMethod() {
        start(EMPTY);
        NetWorld ada = join(builder -> builder.profiling(true));
        spawnFor(ada, Tank.class);
        session.tick(30);
        assertThat(ada.getProfile().entries()).anyMatch(entry -> entry.member().contains("serverDrive"));
    }
}
