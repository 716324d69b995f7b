package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.PlayerState;
import dev.onrep.annotations.NetClass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class LoginTest extends InEverySetting {
    private void startHeroes() {
        start(HeroMode.LEVEL);
        Journal.take(server);
    }

    @Test
    void hooksRunInOrderAndTheClientGoesThroughEachState() {
        startHeroes();
        NetWorld ada = connect(builder -> builder.option("name", "Ada"));
        List<ConnectionState> states = new ArrayList<>(List.of(ada.getConnectionState()));
        session.tickUntil(() -> states.add(ada.getConnectionState()) && states.contains(ConnectionState.PLAYING));

        assertThat(states.stream().distinct())
                .containsExactly(ConnectionState.CONNECTING, ConnectionState.LOADING, ConnectionState.PLAYING);
        assertThat(Journal.take(server))
                .containsExactly(
                        "preLogin 127.0.0.1",
                        "login Ada",
                        "postLogin Ada, pawn null",
                        "hero begins AUTHORITY/SIMULATED_PROXY",
                        "possessed AUTHORITY/AUTONOMOUS_PROXY");
        assertThat(ada.getLocalPlayerController().getPawn()).isInstanceOf(Hero.class);
        assertThat(List.of(server.toString(), ada.toString())).containsExactly("Server", "Client 1");
    }

    @Test
    void hostLogsInWithoutPreLoginAndSharesTheServersObjects() {
        start(HeroMode.LEVEL, builder -> builder.option("name", "Hal"));
        PlayerController host = server.getLocalPlayerController();

        assertThat(host != null).isEqualTo(setting.listens);
        assertThat(Journal.take(server))
                .isEqualTo(
                        !setting.listens
                                ? List.of()
                                : List.of(
                                        "login Hal",
                                        "postLogin Hal, pawn null",
                                        "hero begins AUTHORITY/SIMULATED_PROXY",
                                        "possessed AUTHORITY/SIMULATED_PROXY"));
        assertThat(server.getActors(Hero.class))
                .allMatch(hero -> hero.isLocallyControlled() && hero.getController() == host);
    }

    @Test
    void refusalReachesTheClientAndNothingIsSpawned() {
        startHeroes();
        Disconnect why = awaitDisconnect(connect(builder -> builder.option("refuse", "암호가 틀렸습니다\n\033[2J")));

        assertThat(why.reason()).isEqualTo(DisconnectReason.REFUSED);
        assertThat(why.message()).isEqualTo("암호가 틀렸습니다\n\033[2J");
        assertThat(why).hasToString("REFUSED: 암호가 틀렸습니다??[2J");
        assertThat(Journal.take(server)).containsExactly("preLogin 127.0.0.1");
    }

    @ParameterizedTest
    @CsvSource({"preLogin, true", "login, true", "postLogin, false", "logout, false"})
    void exceptionInAHookIsReportedAndTroublesNobodyElse(String hook, boolean refused) {
        List<Throwable> errors = new ArrayList<>();
        start(HeroMode.LEVEL, builder -> builder.onError(errors::add));
        NetWorld ada = connect(builder -> builder.option("fail", hook));
        NetWorld ben = join();
        session.settle();
        assertThat(ada.getDisconnect().map(Disconnect::reason))
                .isEqualTo(refused ? Optional.of(DisconnectReason.REFUSED) : Optional.empty());

        ada.close();
        session.assertConverged();

        assertThat(errors).singleElement().asString().contains("failed in " + hook);
        assertThat(ben.getGameState().getPlayerArray()).hasSize(setting.listens ? 2 : 1);
    }

    @Test
    void eachClassLivesWhereItShould() {
        startHeroes();
        NetWorld ada = join(builder -> builder.option("name", "  Ada\033[31m ").option("password", "secret"));
        NetWorld ben = join();
        session.controllerOf(ada).setAlwaysRelevant(true);
        server.getGameMode().setReplicates(true);
        session.assertConverged();

        assertThat(ben.getGameMode()).isNull();
        assertThat(ben.getActors(GameMode.class)).isEmpty();
        assertThat(ben.getActors(PlayerController.class)).containsExactly(ben.getLocalPlayerController());
        assertThat(ben.getGameState().getPlayerArray())
                .extracting(PlayerState::getPlayerName)
                .endsWith("Ada?[31m", "Player 2");
        assertThat(session.controllerOf(ada).getOption("password")).isEqualTo("secret");
        assertThat(ben.getLocalPlayerController().getOption("password")).isNull();
    }

    @Test
    void logoutSeesAWholePlayerWhoseOtherActorsThenLoseTheirOwner() {
        startHeroes();
        NetWorld ada = join();
        PlayerController controller = session.controllerOf(ada);
        List<Actor> own = List.of(controller, controller.getPawn(), controller.getPlayerState());
        Beacon carried = server.spawn(Beacon.class, created -> created.setOwner(controller.getPawn()));
        NetWorld ben = join();
        Journal.take(server);

        ada.close();
        session.assertConverged();

        assertThat(Journal.take(server)).containsExactly("logout whole CLOSED");
        assertThat(own).allMatch(actor -> actor.isDestroyed() && session.replicaOf(actor, ben) == null);
        assertThat(carried.isDestroyed()).isFalse();
        assertThat(carried.getOwner()).isNull();
    }

    @Test
    void kickDeliversTheLastCallAndThenTheMessage() {
        startHeroes();
        NetWorld ada = join();
        Beacon beacon = spawnFor(ada, Beacon.class);
        Journal.take(server);

        beacon.clientCall(1);
        session.controllerOf(ada).kick("Be nice.");

        assertThat(awaitDisconnect(ada)).hasToString("KICKED: Be nice.");
        assertThat(Journal.take(ada)).endsWith("client 1", "end QUIT");
        assertThat(Journal.take(server)).containsExactly("logout whole KICKED");
    }

    @Test
    void destroyingAPlayersControllerKicksThePlayer() {
        startHeroes();
        NetWorld ada = join();
        session.controllerOf(ada).destroy();

        assertThat(awaitDisconnect(ada).reason()).isEqualTo(DisconnectReason.KICKED);
        assertThat(Journal.take(server)).endsWith("logout whole KICKED");
    }

    @Test
    void restartPlayerKeepsALivingPawnAndReplacesADestroyedOne() {
        startHeroes();
        NetWorld ada = join();
        PlayerController controller = session.controllerOf(ada);
        Pawn first = controller.getPawn();
        server.getGameMode().restartPlayer(controller);
        assertThat(controller.getPawn()).isSameAs(first);

        first.destroy();
        server.getGameMode().restartPlayer(controller);
        session.assertConverged();

        assertThat(controller.getPawn()).isNotNull().isNotSameAs(first);
        assertThat(ada.getLocalPlayerController().getPawn()).isSameAs(session.replicaOf(controller.getPawn(), ada));
    }

    @NetClass
    static class LateStarter extends GameMode {
        @Override
        protected void startPlay() {}
    }

    @Test
    void noActorBeginsPlayBeforeTheGameStateSaysSo() {
        start(Level.builder("lobby")
                .gameMode(LateStarter.class)
                .place("placed", Beacon.class)
                .build());
        NetWorld ada = join();
        server.spawn(Beacon.class);
        session.settle();
        assertThat(Journal.take(server)).isEmpty();
        assertThat(Journal.take(ada)).isEmpty();

        server.getGameState().handleBeginPlay();
        NetWorld late = join();
        session.settle();

        assertThat(List.of(server, ada, late))
                .allSatisfy(world -> assertThat(Journal.take(world)).containsExactly("begin", "begin"));
    }

    @Test
    void closingTheServerTellsClientsAndLogsThemOut() {
        startHeroes();
        NetWorld ada = join();
        Journal.take(server);

        server.close();

        assertThat(awaitDisconnect(ada).reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
        assertThat(Journal.take(server))
                .startsWith("logout whole SERVER_CLOSED")
                .hasSize(setting.listens ? 2 : 1);
    }

    @Test
    void callsFromTheWrongSideThrowWithTheCure() {
        startHeroes();
        NetWorld ada = join();
        PlayerController own = ada.getLocalPlayerController();

        for (Runnable misuse : List.<Runnable>of(
                () -> own.kick(""),
                own::unPossess,
                () -> own.possess(own.getPawn()),
                () -> own.setViewTarget(own),
                own.getPawn()::destroy,
                () -> ada.serverTravel("keep"),
                () -> own.getPlayerState().setPlayerName(""),
                ada.getGameState()::handleBeginPlay)) {
            assertThatThrownBy(misuse::run)
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessageContainingAll("hasAuthority()", "@Server");
        }
    }

    @Test
    void clientEstimatesTheServersClock() {
        startHeroes();
        session.tick(300);
        NetWorld ada = join();
        session.tick(300);

        assertThat(ada.getGameState().getServerWorldTimeSeconds())
                .isCloseTo(server.getGameState().getServerWorldTimeSeconds(), within(0.07));
    }
}
