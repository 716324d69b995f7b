package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Admission;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.LoginRequest;
import dev.onrep.NetConnection;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.testkit.NetConditions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ReconnectTest extends InEverySetting {
    private static final NetConditions DEAD = NetConditions.perfect().withLoss(1);

    private NetWorld client;
    private PlayerController player;
    private Trader original;
    private Trader replica;

    @BeforeEach
    void joinAServerThatKeepsSeats() {
        start(
                Gate.LEVEL,
                builder -> builder.reconnectWindow(Duration.ofSeconds(30)).maxConnections(2));
        client = join();
        session.settle();
        player = session.controllerOf(client);
        original = player.getPawn(Trader.class);
        replica = Trader.of(client);
        Journal.take(server);
    }

    private void loseTheNetwork() {
        session.conditions(client, DEAD).cut(client);
        session.tick(2);
    }

    private void regainTheNetwork() {
        session.conditions(client, setting.lossy ? Setting.LOSSY : NetConditions.perfect());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void outageIsOnlyADelay(boolean transportEnds) {
        session.conditions(client, DEAD);
        if (transportEnds) {
            session.cut(client);
        }
        CompletableFuture<Trader.Receipt> receipt = replica.serverBuy(3);
        for (int i = 0; i < 25 * 30; i++) {
            replica.serverTell(i);
            original.clientTell(i);
            original.pin = i;
            session.tick(1);
        }
        assertThat(client.isReconnecting()).isTrue();
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        assertThat(server.explain(original, player))
                .contains("is away, with its seat kept")
                .doesNotContain(client.getRejoinToken());
        assertThat(Journal.take(server)).containsExactly("interrupted");

        regainTheNetwork();
        session.tick(60);
        assertThat(client.isReconnecting()).isFalse();
        session.assertConverged();

        List<Integer> all = IntStream.range(0, 25 * 30).boxed().toList();
        assertThat(original.heard).isEqualTo(all);
        assertThat(replica.heard).isEqualTo(all);
        assertThat(receipt.getNow(null).item()).isEqualTo(3);
        assertThat(Trader.of(client)).isSameAs(replica);
        assertThat(Journal.take(server)).containsExactly("restored");
    }

    @Test
    void cutAtEachTickOfALoginAndATravelLeavesOnePlayer() {
        for (int ticks = 0; ticks < 12; ticks++) {
            NetWorld other = connect(builder -> {});
            session.tick(ticks);
            session.cut(other);
            session.tickUntil(() -> other.getConnectionState() == ConnectionState.PLAYING);
            server.serverTravel("gate");
            session.tick(ticks);
            session.cut(other);
            session.tick(1);
            session.assertConverged();

            assertThat(other.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
            assertThat(server.getNetDriver().getClientConnections()).hasSize(2);
            stopLosing();
            other.close();
            session.settle();
            session.conditions(setting.lossy ? Setting.LOSSY : NetConditions.perfect());
        }
    }

    @Test
    void seatIsKeptForTheWindowAndNoLonger() {
        String token = client.getRejoinToken();
        join();
        Journal.take(server);
        loseTheNetwork();
        assertThat(awaitDisconnect(connect(builder -> {})).message()).startsWith("The server is full");
        session.tick(27 * 30);
        assertThat(original.isDestroyed()).isFalse();
        assertThat(server.getNetDriver().getClientConnections()).hasSize(2);

        session.tick(3 * 30);
        assertThat(Journal.take(server)).containsExactly("interrupted", "logout");
        assertThat(client.getDisconnect().orElseThrow().toString())
                .startsWith("TIMED_OUT: The connection was lost, and not restored within 30.00 s.");
        assertThat(awaitDisconnect(connect(builder -> builder.rejoin(token))).reason())
                .isEqualTo(DisconnectReason.REFUSED);
    }

    @Test
    void closingKeepsNoSeat() {
        client.close();
        session.tick(15);

        assertThat(Journal.take(server)).containsExactly("logout");
    }

    @Test
    void playerWhoIsKickedWhileAwayLearnsWhy() {
        loseTheNetwork();
        player.kick("Idle");
        session.tick(5 * 30);
        assertThat(Journal.take(server)).containsExactly("interrupted", "logout");

        regainTheNetwork();
        assertThat(awaitDisconnect(client)).hasToString("KICKED: Idle");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void newWorldTakesOverTheSeatOnce(boolean crashed) {
        join();
        original.pin = 1234;
        replica.serverStep();
        Trader stall = spawnFor(client, Trader.class);
        String token = client.getRejoinToken();
        NetConnection connection = player.getNetConnection();
        LoginRequest first = connection.getLoginRequest();
        Journal.take(server);
        if (crashed) {
            session.drop(client);
            session.assertConverged();
        }

        NetWorld fresh = join(builder -> builder.rejoin(" " + token + "\r\n"));
        Trader.of(fresh).serverStep();
        session.settle();
        session.replicaOf(stall, fresh).serverTell(1);
        session.assertConverged();

        assertThat(session.controllerOf(fresh)).isSameAs(player);
        assertThat(Trader.of(fresh))
                .extracting(pawn -> pawn.pin, pawn -> pawn.steps)
                .containsExactly(1234, 2);
        assertThat(stall.heard).containsExactly(1);
        assertThat(Journal.take(server)).containsExactly("interrupted", "restored");
        assertThat(player.getNetConnection()).isSameAs(connection);
        assertThat(connection.getLoginRequest().getEarlierRequest()).isSameAs(first);
        assertThat(client.getDisconnect().orElseThrow().reason())
                .isEqualTo(crashed ? DisconnectReason.SERVER_CLOSED : DisconnectReason.KICKED);
        assertThat(fresh.getRejoinToken()).hasSize(22).isNotEqualTo(token);
        assertThat(awaitDisconnect(connect(builder -> builder.rejoin(token))).reason())
                .isEqualTo(DisconnectReason.REFUSED);
    }

    @Test
    void refusedRejoinDisturbsNobodyAndOfTwoThatRaceOneWins() {
        Gate gate = server.getGameMode(Gate.class);
        String token = client.getRejoinToken();
        List<NetWorld> rivals = Stream.of("a", "b", "c")
                .map(ticket -> connect(builder -> builder.rejoin(token).option("ticket", ticket)))
                .toList();
        session.tickUntil(() -> gate.asked.size() == 3);
        gate.asked.get("a").complete(Admission.refuse("Banned"));
        awaitDisconnect(rivals.get(0));
        assertThat(session.controllerOf(client)).isSameAs(player);

        gate.asked.values().forEach(decision -> decision.complete(Admission.accept()));
        session.settle();
        assertThat(rivals)
                .filteredOn(rival -> rival.getConnectionState() == ConnectionState.PLAYING)
                .hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "AAAAAAAAAAAAAAAAAAAAAA", "not a token \u20ac"})
    void guessTakesNoSeatAndNeverReachesTheGame(String guess) {
        assertThat(awaitDisconnect(connect(builder -> builder.rejoin(guess))).toString())
                .startsWith("REFUSED: There is no seat to rejoin");
        assertThat(server.getGameMode(Gate.class).requests).hasSize(1);
    }

    @Test
    void withoutAWindowACutEndsTheConnection() {
        session.close();
        start(Gate.LEVEL);
        NetWorld plain = join();
        assertThat(plain.getRejoinToken()).isNull();

        session.cut(plain);
        session.tick(1);
        assertThat(plain.getConnectionState()).isEqualTo(ConnectionState.CLOSED);
        assertThat(Journal.take(server)).containsExactly("login", "logout");
    }

    @Test
    void kickFromTheHookOfARejoinEndsTheSeat() {
        server.getGameMode(Gate.class).keepsNoSeats = true;

        assertThat(awaitDisconnect(connect(builder -> builder.rejoin(client.getRejoinToken()))))
                .hasToString("KICKED: No seats are kept now.");
        assertThat(Journal.take(server)).containsExactly("interrupted", "logout");
    }

    @Test
    void rejoinThatVanishesBeforeItsNewTokenLeavesTheOldOneGood() {
        Gate gate = server.getGameMode(Gate.class);
        String token = client.getRejoinToken();
        NetWorld unlucky = connect(builder -> builder.rejoin(token).option("ticket", "a"));
        session.tickUntil(() -> gate.asked.containsKey("a"));
        session.drop(unlucky);
        gate.asked.get("a").complete(Admission.accept());
        session.tick(5);

        assertThat(session.controllerOf(join(builder -> builder.rejoin(token)))).isSameAs(player);
    }
}
