package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The server leaves an actor alone while nobody holds it, and misses nothing by that. */
final class UnheldActorTest extends InEverySetting {
    @NetClass
    abstract static class Lookout extends Actor {
        @Replicated
        int stamp;

        @Replicated(condition = Condition.CUSTOM)
        int code;

        int prepared;
        int asked;
        boolean signals;

        Lookout() {
            setNetCullDistance(10);
            setLocation(1000, 0, 0);
        }

        @Override
        protected void preReplication(RepChangedPropertyTracker tracker) {
            stamp = ++prepared;
            tracker.setCustomIsActiveOverride("code", code == 0);
        }

        @NetMulticast(reliable = true)
        abstract void multicastAlarm();

        void multicastAlarm_Implementation() {
            Journal.note(this, "code " + code);
        }

        @Override
        protected boolean isNetRelevantFor(PlayerController viewer) {
            asked++;
            return signals || super.isNetRelevantFor(viewer);
        }
    }

    @Test
    void hookRunsOnlyOnceAClientIsAboutToGetTheActor() {
        start(EMPTY);
        NetWorld ada = join();
        Lookout lookout = server.spawn(Lookout.class, created -> created.setNetUpdateFrequency(15));
        session.tick(100);
        assertThat(lookout.prepared).isEqualTo(1);

        lookout.setLocation(1, 0, 0);
        session.tickUntil(() -> session.replicaOf(lookout, ada) != null);

        assertThat(session.replicaOf(lookout, ada).stamp).isGreaterThan(1);
    }

    @Test
    void fieldThatTheHookWouldSwitchOffStaysHiddenInTheActorsLastTick() {
        start(EMPTY);
        NetWorld ada = join();
        Lookout lookout = server.spawn(Lookout.class);
        session.tick(5);
        lookout.code = 1234;
        session.tick(5);

        lookout.setLocation(1, 0, 0);
        lookout.multicastAlarm();
        lookout.destroy();
        session.settle();

        assertThat(Journal.take(ada)).containsExactly("code 0");
    }

    @Test
    void overrideThatSaysYesFromAfarIsHeardAtOnceAfterForceNetUpdate() {
        start(EMPTY);
        NetWorld ada = join();
        Lookout lookout = server.spawn(Lookout.class);
        stopLosing();

        lookout.signals = true;
        lookout.forceNetUpdate();
        session.tick(1);

        assertThat(session.replicaOf(lookout, ada)).isNotNull();
    }

    @Test
    void farOverridesAreAskedWithinABudgetUntilOneSaysYes() {
        start(EMPTY);
        NetWorld ada = join();
        Stream.generate(this::join)
                .limit(7)
                .toList()
                .forEach(client -> assertThat(client.getDisconnect()).isEmpty());
        List<Lookout> crowd =
                Stream.generate(() -> server.spawn(Lookout.class)).limit(5000).toList();
        stopLosing();
        crowd.forEach(lookout -> lookout.asked = 0);
        session.tick(15);
        assertThat(crowd.stream().mapToInt(lookout -> lookout.asked).sum()).isBetween(16_000, 17_000);

        crowd.get(5).signals = true;
        session.tick(50);
        assertThat(session.replicaOf(crowd.get(5), ada)).isNotNull();
        crowd.stream()
                .skip(10)
                .filter(lookout -> lookout.getName().endsWith("000"))
                .forEach(lookout -> lookout.signals = true);
        session.tick(17);
        assertThat(ada.getActors(Lookout.class)).hasSize(6);
    }
}
