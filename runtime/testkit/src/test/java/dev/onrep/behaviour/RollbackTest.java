package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Range;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.SerializedWith;
import dev.onrep.annotations.Server;
import dev.onrep.codec.NetCodec;
import dev.onrep.codec.NetInput;
import dev.onrep.codec.NetOutput;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a replay must restore, and in which order, beyond the plain fields of {@link PredictionTest}. */
final class RollbackTest {
    record Heat(float value) {}

    public static final class RoundingCodec implements NetCodec<Heat> {
        @Override
        public void write(NetOutput out, Heat heat) {
            out.writeInt(Math.round(heat.value()));
        }

        @Override
        public Heat read(NetInput in) {
            return new Heat(in.readInt());
        }
    }

    @NetClass
    abstract static class Tool extends Actor {
        @ReplicatedUsing("onRepAlarm")
        boolean alarm;

        @ReplicatedUsing("onRepFuel")
        int fuel = 100;

        @Replicated
        int noise;

        @Replicated
        @Range(min = 0, max = 100)
        int health = 100;

        @Replicated
        @MaxLength(2)
        final List<Integer> bag = new ArrayList<>(List.of(1, 2));

        @Replicated
        @SerializedWith(RoundingCodec.class)
        Heat heat = new Heat(0);

        @Replicated(condition = Condition.SKIP_OWNER)
        @Quantized(1)
        float charge;

        @Replicated(condition = Condition.SKIP_OWNER)
        boolean crouched;

        @Replicated
        Actor target;

        final List<String> heard = new ArrayList<>();
        Consumer<Tool> effect = tool -> {};
        Runnable onAlarm = () -> {};

        void onRepAlarm() {
            onAlarm.run();
        }

        void onRepFuel(int previous) {
            heard.add(previous + " -> " + fuel);
        }

        @Server(predicted = true)
        abstract void act();

        void act_Implementation() {
            effect.accept(this);
        }

        @Server(predicted = true)
        abstract void burn();

        void burn_Implementation() {
            fuel--;
        }

        @Server(predicted = true)
        abstract void aim(Actor at);

        void aim_Implementation(Actor at) {
            target = at;
        }
    }

    private final TestSession session =
            TestSession.dedicated(Level.builder("shed").build());
    private NetWorld ada;
    private Tool tool;
    private Tool own;

    @BeforeEach
    void giveAdaATool() {
        ada = session.join();
        tool = give();
        own = session.replicaOf(tool, ada);
        session.conditions(NetConditions.perfect().withLatency(Duration.ofMillis(75)))
                .tick(30);
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void wrongPredictionRollsBackThoughItsEncodingHidesIt() {
        own.effect = it -> {
            it.health += 10;
            it.bag.add(9);
            it.heat = new Heat(it.heat.value() + 0.3f);
        };
        act(5);
        assertThat(List.of(own.health, own.bag, own.heat)).containsExactly(100, List.of(1, 2), new Heat(0));
    }

    @Test
    void hiddenQuantizedFieldKeepsEachCallOnce() {
        onBothSides(it -> it.charge += 0.05f);
        act(100);
        assertThat(own.charge).isEqualTo(tool.charge).isGreaterThan(4.9f);
    }

    @Test
    void replayFindsAHiddenFieldAsTheCallFirstDid() {
        onBothSides(it -> {
            it.crouched = !it.crouched;
            it.fuel -= it.crouched ? 1 : 5;
        });
        own.act();
        tool.noise++;
        session.settle();
        assertThat(own.heard).containsExactly("100 -> 99");
    }

    @Test
    void transformOfAnActorThatIsNoPawnRollsBack() {
        own.effect = it -> it.setLocation(it.getLocation().x() + 1, 0, 0);
        act(3);
        assertThat(own.getLocation().x()).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void rightPredictionThatReadsTheTransformHasNoSecondCallback(boolean replicatesMovement) {
        tool.setReplicateMovement(replicatesMovement);
        session.settle();
        onBothSides(it -> {
            it.setRotation(0, it.getRotation().yaw() + 1, 0);
            it.fuel = (int) it.getRotation().yaw();
        });
        act(10);
        assertThat(own.heard).hasSize(10);
    }

    @Test
    void predictedReferenceIsClearedWhenItsTargetLeaves() {
        Pawn prey = session.server().spawn(Pawn.class);
        session.settle();
        Pawn replica = session.replicaOf(prey, ada);
        prey.destroy();
        session.tick(1);
        own.aim(replica);
        assertThat(own.target).isSameAs(replica);

        session.tickUntil(replica::isDestroyed);

        assertThat(own.target).isNull();
    }

    @ParameterizedTest
    @CsvSource({"50, 100 -> 49", "101,"})
    void callFromACallbackJoinsTheChangeThatStillWaits(int fuel, String heard) {
        own.onAlarm = own::burn;
        tool.alarm = true;
        tool.fuel = fuel;
        session.settle();
        assertThat(own.heard).isEqualTo(heard == null ? List.of() : List.of(heard));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void callsOnTwoActorsReplayInTheOrderThatTheyWereMade(boolean bothAreUpdated) {
        Tool tank = give();
        Tool ownTank = session.replicaOf(tank, ada);
        tool.effect = it -> it.fuel = tank.fuel;
        own.effect = it -> it.fuel = ownTank.fuel;
        tool.noise++;
        tank.noise += bothAreUpdated ? 1 : 0;
        session.tick(1);

        ownTank.burn();
        own.act();
        ownTank.burn();
        session.settle();

        assertThat(own.heard).containsExactly("100 -> 99");
    }

    @Test
    void serversTeleportInPlaceOfAPredictedOneIsNotSeenAsTravel() {
        own.effect = it -> {
            if (it.fuel > 0) {
                it.teleportTo(5, 0, 0);
            }
        };
        own.getSmoothedLocation();
        tool.fuel = 0;
        tool.teleportTo(100, 0, 0);
        own.act();

        List<Float> drawn = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            session.tick(1);
            drawn.add(own.getSmoothedLocation().x());
        }

        assertThat(drawn).containsOnly(5f, 100f);
    }

    private Tool give() {
        Tool given = session.server().spawn(Tool.class, created -> created.setOwner(session.controllerOf(ada)));
        session.settle();
        return given;
    }

    private void onBothSides(Consumer<Tool> effect) {
        tool.effect = effect;
        own.effect = effect;
    }

    private void act(int times) {
        for (int i = 0; i < times; i++) {
            own.act();
            session.tick(1);
        }
        session.settle();
    }
}
