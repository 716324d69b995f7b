package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

final class ConditionTest extends InEverySetting {
    @NetClass
    static class Chameleon extends Pawn {
        @Replicated
        int none;

        @Replicated(condition = Condition.INITIAL_ONLY)
        int initialOnly;

        @Replicated(condition = Condition.OWNER_ONLY)
        int ownerOnly;

        @Replicated(condition = Condition.SKIP_OWNER)
        int skipOwner;

        @Replicated(condition = Condition.SIMULATED_ONLY)
        int simulatedOnly;

        @Replicated(condition = Condition.AUTONOMOUS_ONLY)
        int autonomousOnly;

        @Replicated(condition = Condition.INITIAL_OR_OWNER)
        int initialOrOwner;

        void setAll(int value) {
            none = value;
            initialOnly = value;
            ownerOnly = value;
            skipOwner = value;
            simulatedOnly = value;
            autonomousOnly = value;
            initialOrOwner = value;
        }

        String digits() {
            return "" + none + initialOnly + ownerOnly + skipOwner + simulatedOnly + autonomousOnly + initialOrOwner;
        }
    }

    @Test
    void eachConditionFollowsOwnershipAndRoleAndHiddenFieldsKeepTheirLastValue() {
        start(EMPTY);
        NetWorld ada = join();
        PlayerController controller = session.controllerOf(ada);
        Chameleon actor = server.spawn(Chameleon.class, created -> created.setAll(1));
        Supplier<String> seen = () -> {
            session.assertConverged();
            return session.replicaOf(actor, ada).digits();
        };
        assertThat(seen.get()).as("on arrival").isEqualTo("1101101");

        actor.setAll(2);
        assertThat(seen.get()).as("not owned").isEqualTo("2102201");

        actor.setOwner(controller);
        assertThat(seen.get()).as("newly owned").isEqualTo("2122202");

        actor.setAll(3);
        assertThat(seen.get()).as("owned").isEqualTo("3132303");

        controller.possess(actor);
        actor.setAll(4);
        assertThat(seen.get()).as("possessed").isEqualTo("4142344");

        controller.unPossess();
        assertThat(seen.get()).as("released").isEqualTo("4144444");
    }

    @NetClass
    static class Lamp extends Actor {
        @Replicated(condition = Condition.CUSTOM)
        final List<Integer> glow = new ArrayList<>(Collections.nCopies(50, 0));

        @Replicated
        int other;

        boolean lit;
        String switched = "glow";

        @Override
        protected void preReplication(RepChangedPropertyTracker tracker) {
            tracker.setCustomIsActiveOverride(switched, lit);
        }
    }

    @Test
    void customFieldTravelsOnlyWhileItIsSwitchedOn() {
        start(EMPTY);
        NetWorld ada = join();
        Lamp lamp = server.spawn(Lamp.class);
        List<Integer> sums = new ArrayList<>();
        boolean[] states = {false, true, true, false, false, true};
        for (int i = 0; i < states.length; i++) {
            lamp.lit = states[i];
            lamp.glow.set(i, 1);
            lamp.other++;
            session.assertConverged();
            sums.add(Collections.frequency(session.replicaOf(lamp, ada).glow, 1));
        }

        assertThat(sums).containsExactly(0, 2, 3, 3, 3, 6);
    }

    @Test
    void switchingAFieldThatIsNotCustomNamesThoseThatAre() {
        start(EMPTY);
        Lamp lamp = server.spawn(Lamp.class, created -> created.switched = "other");

        assertThatThrownBy(() -> session.tick(1)).hasMessageContainingAll("no field other", "[glow]");
        lamp.switched = "glow";
    }

    @NetClass
    static class Lever extends Actor {
        @ReplicatedUsing(value = "onRepDown", onServer = true)
        private boolean down;

        @SuppressWarnings("UnusedMethod")
        private void onRepDown(boolean previous) {
            Journal.note(this, previous + " to " + down);
        }
    }

    @Test
    void onServerCallbackGetsTheRealPreviousValueAtTheEndOfTheTick() {
        start(EMPTY);
        NetWorld ada = join();
        Lever lever = server.spawn(Lever.class);
        for (boolean down : new boolean[] {true, true, false}) {
            lever.down = !down;
            lever.down = down;
            session.settle();
        }

        assertThat(Journal.take(server))
                .containsExactly("false to true", "true to false")
                .isEqualTo(Journal.take(ada));
    }

    @Test
    void onServerCallbackRunsInAStandaloneWorldAndWaitsForAFlushWhileDormant() {
        try (NetWorld world = NetWorld.builder()
                .level(EMPTY)
                .service(Journal.class, new Journal())
                .standalone()) {
            Lever lever = world.spawn(Lever.class, created -> created.setNetDormancy(NetDormancy.DORMANT_ALL));
            world.tick(1);
            lever.down = true;
            world.tick(1);
            assertThat(Journal.take(world)).isEmpty();

            lever.flushNetDormancy();
            world.tick(1);
            assertThat(Journal.take(world)).containsExactly("false to true");
        }
    }
}
