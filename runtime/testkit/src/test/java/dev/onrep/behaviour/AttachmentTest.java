package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.Vec3;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Server;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class AttachmentTest extends InEverySetting {
    @NetClass
    static class Thing extends Actor {}

    @NetClass
    static class Beacon extends Actor {
        @Override
        protected boolean isNetRelevantFor(PlayerController viewer) {
            return true;
        }
    }

    @NetClass
    static class Smuggler extends Actor {
        boolean hides;

        @Override
        protected boolean isNetRelevantFor(PlayerController viewer) {
            return !hides;
        }
    }

    @NetClass
    abstract static class Bell extends Actor {
        @NetMulticast(reliable = true)
        abstract void multicastRing();

        void multicastRing_Implementation() {}
    }

    @NetClass
    abstract static class Rider extends Pawn {
        @Server(predicted = true)
        abstract void serverMount(Actor horse, boolean allowed);

        void serverMount_Implementation(Actor horse, boolean allowed) {
            if (allowed || !hasAuthority()) {
                attachToActor(horse);
                setActorRelativeLocation(new Vec3(0, 0, 2));
            }
        }
    }

    private NetWorld client;
    private Thing horse;
    private Thing flag;

    @BeforeEach
    void startWithAHorseAndAFlag() {
        start(EMPTY);
        client = join();
        horse = server.spawn(Thing.class, fresh -> {
            fresh.setReplicateMovement(true);
            fresh.setLocation(10, 0, 0);
        });
        flag = server.spawn(Thing.class, fresh -> fresh.setLocation(12, 0, 0));
        session.settle();
    }

    private static void assertAt(Vec3 place, float x, float y, float z) {
        assertThat(new float[] {place.x(), place.y(), place.z()})
                .containsExactly(new float[] {x, y, z}, within(0.003f));
    }

    @ParameterizedTest
    @CsvSource({"0, 90, 0, 8, 1, 3", "90, 0, 0, 7, 2, 1", "0, 0, 90, 11, 3, -2", "90, 90, 90, 7, 2, 1"})
    void parentTurnsItsChildAboutTheStatedAxes(float pitch, float yaw, float roll, float x, float y, float z) {
        flag.attachToActor(horse);
        flag.setActorRelativeLocation(new Vec3(1, 2, 3));
        horse.setRotation(pitch, yaw, roll);
        session.assertConverged();

        assertAt(flag.getLocation(), x, y, z);
        assertAt(session.replicaOf(flag, client).getLocation(), x, y, z);
        assertThat(session.replicaOf(flag, client).getAttachParentActor()).isSameAs(session.replicaOf(horse, client));
    }

    @Test
    void attachingMovingAndDetachingSpeakOfTheWorld() {
        horse.setRotation(20, 130, -40);
        flag.setRotation(-35, 10, 70);
        flag.attachToActor(horse);
        assertAt(flag.getLocation(), 12, 0, 0);
        flag.setLocation(5, 6, 7);
        session.assertConverged();
        flag.detachFromActor();
        horse.setLocation(0, 0, 0);
        session.assertConverged();

        for (Actor copy : List.of(flag, session.replicaOf(flag, client))) {
            assertAt(copy.getLocation(), 5, 6, 7);
            assertThat(new float[] {
                        copy.getRotation().pitch(),
                        copy.getRotation().yaw(),
                        copy.getRotation().roll()
                    })
                    .containsExactly(new float[] {-35, 10, 70}, within(0.02f));
            assertThat(copy.getAttachParentActor()).isNull();
        }
    }

    @Test
    void childrenOfAMovingParentCostNoByte() {
        stopLosing();
        long alone = bytesOfARide();
        Stream.generate(() -> server.spawn(Thing.class)).limit(20).forEach(child -> child.attachToActor(horse));
        session.settle();

        assertThat(bytesOfARide()).isCloseTo(alone, within(40L));
    }

    private long bytesOfARide() {
        long before = client.getNetDriver().getServerConnection().getStats().bytesReceived();
        for (int i = 0; i < 90; i++) {
            horse.setLocation(i, 0, 0);
            session.tick(1);
        }
        return client.getNetDriver().getServerConnection().getStats().bytesReceived() - before;
    }

    @Test
    void parentsEndLeavesItsChildrenWhereTheyAre() {
        flag.attachToActor(horse);
        session.settle();
        Thing spark = client.spawn(Thing.class);
        spark.attachToActor(session.replicaOf(horse, client));
        horse.setLocation(20, 0, 0);
        horse.destroy();
        for (int i = 0; i < 30; i++) {
            session.tick(1);
            assertThat(session.replicaOf(flag, client).getLocation().x()).isIn(12f, 22f);
        }
        session.assertConverged();

        assertAt(session.replicaOf(flag, client).getLocation(), 22, 0, 0);
        assertAt(spark.getLocation(), 10, 0, 0);
        assertThat(Arrays.asList(flag.getAttachParentActor(), spark.getAttachParentActor()))
                .containsOnlyNulls();
    }

    @Test
    void childIsRelevantWhenItsParentIsUnlessItIsOnlyForItsOwner() {
        Thing secret = server.spawn(Thing.class, fresh -> fresh.setOnlyRelevantToOwner(true));
        horse.setNetCullDistance(50);
        flag.setNetCullDistance(1);
        List.of(flag, secret).forEach(child -> child.attachToActor(horse));
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNotNull();
        assertThat(session.replicaOf(secret, client)).isNull();
        assertThat(server.explain(flag, session.controllerOf(client)))
                .contains("is attached, and relevant when its parent is");

        for (float x : new float[] {500, 10}) {
            horse.setLocation(x, 0, 0);
            session.assertConverged();
            assertThat(session.replicaOf(flag, client) != null).isEqualTo(x == 10);
        }
        horse.setReplicates(false);
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNull();
    }

    @Test
    void horseMayDeferToTheRiderWhoOwnsIt() {
        flag.setNetCullDistance(50);
        horse.setOwner(flag);
        horse.setNetUseOwnerRelevancy(true);
        flag.attachToActor(horse);
        for (float x : new float[] {500, 10}) {
            horse.setLocation(x, 0, 0);
            session.assertConverged();
            assertThat(session.replicaOf(horse, client) != null).isEqualTo(x == 10);
        }
    }

    @Test
    void childNeverMeetsAParentThatHasNotArrived() {
        for (int i = 0; i < 30; i++) {
            flag.attachToActor(server.spawn(Thing.class, fresh -> fresh.setLocation(-100, 0, 0)));
            for (int tick = 0; tick < 4; tick++) {
                session.tick(1);
                assertAt(session.replicaOf(flag, client).getLocation(), 12, 0, 0);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void mountingIsPredictedAndTakenBack(boolean allowed) {
        Rider own = session.replicaOf(spawnFor(client, Rider.class), client);
        own.serverMount(session.replicaOf(horse, client), allowed);
        assertAt(own.getLocation(), 10, 0, 2);

        session.assertConverged();
        assertAt(own.getLocation(), allowed ? 10 : 0, 0, allowed ? 2 : 0);
        assertThat(client.getFaults()).isEmpty();
    }

    @Test
    void cycleAndEndlessChainThrow() {
        flag.attachToActor(horse);
        assertThatThrownBy(() -> horse.attachToActor(flag))
                .hasMessage("Attachments cannot form a cycle: " + horse + " is attached to " + flag + " is attached to "
                        + horse + ".");

        Actor last = flag;
        for (int length = 3; length <= 64; length++) {
            Thing next = server.spawn(Thing.class);
            next.attachToActor(last);
            last = next;
        }
        session.assertConverged();
        assertThatThrownBy(() -> horse.attachToActor(server.spawn(Thing.class)))
                .hasMessageContaining("at most 64 actors");
    }

    @Test
    void relevantChildBringsAFarParentAlong() {
        flag.setAlwaysRelevant(true);
        horse.setNetCullDistance(50);
        horse.setLocation(500, 0, 0);
        session.assertConverged();
        flag.attachToActor(horse);
        flag.setActorRelativeLocation(new Vec3(1, 0, 0));
        horse.setLocation(600, 0, 0);
        NetWorld late = join();
        session.assertConverged();
        for (NetWorld each : List.of(client, late)) {
            assertAt(session.replicaOf(flag, each).getLocation(), 601, 0, 0);
        }
        assertThat(server.explain(horse, session.controllerOf(client))).contains("is relevant, and needs it");
        flag.detachFromActor();
        session.assertConverged();
        assertThat(session.replicaOf(horse, client)).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"owned", "viewed", "overrides", "carries"})
    void childThatFollowsAFarParentBringsItAlongForAReasonOfItsOwn(String reason) {
        horse.setNetCullDistance(50);
        horse.setLocation(500, 0, 0);
        flag.attachToActor(horse);
        PlayerController player = session.controllerOf(client);
        session.assertConverged();
        assertThat(session.replicaOf(horse, client)).isNull();
        switch (reason) {
            case "owned" -> flag.setOwner(player);
            case "viewed" -> player.setViewTarget(flag);
            case "overrides" -> server.spawn(Beacon.class).attachToActor(horse);
            default -> server.spawn(Beacon.class).attachToActor(flag);
        }
        session.assertConverged();
        assertThat(session.replicaOf(horse, client)).isNotNull();
    }

    @Test
    void attachingKeepsWhatAnOwnerHidesEvenOnceThatIsGone() {
        Thing bag = server.spawn(Thing.class, fresh -> fresh.setOnlyRelevantToOwner(true));
        flag.setOwner(bag);
        flag.setNetUseOwnerRelevancy(true);
        flag.attachToActor(horse);
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNull();
        bag.destroy();
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNull();
        flag.setOwner(null);
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNotNull();
    }

    @Test
    void childOfAParentThatIsTooFarGoesWithoutAGlimpseOfItsOffset() {
        Thing far = server.spawn(Thing.class, fresh -> {
            fresh.setNetCullDistance(50);
            fresh.setLocation(500, 0, 0);
        });
        Thing replica = session.replicaOf(flag, client);
        flag.attachToActor(far);
        flag.setActorRelativeLocation(new Vec3(1, 0, 0));
        for (int i = 0; i < 45; i++) {
            session.tick(1);
            assertAt(replica.getLocation(), 12, 0, 0);
        }
        session.assertConverged();
        assertThat(session.replicaOf(flag, client)).isNull();
    }

    @Test
    void childDoesNotBringAlongAQueuedParentWhoseOverrideNowSaysNo() {
        session.close();
        start(EMPTY, builder -> builder.maxBytesPerSecond(3000));
        client = join();
        stopLosing();
        for (int i = 0; i < 300; i++) {
            server.spawn(Thing.class);
        }
        Smuggler smuggler = server.spawn(Smuggler.class, fresh -> fresh.setNetPriority(0.01f));
        Bell bell = server.spawn(Bell.class, fresh -> {
            fresh.setAlwaysRelevant(true);
            fresh.setNetPriority(0.01f);
        });
        bell.attachToActor(smuggler);
        session.tick(2);
        assertThat(session.replicaOf(bell, client)).isNull();

        smuggler.hides = true;
        bell.multicastRing();
        for (int tick = 0; tick < 30; tick++) {
            session.tick(1);
            assertThat(session.replicaOf(smuggler, client)).isNull();
        }
        assertThat(session.replicaOf(bell, client)).isNotNull();
    }
}
