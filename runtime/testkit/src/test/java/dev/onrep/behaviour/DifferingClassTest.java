package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.Actor;
import dev.onrep.ConnectionState;
import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerState;
import dev.onrep.testkit.TestSession;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The two sides load their own builds of a class. */
final class DifferingClassTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "@Replicated int hp;                    | @Replicated long hp;  | Door.hp is [int] on the server but [long] on the client",
                "@Replicated int hp;                    | ''                    | Door.hp is only on the server",
                "''                                     | @Replicated int hp;   | Door.hp is only on the client",
                "@Replicated int coins;                 | @Replicated int gold; | Door.coins is only on the server, and Door.gold is only on the client",
                "@Replicated @Quantized(0.1) float hp;  | @Replicated float hp; | [float in steps of 0.1] on the server",
                "enum E {A, B} @Replicated E e;         | enum E {B, A} @Replicated E e; | [enum {B, A}] on the client",
                "@Client abstract void ring(); void ring_Implementation() {} | @Server abstract void ring(); void ring_Implementation() {} | Door.ring()",
            })
    void clientIsToldTheClassAndTheMember(String servers, String clients, String difference) throws Exception {
        Level level = build("server", servers);
        Level differing = build("client", clients);
        try (TestSession session = TestSession.dedicated(level)) {
            NetWorld ada = session.join();
            NetWorld ben = session.connect(builder -> builder.level(differing));
            session.assertConverged();

            Disconnect why = ben.getDisconnect().orElseThrow();
            assertThat(why.reason()).isEqualTo(DisconnectReason.INCOMPATIBLE);
            assertThat(why.message()).contains("game.Door", difference);
            assertThat(session.server().spawn(PlayerState.class).getSessionPlayerId())
                    .as("the next player's number")
                    .isEqualTo(2);
            assertThat(ada.getConnectionState()).isEqualTo(ConnectionState.PLAYING);
        }
    }

    @Test
    void clientIsToldOfAClassThatItLacks() throws Exception {
        Class<? extends Actor> door = compile("server", "");
        try (TestSession session = TestSession.dedicated(InEverySetting.EMPTY)) {
            NetWorld ada = session.join();
            session.server().spawn(door);
            session.settle();

            assertThat(ada.getDisconnect().orElseThrow())
                    .hasToString("INCOMPATIBLE: The server uses the class game.Door, which this client lacks.");
        }
    }

    @Test
    void clientIsToldOfASuperclassThatItLacks() throws Exception {
        Class<? extends Actor> door = compile("server", "@NetClass public static class Trap extends Door {}");
        Class<? extends Actor> trap =
                door.getClassLoader().loadClass("game.Door$Trap").asSubclass(Actor.class);
        Path clients = Files.createDirectories(folder.resolve("client/game"));
        Files.copy(folder.resolve("server/game/Door$Trap.class"), clients.resolve("Door$Trap.class"));
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader loader = new URLClassLoader(
                        new URL[] {clients.getParent().toUri().toURL()});
                TestSession session = TestSession.dedicated(InEverySetting.EMPTY)) {
            Thread.currentThread().setContextClassLoader(loader);
            NetWorld ada = session.join();
            session.server().spawn(trap);
            session.settle();

            assertThat(ada.getDisconnect().orElseThrow().message())
                    .isEqualTo(
                            "The server uses the class game.Door$Trap, whose supertype game.Door this client lacks.");
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Test
    void classThatIsVerifiedAtTheJoinStopsAClientBeforeItsLogin() throws Exception {
        Class<? extends Actor> door = compile("server", "");
        try (TestSession session = TestSession.dedicated(
                Gate.LEVEL, builder -> builder.verifyAtJoin(door).service(Journal.class, new Journal()))) {
            NetWorld ada = session.connect();
            session.settle();

            assertThat(ada.getDisconnect().orElseThrow())
                    .hasToString("INCOMPATIBLE: The server uses the class game.Door, which this client lacks.");
            assertThat(Journal.take(session.server())).containsExactly("lost null");
        }
    }

    private Level build(String side, String members) throws Exception {
        return Level.builder("hall").place("door", compile(side, members)).build();
    }

    private Class<? extends Actor> compile(String side, String members) throws Exception {
        Path classes = Files.createDirectory(folder.resolve(side));
        Path source = Files.writeString(
                classes.resolve("Door.java"),
                "package game; import dev.onrep.annotations.*; @NetClass public "
                        + (members.contains("abstract") ? "abstract " : "") + "class Door extends dev.onrep.Actor {"
                        + members + "}");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-processor",
                        "dev.onrep.processor.ReplicationProcessor",
                        "-d",
                        classes.toString(),
                        source.toString());
        assertThat(status).isZero();
        return new URLClassLoader(new URL[] {classes.toUri().toURL()})
                .loadClass("game.Door")
                .asSubclass(Actor.class);
    }
}
