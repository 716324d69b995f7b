package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class BuildDocsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "maven/pom.xml",
                "gradle/build.gradle",
                "kotlin/build.gradle.kts",
                "javac/javac.args",
                "ecj/ecj.args",
                "modules/javac.args",
                "modules/src/main/java/module-info.java",
                "proguard/game.pro"
            })
    void thePageShowsTheTestedFileWhole(String file) throws IOException {
        assertThat(Files.readString(Artifacts.ROOT.resolve("docs/start/builds.md")))
                .contains("\n" + Files.readString(Project.PARTS.resolve(file)) + "```\n");
    }
}
