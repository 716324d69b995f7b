package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.EndPlayReason;
import dev.onrep.NetMode;
import dev.onrep.NetRole;
import dev.onrep.NetWorld;
import dev.onrep.TimerHandle;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** An actor's life in one world, which needs no network. */
final class ActorLifeTest {
    private final List<Throwable> errors = new ArrayList<>();
    private final NetWorld world = NetWorld.builder()
            .level(InEverySetting.EMPTY)
            .service(Journal.class, new Journal())
            .onError(errors::add)
            .standalone();

    @AfterEach
    void close() {
        world.close();
        assertThat(errors).isEmpty();
    }

    @NetClass
    static class Scripted extends Actor {
        Runnable onBegin = () -> {};
        Runnable onTick = () -> {};

        @Override
        protected void beginPlay() {
            onBegin.run();
        }

        @Override
        protected void tick(float seconds) {
            onTick.run();
        }

        @Override
        protected void endPlay(EndPlayReason reason) {
            Journal.note(this, "end " + reason);
        }
    }

    @Test
    void standaloneWorldHasOneLocalPlayerAndNoDriver() {
        assertThat(world.getNetMode()).isEqualTo(NetMode.STANDALONE);
        assertThat(world.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        assertThat(world.getNetDriver()).isNull();
        assertThat(world.getLocalPlayerController().isLocalController()).isTrue();
        assertThat(world.getGameState().getPlayerArray())
                .containsExactly(world.getLocalPlayerController().getPlayerState());
    }

    @Test
    void everyKindOfCallRunsLocallyWhenStandalone() {
        Beacon beacon = world.spawn(Beacon.class);
        beacon.serverCall(1);
        beacon.clientCall(2);
        beacon.multicastCall(3);

        assertThat(Journal.take(world)).containsExactly("begin", "server 1", "client 2", "multicast 3");
    }

    @Test
    void tickRunsTimersThenActorsInSpawnOrderThenEndsTheDestroyed() {
        Scripted first = world.spawn(Scripted.class);
        Scripted second = world.spawn(Scripted.class);
        Scripted third = world.spawn(Scripted.class);
        first.onTick = () -> {
            Journal.note(first, "first");
            second.destroy();
        };
        second.onTick = () -> Journal.note(second, "second");
        third.onTick = () -> Journal.note(third, "third");
        third.setTimer(0, () -> Journal.note(third, "timer"));

        world.tick(0.1f);

        assertThat(Journal.take(world)).containsExactly("timer", "first", "third", "end DESTROYED");
        assertThat(world.getActors(Scripted.class)).containsExactly(first, third);
    }

    @Test
    void timersFireOnceOrLoopAfterAFirstDelayUntilCancelled() {
        Scripted actor = world.spawn(Scripted.class);
        List<String> fired = new ArrayList<>();
        int[] tick = {0};
        TimerHandle once = actor.setTimer(0.1f, () -> fired.add("once " + tick[0]));
        TimerHandle looping = actor.setTimer(0.2f, true, 0.5f, () -> fired.add("loop " + tick[0]));
        for (tick[0] = 1; tick[0] <= 60; tick[0]++) {
            world.tick(1f / 30);
            if (tick[0] == 30) {
                looping.cancel();
            }
        }

        assertThat(fired).containsExactly("once 3", "loop 15", "loop 21", "loop 27");
        assertThat(once.isActive()).isFalse();
    }

    @Test
    void negativeFirstDelayMeansOnePeriodAsInUnreal() {
        AtomicInteger fired = new AtomicInteger();
        world.spawn(Scripted.class).setTimer(1, true, -1, fired::incrementAndGet);
        world.tick(0.9f);
        assertThat(fired).hasValue(0);
        world.tick(0.2f);
        assertThat(fired).hasValue(1);
    }

    @Test
    void loopingTimerMakesUpForALongTickAndStopsAtDestroy() {
        Scripted actor = world.spawn(Scripted.class);
        AtomicInteger fired = new AtomicInteger();
        TimerHandle timer = actor.setTimer(1, true, fired::incrementAndGet);
        world.tick(3.5f);
        actor.destroy();
        world.tick(3.5f);

        assertThat(fired).hasValue(3);
        assertThat(timer.isActive()).isFalse();
    }

    @Test
    void timerThatSetsItselfAgainWaitsForTheNextTick() {
        Scripted actor = world.spawn(Scripted.class);
        AtomicInteger fired = new AtomicInteger();
        actor.onBegin = () -> actor.setTimer(0, () -> {
            fired.incrementAndGet();
            actor.onBegin.run();
        });
        actor.onBegin.run();
        world.tick(1);
        world.tick(1);

        assertThat(fired).hasValue(2);
    }

    @Test
    void exceptionInOneActorIsReportedAndTheOthersGoOn() {
        Runnable failing = () -> {
            throw new IllegalStateException("broken");
        };
        world.spawn(Scripted.class, actor -> {
            actor.onBegin = failing;
            actor.onTick = failing;
        });
        world.spawn(Scripted.class, actor -> actor.onTick = () -> Journal.note(actor, "ticked"));
        world.tick(0.1f);

        assertThat(Journal.take(world)).containsExactly("ticked");
        assertThat(errors).extracting(Throwable::getMessage).containsExactly("broken", "broken");
        errors.clear();
    }

    @Test
    void actorWhoseSetUpThrowsIsNotSpawned() {
        assertThatThrownBy(() -> world.spawn(Scripted.class, actor -> actor.setNetPriority(0)))
                .hasMessageContaining("above zero");
        world.tick(0.1f);

        assertThat(world.getActors(Scripted.class)).isEmpty();
        assertThat(Journal.take(world)).isEmpty();
    }

    @Test
    void newPointsToSpawn() {
        assertThatThrownBy(Scripted::new)
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("world.spawn");
    }

    static final class Unmarked extends Scripted {}

    @Test
    void classWithoutATableNamesTheAnnotationAndTheBuildSetting() {
        assertThatThrownBy(() -> world.spawn(Unmarked.class))
                .hasMessageContainingAll("Unmarked", "@NetClass", "annotationProcessorPaths");
    }

    @NetClass
    static class Hasty extends Actor {
        static Consumer<Actor> inConstructor;

        Hasty() {
            inConstructor.accept(this);
        }
    }

    @Test
    void constructorMayUseSettersButNothingThatDependsOnTheSide() {
        for (Consumer<Actor> misuse : List.<Consumer<Actor>>of(
                Actor::hasAuthority,
                Actor::getLocalRole,
                Actor::getRemoteRole,
                Actor::destroy,
                actor -> actor.setTimer(1, () -> {}),
                actor -> actor.getWorld().spawn(Scripted.class))) {
            Hasty.inConstructor = misuse;
            assertThatThrownBy(() -> world.spawn(Hasty.class)).hasMessageContainingAll("constructor", "beginPlay");
        }
        Hasty.inConstructor = actor -> {
            actor.setReplicates(false);
            actor.setLocation(1, 2, 3);
        };

        Hasty actor = world.spawn(Hasty.class);

        assertThat(actor.getLocation()).isEqualTo(new Vec3(1, 2, 3));
        assertThat(actor.getRemoteRole()).isEqualTo(NetRole.NONE);
    }

    @Test
    void ownershipCycleIsRefusedAndSpelledOut() {
        Scripted hand = world.spawn(Scripted.class);
        Scripted sword = world.spawn(Scripted.class, actor -> actor.setOwner(hand));

        assertThatThrownBy(() -> hand.setOwner(sword))
                .hasMessageContaining(hand + " is owned by " + sword + " is owned by " + hand);
        assertThatThrownBy(() -> hand.setOwner(hand)).hasMessageContaining("cycle");
        assertThat(hand.getOwner()).isNull();
    }

    @Test
    void closeEndsPlayOnceAndStopsTheWorld() {
        world.spawn(Scripted.class, actor -> actor.onTick = () -> Journal.note(actor, "ticked"));
        world.close();
        world.close();
        world.tick(1);

        assertThat(Journal.take(world)).containsExactly("end QUIT");
        assertThat(world.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.CLOSED);
        assertThatThrownBy(() -> world.spawn(Scripted.class)).hasMessageContaining("closed");
    }
}
