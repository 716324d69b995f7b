package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.Admission;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Server;
import dev.onrep.wire.BitWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A second login of one account. The server has two seats, and Ada has spent 60 of her 100 gold. */
final class PlayerIdTest extends InEverySetting {
    @NetClass
    abstract static class Till extends Actor {
        int rings;

        @Server(reliable = true)
        abstract void serverRing();

        void serverRing_Implementation() {
            rings++;
        }
    }

    private static final Level CAVE = Level.builder("cave").gameMode(Bank.class).build();

    private final Bank.Vault vault = new Bank.Vault();
    private NetWorld ada;

    @BeforeEach
    void open() {
        start(
                Bank.LEVEL,
                builder -> builder.level(CAVE)
                        .service(Bank.Vault.class, vault)
                        .reconnectWindow(Duration.ofMinutes(1))
                        .maxConnections(2));
        ada = join(builder -> builder.option("id", "ada").levelLoader(name -> new CompletableFuture<>()));
        session.controllerOf(ada).getPlayerState(Bank.Purse.class).gold = 40;
        Journal.take(server);
    }

    private NetWorld joinAs(String id) {
        return join(builder -> builder.option("id", id).level(CAVE));
    }

    private NetWorld knock(String ticket) {
        NetWorld client = connect(builder -> builder.option("id", "ada").option("ticket", ticket));
        session.tickUntil(() -> vault.asked.containsKey(ticket));
        return client;
    }

    @Test
    void olderPlayerIsKickedAndSavedBeforeTheNewLogin() {
        joinAs("ada");

        assertThat(Journal.take(server)).containsExactly("logout ada 40", "login ada 40");
        assertThat(awaitDisconnect(ada)).hasToString("KICKED: This player has logged in from another client.");
    }

    @Test
    void fullServerLetsInOnlyWhoReplacesAPlayer() {
        NetWorld ben = joinAs("ben");
        assertThat(awaitDisconnect(connect(builder -> builder.option("id", "cy")))
                        .message())
                .startsWith("The server is full");

        joinAs("ada");

        assertThat(Journal.take(server)).containsExactly("login ben 100", "lost cy", "logout ada 40", "login ada 40");
        assertThat(ben.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        assertThat(server.getNetDriver().getClientConnections()).hasSize(2);
    }

    @Test
    void playerWhoHasLeftWithCallsStillWaitingIsSavedFirst() {
        Till till = spawnFor(ada, Till.class);
        Till replica = session.replicaOf(till, ada);
        for (int i = 0; i < 5_000; i++) {
            replica.serverRing();
        }
        ada.disconnect();
        awaitDisconnect(ada);
        session.tick(10);
        assertThat(Journal.take(server)).isEmpty();

        joinAs("ada");

        assertThat(Journal.take(server)).containsExactly("logout ada 40", "login ada 40");
        assertThat(till.rings).isEqualTo(5_000);
    }

    @Test
    void keptSeatIsGivenUpWithItsToken() {
        String token = ada.getRejoinToken();
        session.drop(ada);
        session.tick(30);

        joinAs("ada");

        assertThat(awaitDisconnect(connect(builder -> builder.rejoin(token))).reason())
                .isEqualTo(DisconnectReason.REFUSED);
        session.tick(70 * 30);
        assertThat(Journal.take(server)).containsExactly("logout ada 40", "login ada 40");
    }

    @Test
    void playerWhoIsTravellingIsSavedFirst() {
        server.serverTravel("cave");
        session.tick(30);

        joinAs("ada");

        assertThat(Journal.take(server)).containsExactly("login ada 40", "logout ada 40", "login ada 40");
    }

    @Test
    void ofLoginsThatAreDecidedTogetherOnlyTheLastPlays() {
        List<NetWorld> clients = Stream.of("a", "b", "c").map(this::knock).toList();
        vault.asked
                .values()
                .forEach(answer -> answer.complete(Admission.accept().withPlayerId("ada")));
        session.settle();

        assertThat(Journal.take(server)).containsExactly("logout ada 40", "lost ada", "lost ada", "login ada 40");
        assertThat(clients.stream().map(NetWorld::getConnectionState))
                .containsExactly(ConnectionState.CLOSED, ConnectionState.CLOSED, ConnectionState.PLAYING);
    }

    @Test
    void loginThatGetsNoSeatKicksNobody() {
        knock("refused");
        NetWorld impatient = knock("gone");
        stopLosing();
        impatient.close();
        session.tick(5);

        vault.asked.get("refused").complete(Admission.refuse("No.").withPlayerId("ada"));
        vault.asked.get("gone").complete(Admission.accept().withPlayerId("ada"));
        session.settle();

        assertThat(Journal.take(server)).containsExactly("lost ada");
        assertThat(ada.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
    }

    @Test
    void rejoinKeepsTheSeatAndItsIdAndIsRefusedToAnotherPlayer() {
        String token = ada.getRejoinToken();
        assertThat(awaitDisconnect(
                        connect(builder -> builder.option("id", "eve").rejoin(token))))
                .hasToString("REFUSED: The seat to rejoin belongs to another player.");
        NetWorld again = join(builder -> builder.option("id", "ada").rejoin(token));
        assertThat(session.controllerOf(again).getPlayerState(Bank.Purse.class).gold)
                .isEqualTo(40);
        assertThat(Journal.take(server)).containsExactly("lost eve");

        NetWorld withoutId = join(builder -> builder.rejoin(again.getRejoinToken()));
        joinAs("ada");

        assertThat(awaitDisconnect(withoutId).reason()).isEqualTo(DisconnectReason.KICKED);
    }

    @Test
    void clientThatClaimsToHaveLoadedAsItLogsInStillComesAfterTheLogout() {
        try (Patchbay bay = new Patchbay(Bank.LEVEL, builder -> builder.service(Bank.Vault.class, vault))) {
            bay.connect(builder -> builder.option("id", "ben"));
            bay.tick(10);
            bay.server.getActors(Bank.Purse.class).get(0).gold = 40;

            new RawClient(bay).loginAndLoadAtOnce(PlayerIdTest::writeBensOptions);

            assertThat(Journal.take(bay.server)).containsExactly("login ben 100", "logout ben 40", "login ben 40");
        }
    }

    private static void writeBensOptions(BitWriter out) {
        out.writeVar(1);
        out.writeString("id");
        out.writeString("ben");
    }

    @Test
    void nullIdIsRefusedWithTheCure() {
        assertThatThrownBy(() -> Admission.accept().withPlayerId(null)).hasMessageContaining("leave withPlayerId out");
    }

    @Test
    void emptyIdIsRefusedWithTheCure() {
        assertThatThrownBy(() -> Admission.accept().withPlayerId("")).hasMessageContaining("leave withPlayerId out");
    }
}
