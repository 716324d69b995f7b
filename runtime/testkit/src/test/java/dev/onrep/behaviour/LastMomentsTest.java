package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.EndPlayReason;
import dev.onrep.Level;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.PlayerState;
import dev.onrep.RepChangedPropertyTracker;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What game code does as an actor, a player or a level ends, or just before changes are sent. */
final class LastMomentsTest extends InEverySetting {
    @NetClass
    abstract static class Barrel extends Beacon {
        Barrel() {
            setNetDormancy(NetDormancy.INITIAL);
        }
    }

    @Test
    void dormantPlacedActorThatWakesCallsAndDiesInOneTickLosesNothing() {
        start(Level.builder("yard").place("barrel", Barrel.class).build());
        NetWorld ada = join();
        session.settle();
        Barrel barrel = server.getActors(Barrel.class).get(0);

        barrel.charge = 5;
        barrel.multicastCall(1);
        barrel.destroy();
        session.settle();

        assertThat(Journal.take(ada)).containsExactly("begin", "charge 0 to 5", "multicast 1", "end DESTROYED");
    }

    @NetClass
    abstract static class Ghost extends Beacon {
        List<String> haunted = List.of("Ada");

        @Override
        protected boolean isNetRelevantFor(PlayerController viewer) {
            return haunted.contains(viewer.getPlayerState().getPlayerName());
        }

        @Override
        protected void endPlay(EndPlayReason reason) {
            haunted = null;
            Journal.note(this, reason + (getWorld().getGameState() == null ? " without" : " with") + " a game state");
            if (hasAuthority()) {
                multicastCall(9);
            }
        }
    }

    @Test
    void overrideOfRelevancyIsNotAskedAfterEndPlay() {
        start(EMPTY);
        NetWorld ada = join(builder -> builder.option("name", "Ada"));
        NetWorld ben = join();
        Ghost ghost = server.spawn(Ghost.class);
        session.settle();

        ghost.destroy();
        session.settle();

        assertThat(Journal.take(ada)).containsExactly("begin", "multicast 9", "DESTROYED with a game state");
        assertThat(Journal.take(ben)).isEmpty();
    }

    @Test
    void callFromEndPlayAtATravelArrivesAndTheGameStateOutlastsPlacedActors() {
        start(Level.builder("crypt").place("ghost", Ghost.class).build());
        NetWorld ada = join(builder -> builder.option("name", "Ada"));
        session.settle();

        server.serverTravel("crypt");
        session.settle();

        assertThat(Journal.take(ada))
                .containsExactly("begin", "multicast 9", "LEVEL_TRANSITION with a game state", "begin");
    }

    @NetClass
    static class Letter extends Actor {
        @Replicated(condition = Condition.OWNER_ONLY)
        int secret;

        Runnable once;

        @Override
        protected void preReplication(RepChangedPropertyTracker tracker) {
            if (once != null) {
                once.run();
                once = null;
            }
        }
    }

    @Test
    void whatPreReplicationChangesCountsInTheSameTick() {
        start(EMPTY);
        NetWorld ada = join();
        NetWorld ben = join();
        Letter letter = spawnFor(ada, Letter.class);
        Beacon beacon = server.spawn(Beacon.class, created -> created.setReplicates(false));

        letter.once = () -> {
            letter.setOwner(session.controllerOf(ben));
            letter.secret = 42;
            beacon.setReplicates(true);
        };
        session.assertConverged();

        assertThat(session.replicaOf(letter, ada).secret).isZero();
        assertThat(session.replicaOf(letter, ben).secret).isEqualTo(42);
        assertThat(session.replicaOf(beacon, ada)).isNotNull();
    }

    @Test
    void playerLeavesCleanlyWhoeverOwnsItsState() {
        start(EMPTY);
        NetWorld ada = join();
        PlayerState state = session.controllerOf(ada).getPlayerState();
        state.setOwner(session.controllerOf(join()));

        session.drop(ada);
        session.assertConverged();

        assertThat(state.isDestroyed()).isTrue();
    }

    @Test
    void pawnWhoseSetUpThrowsFreesItsController() {
        start(EMPTY);
        PlayerController controller = session.controllerOf(join());

        assertThatThrownBy(() -> server.spawn(Pawn.class, pawn -> {
                    controller.possess(pawn);
                    throw new IllegalStateException("halfway");
                }))
                .hasMessage("halfway");

        assertThat(controller.getPawn()).isNull();
        session.assertConverged();
    }

    @NetClass
    abstract static class Quitter extends Beacon {
        @Override
        protected void beginPlay() {
            getWorld().close();
            super.beginPlay();
        }
    }

    @Test
    void closeFromAHookBetweenTicksWaitsForTheHookToReturn() {
        start(EMPTY);
        server.spawn(Quitter.class);
        session.tick(1);

        assertThat(Journal.take(server)).containsExactly("begin", "end QUIT");
    }
}
