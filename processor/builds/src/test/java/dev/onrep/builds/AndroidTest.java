package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** R8 finds the keep rules in the runtime's jar by itself, as it does in an Android build. */
@Tag(Toolchains.TAG)
final class AndroidTest {
    @TempDir
    Path folder;

    private Project project;

    @BeforeEach
    void build() throws IOException {
        project = Project.of(folder, "library", "game", "side", "javac", "r8");
        Jdk.CURRENT.build(project);
    }

    private String shrink(String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "-cp",
                Artifacts.resolved("r8").toString(),
                "com.android.tools.r8.R8",
                "--release",
                "--no-data-resources",
                "--pg-conf",
                "game.pro",
                "--lib",
                Jdk.CURRENT.home().toString(),
                "--lib",
                "lib/jspecify.jar",
                "--output",
                "game.jar",
                "lib/onrep-runtime.jar",
                "lib/onrep-annotations.jar"));
        command.addAll(List.of(options));
        project.files("classes").stream()
                .filter(name -> name.endsWith(".class"))
                .forEach(name -> command.add("classes/" + name));
        return Jdk.CURRENT.java(project, command).succeeded();
    }

    @Test
    void aShrunkGamePlaysEitherSideWithoutWhatAndroidLacks() throws IOException, ReflectiveOperationException {
        assertThat(shrink("--classfile")).isEmpty();
        try (ZipFile jar = new ZipFile(folder.resolve("game.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("game/Hero.class")
                    .doesNotContain("game/Point.class", "dev/onrep/NetWorld.class");
        }
        String plain = Project.withRuntime("classes");
        assertThat(Match.playAsOnAndroid(project, plain, "game.jar")).isEqualTo(Arena.REPORT);
        assertThat(Match.playAsOnAndroid(project, "game.jar", plain)).isEqualTo(Arena.REPORT);
        assertThat(Match.play(project, plain, project, "game.jar")).isEqualTo(Arena.REPORT);
    }

    @Test
    void theGameCompilesForApi26WithoutAWarning() throws IOException {
        assertThat(shrink("--min-api", "26")).isEmpty();
        try (ZipFile jar = new ZipFile(folder.resolve("game.jar").toFile())) {
            assertThat(jar.getEntry("classes.dex").getSize()).isPositive();
        }
    }
}
