package dev.onrep.samples.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.testkit.NetConditions;
import dev.onrep.testkit.TestSession;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ChatTest {
    private final List<String> hostSees = new ArrayList<>();
    private final List<String> adaSees = new ArrayList<>();
    private final List<String> benSees = new ArrayList<>();
    private final TestSession session = TestSession.listen(
                    Room.LEVEL,
                    person("Hal", "", hostSees)
                            .andThen(builder -> builder.service(Room.class, new Room("열려라"))
                                    .reconnectWindow(Room.RECONNECT_WINDOW)))
            .conditions(NetConditions.perfect().withLoss(0.2).withJitter(Duration.ofMillis(80)));
    private final NetWorld ada = session.join(person("Ada", "열려라", adaSees));
    private final NetWorld ben = session.join(person("민준", "열려라", benSees));

    private static Consumer<NetWorld.Builder> person(String name, String password, List<String> screen) {
        return builder -> builder.option("name", name)
                .option("password", password)
                .service(Screen.class, new Screen(screen::add));
    }

    private void type(NetWorld world, String... lines) {
        session.settle();
        List.of(hostSees, adaSees, benSees).forEach(List::clear);
        Stream.of(lines).forEach(new Prompt(world)::typed);
        session.settle();
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void koreanAndEmojiReachEveryoneAndControlCharactersNobody() {
        type(ben, "안녕하세요 👨‍👩‍👧\r", "a\033[2Jb\u009bc");

        assertThat(List.of(hostSees, adaSees, benSees)).containsOnly(List.of("<민준> 안녕하세요 👨‍👩‍👧", "<민준> a [2Jb c"));
    }

    @Test
    void clientThatSendsControlCharactersItselfIsDisconnected() {
        type(ben);
        ben.getLocalPlayerController(Chatter.class).serverSay("\033[2J");
        session.settle();

        assertThat(ben.getDisconnect().orElseThrow().reason()).isEqualTo(DisconnectReason.INVALID_CALL);
        assertThat(adaSees).containsExactly("* 민준 left");
    }

    @Test
    void whisperReachesOnlyItsListener() {
        type(ben, "/w ada  just  you", "/w Cyd hello");

        assertThat(adaSees).containsExactly("[from 민준] just  you");
        assertThat(benSees).containsExactly("* Nobody here is called Cyd.", "[to Ada] just  you");
        assertThat(hostSees).isEmpty();
    }

    @Test
    void listAndNoticesFollowThePeople() {
        assertThat(hostSees).containsExactly("* Hal joined", "* Ada joined", "* 민준 joined");
        type(ada, "/who");
        assertThat(adaSees).containsExactly("* Here: Hal, Ada, 민준");

        type(ben, "/quit");
        session.tickUntil(() -> adaSees.contains("* 민준 left"));
        type(ada, "/who");

        assertThat(adaSees).containsExactly("* Here: Hal, Ada");
    }

    @ParameterizedTest
    @CsvSource({
        "Cyd, wrong, password is wrong",
        "Cyd, '', needs a --password",
        "ADA, 열려라, taken",
        "hal, 열려라, taken",
        "a b, 열려라, no spaces"
    })
    void refusalSaysWhy(String name, String password, String cause) {
        NetWorld refused = session.connect(person(name, password, new ArrayList<>()));
        session.settle();

        assertThat(refused.getDisconnect().orElseThrow().toString()).contains("REFUSED", cause);
    }

    @Test
    void linesWrittenDuringAnOutageArriveAfterIt() {
        type(ada);
        session.conditions(ben, NetConditions.perfect().withLoss(1)).cut(ben);
        session.tick(2);
        new Prompt(ben).typed("still there?");
        new Prompt(ada).typed("where did you go?");
        session.tick(300);
        session.conditions(ben, NetConditions.perfect()).settle();

        assertThat(benSees)
                .containsExactly(
                        "* Reconnecting... What you type is kept.",
                        "* 민준 lost the connection",
                        "<Ada> where did you go?",
                        "* 민준 is back",
                        "<민준> still there?");
        assertThat(adaSees).endsWith("* 민준 is back", "<민준> still there?");
    }

    @Test
    void floodAndLongLinesAreHandedBackToTheirWriter() {
        type(ada, Collections.nCopies(100, "spam").toArray(String[]::new));
        assertThat(benSees).hasSizeBetween(40, 45);
        assertThat(adaSees).hasSize(100).contains("* Not sent, because you are typing too fast: spam");

        type(ada, "x".repeat(501));
        assertThat(adaSees).singleElement().asString().contains("501 characters, over the limit of 500");
    }

    @ParameterizedTest
    @CsvSource({
        "--listen, --name",
        "--connect nonsense --name Ada, invite",
        "--dedicated --port=x, --port is x",
        "--loud, no flag --loud",
        "--name Ada, one of"
    })
    void badCommandLineGetsOneLine(String args, String cause) {
        List<String> shown = new ArrayList<>();

        assertThat(Main.run(List.of(args.split(" ", -1)), InputStream.nullInputStream(), new Screen(shown::add)))
                .isEqualTo(2);
        assertThat(shown).singleElement().asString().contains(cause);
    }
}
