package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Actor;
import dev.onrep.GameState;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerState;
import dev.onrep.testkit.TestSession;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class PlayerStateTest {
    private static final Level LEVEL = Level.builder("table").build();

    @ParameterizedTest
    @EnumSource
    void eachSideOwnsOnlyItsOwnPlayersState(Setting setting) {
        try (TestSession session = setting.open(LEVEL, builder -> builder.option("name", "Host"))) {
            NetWorld ada = session.join(builder -> builder.option("name", "Ada"));
            NetWorld ben = session.join(builder -> builder.option("name", "Ben"));
            session.assertConverged();

            assertThat(owned(ada)).containsExactly("Ada");
            assertThat(owned(ben)).containsExactly("Ben");
            assertThat(owned(session.server())).isEqualTo(setting.listens ? List.of("Host") : List.of());
            assertThat(session.server().getGameState().hasLocalNetOwner()).isFalse();
        }
    }

    @Test
    void secondGameStateIsRefused() {
        try (TestSession session = TestSession.dedicated(LEVEL)) {
            assertThatThrownBy(() -> session.server().spawn(GameState.class)).hasMessageContaining("setGameStateClass");
            assertThatThrownBy(() -> Level.builder("hall").place("state", GameState.class))
                    .hasMessageContaining("setGameStateClass");
        }
    }

    private static List<String> owned(NetWorld world) {
        return world.getGameState().getPlayerArray().stream()
                .filter(Actor::hasLocalNetOwner)
                .map(PlayerState::getPlayerName)
                .toList();
    }

    @Test
    void sessionIdIsTheSameEverywhereSurvivesTravelAndIsNeverReused() {
        try (TestSession session = TestSession.dedicated(InEverySetting.EMPTY)) {
            NetWorld ada = session.join();
            NetWorld ben = session.join();
            int adas = sessionId(ada);
            int bens = sessionId(ben);
            assertThat(adas)
                    .isNotEqualTo(bens)
                    .isEqualTo(session.controllerOf(ada).getPlayerState().getSessionPlayerId());
            ben.close();
            session.server().serverTravel("empty");
            session.settle();
            assertThat(sessionId(ada)).isEqualTo(adas);
            assertThat(sessionId(session.join())).isNotIn(adas, bens);
        }
    }

    private static int sessionId(NetWorld client) {
        return client.getLocalPlayerController().getPlayerState().getSessionPlayerId();
    }
}
