package dev.onrep.samples.fountain;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class FountainTest {
    private final List<String> log = new ArrayList<>();
    private final Narrator narrator = new Narrator(log::add);
    private final TestSession session =
            TestSession.dedicated(Plaza.LEVEL, world -> world.service(Narrator.class, narrator));
    private final Fountain fountain = Plaza.fountainIn(session.server());

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10})
    void convergesAtTwentyPercentLossWithJitterAndDuplication(long seed) {
        session.seed(seed)
                .conditions(NetConditions.perfect()
                        .withLoss(0.2)
                        .withLatency(Duration.ofMillis(60))
                        .withJitter(Duration.ofMillis(50))
                        .withDuplication(0.1));
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");

        for (int round = 0; round < 25; round++) {
            Plaza.visitorIn(ada).serverToss(3);
            Plaza.visitorIn(ben).serverToss(2);
            session.tick(4);
        }
        session.assertConverged();

        assertThat(fountain.yaw).isPositive();
        assertThat(Sight.of(ada)).isEqualTo(Sight.of(fountain, 125, 75));
        assertThat(Sight.of(ben)).isEqualTo(Sight.of(fountain, 0, 50));
    }

    @Test
    void nextPlayerSeesTheCoinsOnceTheOwnerHasGone() {
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");
        Plaza.visitorIn(ada).serverToss(4);
        session.assertConverged();
        assertThat(Plaza.fountainIn(ben).coins).isZero();

        session.drop(ada);
        session.assertConverged();

        assertThat(Plaza.fountainIn(ben).coins).isEqualTo(4);
    }

    @Test
    void lateJoinerGetsTheYawButNoPastMulticast() {
        Plaza.visitorIn(join("Ada")).serverToss(1);
        session.tick(30);

        NetWorld ben = join("Ben");
        session.assertConverged();

        assertThat(fountain.light).isEqualTo(Color.GOLD);
        assertThat(Plaza.fountainIn(ben).light).isEqualTo(Color.WHITE);
        assertThat(Plaza.fountainIn(ben).yaw).isGreaterThan(30);
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, Visitor.MOST_COINS_PER_TOSS + 1})
    void invalidTossDisconnectsOnlyTheCaller(int count) {
        NetWorld ada = join("Ada");
        NetWorld ben = join("Ben");

        Plaza.visitorIn(ben).serverToss(count);
        Plaza.visitorIn(ada).serverToss(1);
        session.assertConverged();

        assertThat(ben.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.INVALID_CALL);
        assertThat(Plaza.fountainIn(ada).coins).isEqualTo(1);
    }

    @Test
    void namesAreLoggedAsPlainText() {
        join("%s" + (char) 0x1b + "[2J\n" + (char) 0x202e + "Eve");

        assertThat(log).anyMatch(line -> line.endsWith("Eve arrives")).allMatch(line -> line.matches("[ -~]*"));
    }

    @Test
    void everyLineNamesTheWorldAndBothRoles() {
        Plaza.visitorIn(join("Ada")).serverToss(1);
        session.tick(60);

        assertThat(log)
                .anyMatch(line -> line.endsWith("(local AUTONOMOUS_PROXY, remote AUTHORITY): thank you for 1, Ada"))
                .allMatch(line -> line.matches("\\[(Server|Client.*)] \\S+ \\(local \\w+, remote \\w+\\): .+"));
    }

    private NetWorld join(String name) {
        return session.join(world -> world.service(Narrator.class, narrator).option("name", name));
    }
}
