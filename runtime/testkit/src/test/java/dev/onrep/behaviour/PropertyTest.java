package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class PropertyTest extends InEverySetting {
    private NetWorld ada;

    @BeforeEach
    void joinOne() {
        start(EMPTY);
        ada = join();
    }

    enum Mood {
        CALM,
        WILD
    }

    record Colour(float r, float g, float b) {}

    record Chain(String name, Beacon beacon, Chain next) {}

    @NetClass
    static class Sampler extends Actor {
        @Replicated
        boolean flag;

        @Replicated
        byte tiny;

        @Replicated
        short small;

        @Replicated
        char letter;

        @Replicated
        int number;

        @Replicated
        long big;

        @Replicated
        float real;

        @Replicated
        double precise;

        @Replicated
        String text = "at first";

        @Replicated
        Mood mood;

        @Replicated
        Colour colour;

        @Replicated
        Chain chain;

        @Replicated
        private int hidden;

        List<Object> values() {
            return Arrays.asList(flag, tiny, small, letter, number, big, real, precise, text, mood, colour, hidden);
        }
    }

    @Test
    void valuesOfEachTypeArriveExactly() {
        Sampler sampler = server.spawn(Sampler.class);
        session.settle();
        sampler.flag = true;
        sampler.tiny = -128;
        sampler.small = -300;
        sampler.letter = '한';
        sampler.number = Integer.MIN_VALUE;
        sampler.big = Long.MAX_VALUE;
        sampler.real = -0f;
        sampler.precise = Double.NaN;
        sampler.text = null;
        sampler.mood = Mood.WILD;
        sampler.colour = new Colour(0.1f, 0.2f, Float.POSITIVE_INFINITY);
        sampler.hidden = 9;
        session.settle();

        assertThat(session.replicaOf(sampler, ada).values()).isEqualTo(sampler.values());
    }

    @Test
    void referenceInsideARecordIsTheReplica() {
        Beacon beacon = server.spawn(Beacon.class);
        Sampler sampler = server.spawn(
                Sampler.class, created -> created.chain = new Chain("", null, new Chain("🙂", beacon, null)));
        session.settle();

        assertThat(session.replicaOf(sampler, ada).chain)
                .isEqualTo(new Chain("", null, new Chain("🙂", session.replicaOf(beacon, ada), null)));
    }

    @Test
    void callbackGetsThePreviousValueAndFiresOnlyOnAChange() {
        Beacon beacon = server.spawn(Beacon.class);
        for (int charge : new int[] {0, 5, 5, 8}) {
            beacon.charge = charge;
            session.settle();
        }

        assertThat(Journal.take(ada)).containsExactly("begin", "charge 0 to 5", "charge 5 to 8");
        assertThat(Journal.take(server)).containsExactly("begin");
    }

    @Test
    void lateJoinerGetsCurrentStateBeforeBeginPlayAndNoPastMulticast() {
        Beacon beacon = server.spawn(Beacon.class);
        beacon.charge = 1;
        beacon.multicastCall(1);
        session.settle();
        beacon.charge = 2;

        NetWorld ben = join();
        session.settle();

        assertThat(Journal.take(ben)).containsExactly("charge 0 to 2", "begin");
    }

    @NetClass
    abstract static class Bell extends Actor {
        @NetMulticast
        abstract void multicastRing();

        void multicastRing_Implementation() {}
    }

    @Test
    void actorWithoutFieldsReachesALateJoiner() {
        Bell bell = server.spawn(Bell.class);
        session.settle();
        NetWorld ben = join();
        session.settle();

        assertThat(session.replicaOf(bell, ben).getName()).isEqualTo(bell.getName());
    }

    @NetClass
    static class Gun extends Actor {
        @Replicated(condition = Condition.OWNER_ONLY)
        int ammo;
    }

    @Test
    void newOwnerReceivesOwnerOnlyStateInTheUpdateThatMakesItOwner() {
        NetWorld ben = join();
        Gun gun = server.spawn(Gun.class, created -> created.ammo = 7);
        session.settle();
        Gun replica = session.replicaOf(gun, ada);
        assertThat(replica.ammo).isZero();

        gun.setOwner(session.controllerOf(ada));
        session.tickUntil(() -> replica.getNetConnection() != null);

        assertThat(replica.ammo).isEqualTo(7);
        session.assertConverged();
        assertThat(session.replicaOf(gun, ben).ammo).isZero();
    }

    @NetClass
    static class Dial extends Actor {
        @ReplicatedUsing("onRepAngle")
        @Quantized(value = 0.1, min = 0, max = 360)
        float angle;

        void onRepAngle() {
            Journal.note(this, "angle " + angle);
        }
    }

    @Test
    void quantizedFieldMovesInStepsAndIsClampedAtItsBounds() {
        Dial dial = server.spawn(Dial.class);
        for (float angle : new float[] {0.04f, 0.27f, 0.33f, 400}) {
            dial.angle = angle;
            session.settle();
        }

        assertThat(Journal.take(ada)).containsExactly("angle 0.3", "angle 360.0");
        assertThat(server.getFaults())
                .singleElement()
                .asString()
                .contains("Dial.angle", "400.0 is outside the range 0.0 to 360.0");
        session.assertConverged();
    }

    @NetClass
    static class First extends Actor {
        @ReplicatedUsing("onRepZ")
        int z;

        void onRepZ() {
            Journal.note(this, "z " + z);
        }
    }

    @NetClass
    static class Second extends First {
        @Replicated
        int y;
    }

    @NetClass
    static class Third extends Second {
        @Replicated
        int x;
    }

    @NetClass
    static class Fourth extends Third {
        @ReplicatedUsing("onRepB")
        int b;

        @ReplicatedUsing("onRepA")
        int a;

        void onRepB() {
            Journal.note(this, "b " + b);
        }

        void onRepA() {
            Journal.note(this, "a " + a + ", with " + x + " " + y + " " + b);
        }
    }

    @Test
    void callbacksRunParentFirstThenByNameAndSeeFinishedState() {
        server.spawn(Fourth.class, created -> {
            created.z = 1;
            created.y = 2;
            created.x = 3;
            created.b = 4;
            created.a = 5;
        });
        session.settle();

        assertThat(Journal.take(ada)).containsExactly("z 1", "a 5, with 3 2 4", "b 4");
    }

    @Test
    void replicaHoldsOnlyWholeStatesAndNeverStepsBack() {
        Sampler sampler = server.spawn(Sampler.class);
        session.settle();
        Sampler replica = session.replicaOf(sampler, ada);
        int seen = 0;
        for (int i = 1; i <= 600; i++) {
            sampler.number = i;
            sampler.big = i / 7;
            sampler.text = "x".repeat(i / 50 % 2 * 3000);
            session.tick(1);

            assertThat(replica.number).isGreaterThanOrEqualTo(seen);
            seen = replica.number;
            assertThat(replica.big).isEqualTo(seen / 7);
            assertThat(replica.text).hasSize(seen == 0 ? 8 : seen / 50 % 2 * 3000);
        }
        assertThat(seen).isGreaterThan(570);
        session.assertConverged();
    }

    @Test
    void clientsOwnWriteIsReportedAndRepairedAtTheNextUpdate() {
        Sampler sampler = server.spawn(Sampler.class, created -> created.number = 3);
        session.settle();
        session.replicaOf(sampler, ada).number = 99;

        sampler.flag = true;
        session.settle();

        assertThat(session.replicaOf(sampler, ada).number).isEqualTo(3);
        assertThat(faults(ada, "Sampler.number")).isEqualTo(1);
    }

    @Test
    void stateOverTheLimitIsAnErrorThatNamesTheField() {
        Sampler sampler = server.spawn(Sampler.class);
        session.settle();
        sampler.text = "x".repeat((1 << 20) + 1);
        sampler.number = 4;

        assertThatThrownBy(session::settle).hasMessageContainingAll("Sampler.text", "over the limit of 1048576");
        session.settle();
        assertThat(session.replicaOf(sampler, ada).text).isEqualTo("at first");
        assertThat(session.replicaOf(sampler, ada).number).isEqualTo(4);
    }

    @NetClass
    static class Wide extends Actor {
        @Replicated
        int a0,
                a1,
                a2,
                a3,
                a4,
                a5,
                a6,
                a7,
                a8,
                a9,
                b0,
                b1,
                b2,
                b3,
                b4,
                b5,
                b6,
                b7,
                b8,
                b9,
                c0,
                c1,
                c2,
                c3,
                c4,
                c5,
                c6,
                c7,
                c8,
                c9;
        @Replicated
        int d0,
                d1,
                d2,
                d3,
                d4,
                d5,
                d6,
                d7,
                d8,
                d9,
                e0,
                e1,
                e2,
                e3,
                e4,
                e5,
                e6,
                e7,
                e8,
                e9,
                f0,
                f1,
                f2,
                f3,
                f4,
                f5,
                f6,
                f7,
                f8,
                f9;
        @Replicated
        int g0, g1, g2, g3, g4, g5, g6, g7, g8, g9;
    }

    @Test
    void lastOfSeventyFieldsReplicates() {
        Wide one = server.spawn(Wide.class);
        Wide other = server.spawn(Wide.class);
        session.settle();
        one.g9 = 1;
        other.g8 = 2;
        session.assertConverged();

        assertThat(session.replicaOf(one, ada).g9).isEqualTo(1);
        assertThat(session.replicaOf(other, ada).g8).isEqualTo(2);
    }

    @Test
    void largeJoinSnapshotDecodesExactly() {
        for (int i = 0; i < 2000; i++) {
            server.spawn(Sampler.class).text = "sampler ".repeat(i % 20) + i;
        }
        NetWorld ben = join();
        session.assertConverged();

        assertThat(ben.getActors(Sampler.class))
                .extracting(each -> each.text)
                .isEqualTo(server.getActors(Sampler.class).stream()
                        .map(each -> each.text)
                        .toList());
    }
}
