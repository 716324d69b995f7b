package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetFault;
import dev.onrep.NetWorld;
import dev.onrep.annotations.Client;
import dev.onrep.annotations.MaxLength;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Server;
import dev.onrep.testkit.NetConditions;
import org.junit.jupiter.api.Test;

/** A reliable call that is made before a connection ends gets there, or is counted. */
final class ClosingTest extends InEverySetting {
    @NetClass
    abstract static class Courier extends Actor {
        @Server(reliable = true)
        abstract void serverSave(@MaxLength(20_000) byte[] data);

        void serverSave_Implementation(byte[] data) {
            Journal.note(this, "saved " + data.length);
        }

        @Client(reliable = true)
        abstract void clientScores(byte[] data);

        void clientScores_Implementation(byte[] data) {
            Journal.note(this, "scores " + data.length);
        }
    }

    @NetClass
    abstract static class Herald extends Actor {
        @Override
        protected void beginPlay() {
            if (hasAuthority()) {
                multicastWelcome();
            }
        }

        @NetMulticast(reliable = true)
        abstract void multicastWelcome();

        void multicastWelcome_Implementation() {
            Journal.note(this, "welcome");
        }
    }

    private NetWorld client;
    private Courier courier;

    private void joinWithCourier() {
        start(
                EMPTY,
                builder -> builder.level(Level.builder("hall")
                        .place("herald", Herald.class, herald -> {})
                        .build()));
        client = join(builder -> builder.level(Level.builder("hall")
                .place("herald", Herald.class, herald -> {})
                .build()));
        courier = spawnFor(client, Courier.class);
    }

    @Test
    void eachOfTwentyCallsJustBeforeCloseArrives() {
        start(EMPTY);
        for (int i = 0; i < 20; i++) {
            NetWorld leaver = join();
            session.replicaOf(spawnFor(leaver, Courier.class), leaver).serverSave(new byte[i]);
            leaver.close();
            assertThat(Journal.take(server)).containsExactly("saved " + i);
        }
    }

    @Test
    void largeCallArrivesBeforeTheClientCloses() {
        joinWithCourier();
        session.replicaOf(courier, client).serverSave(new byte[20_000]);
        client.close();
        assertThat(Journal.take(server)).containsExactly("saved 20000");
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.CLOSED);
    }

    @Test
    void largeCallArrivesBeforeTheServerCloses() {
        joinWithCourier();
        courier.clientScores(new byte[20_000]);
        server.close();
        assertThat(awaitDisconnect(client).reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
        assertThat(Journal.take(client)).containsExactly("scores 20000");
    }

    @Test
    void clientThatDisconnectsTicksOnUntilItsCallHasArrived() {
        joinWithCourier();
        session.replicaOf(courier, client).serverSave(new byte[20_000]);
        client.disconnect();
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        assertThat(awaitDisconnect(client).reason()).isEqualTo(DisconnectReason.CLOSED);
        assertThat(Journal.take(server)).containsExactly("saved 20000");
        assertThat(client.getFaults()).isEmpty();
    }

    @Test
    void serverThatDisconnectsTicksOnUntilItsCallHasArrived() {
        joinWithCourier();
        courier.clientScores(new byte[20_000]);
        server.disconnect();
        awaitDisconnect(server);
        assertThat(awaitDisconnect(client).reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
        assertThat(Journal.take(client)).containsExactly("scores 20000");
    }

    @Test
    void callBeforeAKickArrives() {
        joinWithCourier();
        courier.clientScores(new byte[20_000]);
        session.controllerOf(client).kick("Bye.");
        assertThat(awaitDisconnect(client).reason()).isEqualTo(DisconnectReason.KICKED);
        assertThat(Journal.take(client)).containsExactly("scores 20000");
    }

    @Test
    void callBeforeATravelArrives() {
        joinWithCourier();
        courier.clientScores(new byte[20_000]);
        server.serverTravel("empty");
        session.settle();
        assertThat(Journal.take(client)).containsExactly("scores 20000");
    }

    @Test
    void multicastThatMissesALoadingClientIsCounted() {
        joinWithCourier();
        server.serverTravel("hall");
        session.settle();
        assertThat(Journal.take(client)).isEmpty();
        assertThat(server.getFaults())
                .extracting(NetFault::member, NetFault::kind, NetFault::count)
                .containsExactly(tuple("Herald.multicastWelcome", NetFault.Kind.LOADING, 1L));
    }

    @Test
    void closeGivesUpOnADeadPathAndCountsTheLoss() {
        joinWithCourier();
        session.conditions(NetConditions.perfect().withLoss(1));
        session.replicaOf(courier, client).serverSave(new byte[1]);
        double before = server.getGameState().getServerWorldTimeSeconds();
        client.close();
        assertThat(server.getGameState().getServerWorldTimeSeconds() - before).isBetween(2.9, 3.2);
        assertThat(client.getFaults()).extracting(NetFault::kind).containsExactly(NetFault.Kind.CLOSING);
    }

    @Test
    void callAfterClosingHasBegunIsCounted() {
        joinWithCourier();
        Courier replica = session.replicaOf(courier, client);
        replica.serverSave(new byte[20_000]);
        client.disconnect();
        session.tick(1);
        replica.serverSave(new byte[1]);
        awaitDisconnect(client);
        assertThat(Journal.take(server)).containsExactly("saved 20000");
        assertThat(client.getFaults())
                .extracting(NetFault::member, NetFault::kind)
                .containsExactly(tuple("Courier.serverSave", NetFault.Kind.CLOSING));
    }
}
