package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class RpcOrderTest extends InEverySetting {
    private NetWorld ada;

    @BeforeEach
    void joinOne() {
        start(EMPTY);
        ada = join();
    }

    @Test
    void reliableCallsRunOnceAndInOrderAcrossActors() {
        List<Beacon> beacons = List.of(spawnFor(ada, Beacon.class), spawnFor(ada, Beacon.class));
        Journal.take(ada);
        Journal.take(server);
        for (int i = 0; i < 600; i++) {
            beacons.get(i % 2).clientCall(i);
            session.replicaOf(beacons.get(i % 3 % 2), ada).serverCall(i);
            session.tick(i % 4 == 0 ? 1 : 0);
        }
        session.settle();

        assertThat(Journal.take(ada))
                .isEqualTo(IntStream.range(0, 600).mapToObj(i -> "client " + i).toList());
        assertThat(Journal.take(server))
                .isEqualTo(IntStream.range(0, 600).mapToObj(i -> "server " + i).toList());
    }

    @Test
    void unreliableCallsRunAtMostOnceAndNeverAfterALaterOne() {
        Beacon beacon = spawnFor(ada, Beacon.class);
        Journal.take(ada);
        Journal.take(server);
        for (int i = 1000; i < 1300; i++) {
            beacon.clientHint(i);
            session.replicaOf(beacon, ada).serverHint(i);
            session.tick(1);
        }
        session.settle();

        for (NetWorld world : List.of(ada, server)) {
            assertThat(Journal.take(world))
                    .isSorted()
                    .doesNotHaveDuplicates()
                    .hasSizeBetween(setting.lossy ? 150 : 300, setting.lossy ? 280 : 300);
        }
    }

    @Test
    void spawnCallAndDestroyInOneTickArriveInThatOrder() {
        Beacon beacon = server.spawn(Beacon.class, created -> created.charge = 2);
        beacon.multicastCall(1);
        beacon.multicastHint(2);
        beacon.destroy();
        session.settle();

        assertThat(Journal.take(ada))
                .containsExactly("charge 0 to 2", "begin", "multicast 1", "multicast 2", "end DESTROYED");
    }

    @NetClass
    abstract static class Scoreboard extends Actor {
        @Replicated
        int score;

        @NetMulticast(reliable = true)
        abstract void multicastScored(int atLeast, Beacon scorer);

        void multicastScored_Implementation(int atLeast, Beacon scorer) {
            Journal.note(this, score >= atLeast && scorer != null && scorer.charge == atLeast ? "in step" : "early");
        }
    }

    @Test
    void reliableCallSeesTheStateOfItsTickAndItsActorArguments() {
        Scoreboard board = server.spawn(Scoreboard.class, created -> created.setNetUpdateFrequency(0.5f));
        for (int i = 1; i <= 100; i++) {
            Beacon scorer = server.spawn(Beacon.class);
            scorer.charge = i;
            board.multicastScored(i, scorer);
            board.score = i;
            session.tick(1);
        }
        session.settle();

        assertThat(Journal.take(ada))
                .doesNotContain("early")
                .filteredOn("in step"::equals)
                .hasSize(100);
    }

    @NetClass
    abstract static class Courier extends Actor {
        String received = "";

        @Server(reliable = true)
        abstract void serverUpload(String text);

        void serverUpload_Implementation(String text) {
            clientDownload(text.repeat(4));
        }

        @Client
        abstract void clientDownload(String text);

        void clientDownload_Implementation(String text) {
            received = text;
        }
    }

    @Test
    void callsLargerThanAPacketArriveWhole() {
        Courier replica = session.replicaOf(spawnFor(ada, Courier.class), ada);
        String text = IntStream.range(0, 9000).mapToObj(i -> "é" + i).collect(Collectors.joining());

        replica.serverUpload(text);
        session.tickUntil(() -> !replica.received.isEmpty());

        assertThat(replica.received).isEqualTo(text.repeat(4));
    }
}
