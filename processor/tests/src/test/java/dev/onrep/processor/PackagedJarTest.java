package dev.onrep.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.onrep.Actor;
import dev.onrep.annotations.NetClass;
import java.io.File;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs javac in a process of its own, where nothing but the jar can supply the processor. */
class PackagedJarTest {
    @TempDir
    Path project;

    @ParameterizedTest
    @ValueSource(strings = {"--processor-path", "--processor-module-path"})
    void jarAloneBuildsANamedModuleWithoutWarnings(String option) throws Exception {
        String jar = locationOf(ReplicationProcessor.class);
        assumeTrue(jar.endsWith(".jar"), "the jar is built by mvn verify");
        Files.writeString(
                project.resolve("module-info.java"), "module game { requires transitive dev.onrep; exports game; }");
        Files.writeString(project.resolve("Door.java"), """
                package game;
                import dev.onrep.annotations.*;
                @NetClass abstract class Door extends dev.onrep.Actor {
                    record Key(int code) {}
                    @Replicated Key key;
                    @Server abstract void open(Key key);
                    void open_Implementation(Key key) {}
                }
                """);
        String modules = String.join(
                File.pathSeparator, locationOf(Actor.class), locationOf(NetClass.class), locationOf(Nullable.class));

        Process javac = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                        "-Xlint:all",
                        "-Werror",
                        option,
                        jar,
                        "--module-path",
                        modules,
                        "-d",
                        "out",
                        "module-info.java",
                        "Door.java")
                .directory(project.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(javac.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

        assertThat(javac.waitFor()).as(output).isZero();
        assertThat(project.resolve("out/game/Door_Net.class")).exists();
    }

    private static String locationOf(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI())
                .toString();
    }
}
