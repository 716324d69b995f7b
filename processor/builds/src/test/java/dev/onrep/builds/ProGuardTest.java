package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** ProGuard reads the JDK's classes from its jmods, which not every JDK has. */
@Tag(Toolchains.TAG)
final class ProGuardTest {
    @TempDir
    Path folder;

    @Test
    void anObfuscatedBuildPlaysEitherSideAgainstAPlainOne() throws IOException, ReflectiveOperationException {
        Project project = Project.of(folder, "library", "game", "side", "javac", "proguard");
        Jdk.CURRENT.build(project);
        Jdk.CURRENT
                .java(project, List.of("-cp", System.getProperty("java.class.path"), "proguard.ProGuard", "@game.pro"))
                .succeeded();

        try (ZipFile jar = new ZipFile(folder.resolve("game.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("game/Hero.class")
                    .doesNotContain(
                            "game/Lock$Code.class",
                            "game/Point.class",
                            "library/Mood.class",
                            "dev/onrep/NetWorld.class");
        }
        String plain = Project.withRuntime("classes");
        assertThat(Match.play(project, plain, project, "game.jar")).isEqualTo(Arena.REPORT);
        assertThat(Match.play(project, "game.jar", project, plain)).isEqualTo(Arena.REPORT);
    }
}
