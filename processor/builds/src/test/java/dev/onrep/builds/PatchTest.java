package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Builds a game before and after a patch, and plays the builds against each other in separate processes, over QUIC. */
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@Tag("slow")
final class PatchTest {
    private static final String GAME = Project.SOURCES + "/camp/";
    private static final String LIBRARIES = Stream.concat(
                    Stream.of("onrep-runtime", "onrep-annotations", "onrep-quic", "onrep-testkit")
                            .map(Artifacts::built),
                    Artifacts.resolvedAll("jspecify|netty-[a-z0-9-]+").stream())
            .map(Path::toString)
            .collect(Collectors.joining(File.pathSeparator));
    private static final List<RunningBuild> RUNNING = new ArrayList<>();

    @TempDir
    static Path folder;

    private static RunningBuild first;
    private static RunningBuild second;
    private static RunningBuild secondInAJar;

    /** The second with protocol 1 retired, and so without any mark. */
    private static RunningBuild third;

    /** The second with one more field, which has no mark. */
    private static RunningBuild careless;

    @BeforeAll
    static void build() throws IOException {
        first = start(compile(Project.of(folder.resolve("first"), "patch-shell", "patch-1")));

        Project patched = patched("second");
        second = start(compile(patched));
        secondInAJar = start(jarOf(patched));

        Project retired = patched("third");
        for (String source : retired.sources()) {
            Path file = retired.folder().resolve(source);
            Files.writeString(file, Files.readString(file).replaceAll("@Since\\(.*?\\)|import .*\\.Since;", ""));
        }
        retired.edit(GAME + "Camp.java", "OLDEST_PROTOCOL = 1", "OLDEST_PROTOCOL = 2");
        third = start(compile(retired));

        Project unmarked = patched("careless");
        unmarked.edit(GAME + "Arrow.java", "int damage;", "int damage; @Replicated boolean burning;");
        compile(unmarked);
        careless = start(jarOf(unmarked));
    }

    @AfterEach
    void leave() throws IOException {
        for (RunningBuild build : RUNNING) {
            build.ask("leave");
        }
    }

    @AfterAll
    static void stop() {
        RUNNING.forEach(RunningBuild::close);
    }

    @Test
    void anOldAndANewClientShareAMatchOnTheNewServer() throws IOException {
        String invite = serve(second);
        join(first, "Ada", invite);
        join(secondInAJar, "Ben", invite);
        second.ask("edit");
        first.ask("play");
        secondInAJar.ask("play");

        first.awaitExactly(expected("old-client-new-server"));
        secondInAJar.awaitExactly(expected("new-client-new-server"));
        second.awaitLines(
                "Ada heard trade [Stack{charge=0.0, count=2, item=GOLD, label=null}, Stats{armour=7, health=10}, Club{weight=2}] true",
                "Ben heard trade [Stack{charge=1.5, count=2, item=GOLD, label=fine}, Stats{armour=3, health=10}, Club{weight=2}] true");
        assertThat(second.ask("look"))
                .filteredOn(line -> line.matches("(fault|error) .*"))
                .containsExactly("fault TOO_NEW Chest.multicastBurn");
    }

    @Test
    void aNewClientPlaysOnTheOldServer() throws IOException {
        join(second, "Ben", serve(first));
        first.ask("edit");
        second.ask("play");

        second.awaitExactly(expected("new-client-old-server"));
        assertThat(first.ask("look"))
                .filteredOn(line -> line.matches("(fault|error|Ben heard) .*"))
                .containsExactly("Ben heard trade [Stack{count=2, item=GOLD}, Stats{health=10}, Club{weight=2}] true");
    }

    @Test
    void aClientWithoutMarksPlaysOnTheServerThatHasThemBesideAnOldClient() throws IOException {
        String invite = serve(second);
        join(first, "Ada", invite);
        join(third, "Ben", invite);
        second.ask("edit");
        first.ask("play");
        third.ask("play");

        third.awaitExactly(expected("new-client-new-server"));
    }

    @Test
    void aServerWithoutMarksTakesTheSecondBuildAndTurnsTheFirstAway() throws IOException {
        String invite = serve(third);
        assertThat(refusalOf(first, invite)).startsWith("INCOMPATIBLE: The client must be updated");

        join(second, "Ben", invite);
        third.ask("edit");
        second.ask("play");
        second.awaitExactly(expected("new-client-new-server").stream()
                .filter(line -> !line.startsWith("Ada"))
                .toList());
    }

