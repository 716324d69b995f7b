package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Admission;
import dev.onrep.ConnectionState;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class AdmissionTest extends InEverySetting {
    private final List<Throwable> errors = new ArrayList<>();
    private Gate gate;

    private void open(Consumer<NetWorld.Builder> setUp) {
        start(Gate.LEVEL, builder -> setUp.accept(builder.onError(errors::add)));
        gate = server.getGameMode(Gate.class);
    }

    private NetWorld knock(String ticket) {
        NetWorld client = connect(builder -> builder.option("ticket", ticket));
        session.tickUntil(() -> gate.asked.containsKey(ticket));
        return client;
    }

    @Test
    void clientGetsNothingUntilAnotherThreadAcceptsItWithAnAccount() throws InterruptedException {
        open(builder -> {});
        NetWorld client = knock("a");
        session.tick(90);
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.CONNECTING);
        assertThat(client.getLevel()).isNull();
        assertThat(server.getNetDriver().getClientConnections()).isEmpty();

        Thread service = new Thread(() -> gate.asked.get("a").complete(Admission.accept("ada")));
        service.start();
        service.join();
        assertThat(server.getNetDriver().getClientConnections()).isEmpty();
        session.tickUntil(() -> client.getConnectionState() == ConnectionState.PLAYING);

        assertThat(session.controllerOf(client)
                        .getNetConnection()
                        .getLoginRequest()
                        .getAccount(String.class))
                .isEqualTo("ada");
        assertThat(client.getNetDriver().getServerConnection().getLoginRequest())
                .isNull();
    }

    @Test
    void refusalShowsItsTextAndAFailureDoesNot() {
        open(builder -> {});
        NetWorld refused = knock("a");
        NetWorld failed = knock("b");
        gate.asked.get("a").complete(Admission.refuse("Sign in again."));
        gate.asked.get("b").completeExceptionally(new IllegalStateException("hunter2"));

        assertThat(awaitDisconnect(refused)).hasToString("REFUSED: Sign in again.");
        assertThat(awaitDisconnect(failed)).hasToString("REFUSED: The server failed during the login.");
        assertThat(errors).singleElement().extracting(Throwable::getMessage).isEqualTo("hunter2");
        assertThat(Journal.take(server)).isEmpty();
    }

    @Test
    void slowDecisionRefusesAndTheGameHearsThatItsLateYesCameToNothing() {
        open(builder -> builder.admissionTimeout(Duration.ofMillis(500)));
        NetWorld client = knock("a");

        assertThat(awaitDisconnect(client))
                .hasToString("REFUSED: The server did not decide on the login within 0.50 s.");
        gate.asked.get("a").complete(Admission.accept());
        session.tick(2);
        assertThat(Journal.take(server)).containsExactly("lost a");
    }

    @Test
    void limitHoldsHoweverManyAreAcceptedAtOnce() {
        open(builder -> builder.maxConnections(2));
        List<NetWorld> clients = Stream.of("a", "b", "c", "d").map(this::knock).toList();
        gate.asked.values().forEach(decision -> decision.complete(Admission.accept()));
        session.settle();

        assertThat(clients.stream().map(NetWorld::getConnectionState))
                .containsExactly(
                        ConnectionState.PLAYING,
                        ConnectionState.PLAYING,
                        ConnectionState.CLOSED,
                        ConnectionState.CLOSED);
        assertThat(clients.get(3).getDisconnect().orElseThrow().message()).startsWith("The server is full");
        assertThat(Journal.take(server)).containsExactlyInAnyOrder("login", "login", "lost c", "lost d");
    }

    @Test
    void otherVersionIsTurnedAwayBeforeTheGameIsAsked() {
        open(builder -> builder.gameVersion("1.4"));

        assertThat(awaitDisconnect(connect(builder -> builder.gameVersion("1.3\u001b[2J")))
                        .message())
                .isEqualTo("The client has version 1.3?[2J of the game, and the server version 1.4.");
        assertThat(awaitDisconnect(connect(builder -> {})).reason()).isEqualTo(DisconnectReason.INCOMPATIBLE);
        assertThat(gate.requests).isEmpty();
        assertThat(join(builder -> builder.gameVersion("1.4")).getConnectionState())
                .isEqualTo(ConnectionState.PLAYING);
    }

    @Test
    void clientGoesOnTickingWhileItLoadsAndFollowsTheLatestTravel() {
        Map<String, CompletableFuture<Level>> loads = new HashMap<>();
        open(builder -> builder.levels(AdmissionTest::level));
        NetWorld client = join(
                builder -> builder.levelLoader(name -> loads.computeIfAbsent(name, key -> new CompletableFuture<>())));

        server.serverTravel("cave");
        session.tick(20 * 30);
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.LOADING);
        server.serverTravel("peak");
        session.tickUntil(() -> loads.containsKey("peak"));
        loads.get("peak").complete(level("peak"));
        session.tickUntil(() -> client.getConnectionState() == ConnectionState.PLAYING);
        loads.get("cave").complete(level("cave"));

        session.assertConverged();
        assertThat(client.getLevel().getName()).isEqualTo("peak");
    }

    @Test
    void loaderThatFailsLeavesAServerWhereItIsAndClosesAClient() {
        CompletableFuture<Level> load = new CompletableFuture<>();
        open(builder -> builder.level(level("cave")).levelLoader(name -> load));
        NetWorld client = join(builder -> builder.onError(errors::add).levelLoader(name -> load));
        server.serverTravel("peak");
        session.tick(5);
        load.completeExceptionally(new IOException("the disk is gone"));
        session.tick(5);
        assertThat(server.getLevel()).isSameAs(Gate.LEVEL);

        server.serverTravel("cave");
        assertThat(awaitDisconnect(client).toString())
                .startsWith("INCOMPATIBLE: The server is in the level cave, which this client lacks.");
        assertThat(errors).hasSize(2).allMatch(error -> error.getMessage().contains("the disk is gone"));
    }

    @Test
    void serverTravelsOnceItsLoaderHasTheLevel() {
        CompletableFuture<Level> load = new CompletableFuture<>();
        open(builder -> builder.levelLoader(name -> load));
        server.serverTravel("peak");
        session.tick(5);
        assertThat(server.getLevel()).isSameAs(Gate.LEVEL);

        load.complete(level("peak"));
        session.tick(1);
        assertThat(server.getLevel().getName()).isEqualTo("peak");
    }

    @Test
    void verifyAtJoinNamesAClassThatItCannotCompare() {
        assertThatThrownBy(() -> NetWorld.builder().verifyAtJoin(Trader.Receipt.class))
                .hasMessageContaining("Trader$Receipt is neither");
    }

    private static Level level(String name) {
        return Level.builder(name)
                .gameMode(Gate.class)
                .place("stall", Trader.class)
                .build();
    }
}
