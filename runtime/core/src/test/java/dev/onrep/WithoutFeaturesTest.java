package dev.onrep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.annotations.Client;
import dev.onrep.annotations.Condition;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.NetMulticast;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.ReplicatedUsing;
import dev.onrep.annotations.Server;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Plays a game on the core alone, which shows that all else is optional. */
final class WithoutFeaturesTest {
    @NetClass
    static class Key extends Actor {
        @Replicated(condition = Condition.OWNER_ONLY)
        String code = "";
    }

    @NetClass
    abstract static class Hero extends Pawn {
        final List<String> heard = new ArrayList<>();

        @ReplicatedUsing("onRepSteps")
        int steps;

        @Replicated
        Key key;

        void onRepSteps(int previous) {
            heard.add(previous + " to " + steps);
        }

        @Server(reliable = true)
        abstract void serverWalk(int count);

        void serverWalk_Implementation(int count) {
            steps += count;
            setLocation(steps, 0, 0);
            clientTell("walked");
            multicastShout("ho");
        }

        @Client(reliable = true)
        abstract void clientTell(String text);

        void clientTell_Implementation(String text) {
            heard.add(text);
        }

        @NetMulticast(reliable = true)
        abstract void multicastShout(String text);

        void multicastShout_Implementation(String text) {
            heard.add(text);
        }
    }

    @NetClass
    static class Rules extends GameMode {
        Rules() {
            setDefaultPawnClass(Hero.class);
        }
    }

    private final List<Throwable> errors = new ArrayList<>();
    private NetWorld server;
    private NetWorld client;

    @BeforeEach
    void join() {
        LossyEnd network = new LossyEnd();
        NetWorld.Builder builder = NetWorld.builder()
                .level(Level.builder("hall").gameMode(Rules.class).build())
                .option("name", "Ada")
                .onError(errors::add);
        server = builder.dedicatedServer(network);
        client = builder.connect(network.other);
        play();
    }

    @AfterEach
    void nothingHasGoneWrong() {
        assertThat(errors).isEmpty();
        assertThat(server.getFaults()).isEmpty();
        assertThat(client.getFaults()).isEmpty();
    }

    @Test
    void callsFieldsAndMovementArrive() {
        heroOf(client).serverWalk(3);
        play();

        assertThat(heroOf(client).heard).containsExactly("0 to 3", "walked", "ho");
        assertThat(heroOf(client).getLocation()).isEqualTo(new Vec3(3, 0, 0));
        assertThat(heroOf(client).getPlayerState().getPlayerName()).isEqualTo("Ada");
    }

    @Test
    void referenceFollowsItsActorFromSpawnToDestruction() {
        Key key = server.spawn(Key.class, made -> made.code = "1234");
        heroOf(server).key = key;
        play();
        assertThat(heroOf(client).key.code).isEmpty();

        key.setOwner(heroOf(server));
        play();
        assertThat(heroOf(client).key.code).isEqualTo("1234");

        key.destroy();
        play();
        assertThat(heroOf(client).key).isNull();
    }

    @Test
    void playerTravelsAndLeaves() {
        Hero before = heroOf(client);
        server.serverTravel("hall");
        play();
        assertThat(heroOf(client)).isNotSameAs(before);

        client.disconnect();
        play();
        assertThat(client.getConnectionState()).isEqualTo(ConnectionState.CLOSED);
        assertThat(server.getActors(Hero.class)).isEmpty();
    }

    @Test
    void featureThatIsAskedForIsNamedAsMissing() {
        assertThatThrownBy(() -> heroOf(client).getSmoothedLocation())
                .hasMessageContainingAll("Smoothing", "Use onrep-runtime");
    }

    private static Hero heroOf(NetWorld world) {
        return world.getActors(Hero.class).get(0);
    }

    private void play() {
        for (int tick = 0; tick < 90; tick++) {
            server.tick(1 / 30f);
            client.tick(1 / 30f);
        }
    }
}