    @Test
    void aClientThatHasRetiredTheServersProtocolSaysSo() throws IOException {
        assertThat(refusalOf(third, serve(first))).startsWith("INCOMPATIBLE: The server must be updated");
    }

    @Test
    void anUnmarkedFieldIsRefusedAtTheJoinThoughItsActorIsGone() throws IOException {
        assertThat(refusalOf(first, serve(careless)))
                .startsWith("INCOMPATIBLE")
                .contains("Arrow.burning is only on the server");
        assertThat(careless.ask("look")).noneMatch(line -> line.startsWith("Ada"));

        careless.ask("leave");
        assertThat(refusalOf(careless, serve(second)))
                .startsWith("INCOMPATIBLE")
                .contains("Arrow.burning is only on the client");
    }

    @Test
    void theLockFollowsTheGameThroughItsPatchAndTheRetirement() throws IOException {
        Path file = folder.resolve("protocols.lock");
        assertThat(first.ask("lock", file.toString())).containsExactly("done");
        String released = Files.readString(file);
        assertThat(released).contains("protocol 1\n", "  camp.Chest.best: enum {DIRT, GOLD, WOOD}\n");

        assertThat(careless.ask("lock", file.toString()))
                .contains("camp.Arrow.burning is new. Add @Since(2) to it.")
                .filteredOn(line -> line.matches("(add|remove) .*"))
                .containsExactly("add     camp.Arrow.burning: boolean");
        assertThat(file).hasContent(released);

        assertThat(secondInAJar.ask("lock", file.toString())).containsExactly("done");
        assertThat(second.ask("lock", file.toString())).containsExactly("done");
        String both = Files.readString(file);
        assertThat(both)
                .startsWith(released)
                .contains("protocol 2\n", "  camp.Campfire.logs: int\n", "\"campfire\": camp.Campfire");

        assertThat(third.ask("lock", file.toString()))
                .anyMatch(line -> line.startsWith("If protocol 1 is retired, delete its section"));
        String retired = both.substring(both.indexOf("protocol 2\n"));
        Files.writeString(file, retired);
        assertThat(third.ask("lock", file.toString())).containsExactly("done");
        assertThat(file).hasContent(retired);
    }

    /** Returns the invite, once the arrow that the server shoots at its start is gone. */
    private static String serve(RunningBuild server) throws IOException {
        String invite = server.ask("serve").get(0);
        assertThat(server.lookUntil(seen -> !seen.contains("Arrow.damage 0"))).doesNotContain("Arrow.damage 0");
        return invite;
    }

    private static void join(RunningBuild client, String name, String invite) throws IOException {
        client.ask("join", name, invite);
        client.awaitLines(name + ".secret poor", "Lantern.oil 0", "Chest heard stacks [ADDED 0, ADDED 1]");
    }

    private static String refusalOf(RunningBuild client, String invite) throws IOException {
        client.ask("join", "Ada", invite);
        return client.lookUntil(seen -> seen.contains("Ada.secret poor")).get(0);
    }

    private static List<String> expected(String view) throws IOException {
        return Files.readAllLines(Path.of("src/test/resources/patch", view + ".txt"));
    }

    private static Project patched(String name) throws IOException {
        return Project.of(folder.resolve(name), "patch-shell", "patch-1", "patch-2");
    }

    private static RunningBuild start(Path game) throws IOException {
        RunningBuild build = new RunningBuild(game, LIBRARIES);
        RUNNING.add(build);
        return build;
    }

    /** The compiler runs in this process, where it is warm for all builds but the first. */
    private static Path compile(Project project) throws IOException {
        Path classes = project.folder().resolve("classes");
        List<String> arguments = new ArrayList<>(List.of("-Xlint:all,-path", "-Werror", "-cp", LIBRARIES));
        arguments.addAll(
                List.of("-processorpath", Artifacts.built("onrep-processor").toString(), "-d", classes.toString()));
        project.sources()
                .forEach(
                        source -> arguments.add(project.folder().resolve(source).toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new)))
                .as("%s", messages)
                .isZero();
        return classes;
    }

    /** Like those that ProGuard and R8 write, the jar has no entries for its folders. */
    private static Path jarOf(Project project) throws IOException {
        Path jar = project.folder().resolve("the game.jar");
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (String name : project.files("classes")) {
                out.putNextEntry(new JarEntry(name));
                Files.copy(project.folder().resolve("classes").resolve(name), out);
            }
        }
        return jar;
    }
}
