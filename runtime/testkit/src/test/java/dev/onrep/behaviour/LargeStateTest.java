package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.Level;
import dev.onrep.NetDormancy;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A large state, or one that changes faster than the link can carry, holds up only what depends on it. */
final class LargeStateTest {
    @NetClass
    abstract static class Mural extends Actor {
        @Replicated
        byte[] pixels = {};

        @Replicated
        int painted;

        final List<Integer> calls = new ArrayList<>();

        void paint(int number, int bytes) {
            pixels = new byte[bytes];
            new SplittableRandom(number).nextBytes(pixels);
            painted = number;
        }

        @NetMulticast(reliable = true)
        abstract void multicastPainted(int number);

        void multicastPainted_Implementation(int number) {
            assertThat(painted).isGreaterThanOrEqualTo(number);
            calls.add(number);
        }
    }

    private static final int LARGE = 900_000;
    private static final Level LEVEL = Level.builder("hall")
            .place("mural", Mural.class, mural -> mural.setNetDormancy(NetDormancy.DORMANT_ALL))
            .build();

    private final TestSession session = TestSession.dedicated(
                    LEVEL, builder -> builder.maxReliableBacklogBytes(200_000))
            .conditions(NetConditions.perfect().withLatency(Duration.ofMillis(30)));
    private final NetWorld server = session.server();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"spawn", "change", "flush", "join"})
    void largeStateHoldsUpNoOtherActorsCallOrSpawn(String how) {
        Mural small = server.spawn(Mural.class);
        NetWorld ada = how.equals("join") ? null : session.join();
        Mural large = how.equals("flush") ? server.getActors(Mural.class).get(0) : server.spawn(Mural.class);
        session.tick(how.equals("spawn") ? 0 : 20);
        large.paint(1, LARGE);
        large.flushNetDormancy();
        ada = ada == null ? session.join() : ada;
        session.tick(15);

        small.multicastPainted(0);
        Mural late = server.spawn(Mural.class);
        session.tick(5);

        assertThat(session.replicaOf(small, ada).calls).containsExactly(0);
        assertThat(session.replicaOf(late, ada)).isNotNull();
        assertThat(ada.getActors(Mural.class)).allMatch(mural -> mural.painted == 0);
        session.tick(300);
        assertThat(session.replicaOf(large, ada).pixels).isEqualTo(large.pixels);
    }

    @Test
    void callOnTheLargeActorWaitsForItAndLaterCallsKeepTheirOrder() {
        NetWorld ada = session.join();
        Mural small = server.spawn(Mural.class);
        Mural large = server.spawn(Mural.class, mural -> mural.paint(1, 100_000));
        large.multicastPainted(1);
        small.multicastPainted(0);
        session.tick(10);
        assertThat(session.replicaOf(small, ada).calls).isEmpty();

        large.setOnlyRelevantToOwner(true);
        large.paint(2, 10);
        session.tickUntil(() -> !session.replicaOf(small, ada).calls.isEmpty());

        assertThat(ada.getFaults()).isEmpty();
        session.assertConverged();
    }

    @Test
    void travelAndDestructionDoNotWaitForALargeSpawn() {
        NetWorld ada = session.join();
        Mural first = server.spawn(Mural.class, mural -> mural.paint(1, LARGE));
        session.tick(10);
        first.destroy();
        server.spawn(Mural.class, mural -> mural.paint(2, LARGE));
        session.tick(10);
        PlayerController before = ada.getLocalPlayerController();

        server.serverTravel("hall");
        session.tick(12);

        assertThat(ada.getLocalPlayerController()).isNotNull().isNotSameAs(before);
        session.assertConverged();
    }

    @Test
    void editsDuringALongTransferFollowItAsEdits() {
        NetWorld ada = session.join();
        Mural large = server.spawn(Mural.class, mural -> mural.paint(1, LARGE));
        for (int tick = 0; tick < 330; tick++) {
            large.pixels[tick * 1000]++;
            session.tick(1);
        }
        session.tick(10);

        assertThat(session.replicaOf(large, ada).pixels).isEqualTo(large.pixels);
        assertThat(session.controllerOf(ada).getNetConnection().getStats().bytesSent())
                .isLessThan(LARGE * 11L / 10);
    }

    @Test
    void statesAreSkippedOnASlowLinkAndCallsAreNot() {
        NetWorld ada = session.join();
        Mural mural = server.spawn(Mural.class);
        session.settle();
        Mural replica = session.replicaOf(mural, ada);
        session.conditions(
                NetConditions.perfect().withLatency(Duration.ofMillis(30)).withBandwidth(20_000));

        for (int tick = 1; tick <= 6000; tick++) {
            paintAndCall(mural, tick);
            assertThat(tick < 300 ? 0 : tick - replica.calls.size())
                    .as("ticks behind")
                    .isLessThan(30);
        }

        session.settle();
        assertThat(replica.calls)
                .isEqualTo(IntStream.rangeClosed(1, 6000).boxed().toList());
    }

    @Test
    void tenSecondOutageIsMadeUpWithinASecondOrTwo() {
        NetWorld ada = session.join();
        Mural mural = server.spawn(Mural.class);
        for (int tick = 1; tick <= 390; tick++) {
            session.conditions(NetConditions.perfect()
                    .withLatency(Duration.ofMillis(30))
                    .withLoss(tick > 60 && tick <= 360 ? 1 : 0));
            paintAndCall(mural, tick);
        }

        assertThat(session.replicaOf(mural, ada).calls).hasSizeGreaterThan(380).isSorted();
    }

    @Test
    void spawnsWithACallEachDoNotOverflowTheBacklog() {
        NetWorld ada = session.join();
        for (int i = 0; i < 6000; i++) {
            server.spawn(Mural.class, mural -> mural.paint(1, 150)).multicastPainted(1);
        }

        session.tick(400);

        assertThat(ada.getDisconnect()).isEmpty();
        assertThat(ada.getActors(Mural.class))
                .filteredOn(mural -> mural.calls.size() == 1)
                .hasSize(6000);
    }

    private void paintAndCall(Mural mural, int number) {
        mural.paint(number, 1500);
        mural.multicastPainted(number);
        session.tick(1);
    }
}
