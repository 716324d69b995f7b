package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MavenTest {
    @TempDir
    Path folder;

    @Test
    void buildsThenRebuildsWithoutCleaningAfterAnActorIsDeleted() throws IOException {
        Project project = Project.of(folder, "library", "game", "session", "maven");
        Path repository = ScratchRepository.in(project);
        maven(project, repository, "compile");
        assertThat(Jdk.CURRENT.play(project, "target/classes").succeeded()).isEqualTo(Arena.REPORT);

        Arena.deleteDoor(project);
        maven(project, repository, "compile");
        assertThat(Jdk.CURRENT.play(project, "target/classes").succeeded()).isEqualTo(Arena.REPORT_WITHOUT_DOOR);
    }

    @Test
    void actorsFromTwoModulesWorkInAJarShadedWithDefaultSettings() throws IOException {
        Project project = Project.of(folder, "shaded");
        project.copy(Project.PARTS.resolve("library"), "library");
        project.copy(Project.PARTS.resolve("game"), "game");
        project.copy(Project.PARTS.resolve("session"), "game");
        maven(project, ScratchRepository.in(project), "package");

        assertThat(Jdk.CURRENT
                        .playWith(project, "--limit-modules", "java.base", "-cp", "game/target/game-1.jar")
                        .succeeded())
                .isEqualTo(Arena.REPORT);
    }

    /** The projects pin the plugin versions that the outer build uses, so its repository serves them with no network. */
    private static void maven(Project project, Path repository, String phase) throws IOException {
        Files.writeString(project.folder().resolve("settings.xml"), """
                <settings>
                  <mirrors>
                    <mirror><id>outer</id><mirrorOf>*</mirrorOf><url>%s</url></mirror>
                  </mirrors>
                </settings>
                """.formatted(ScratchRepository.OUTER.toUri()));
        Path program =
                Path.of(System.getProperty("outer.maven"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        project.run(
                        List.of(
                                program.toString(),
                                "-B",
                                "-q",
                                "-s",
                                "settings.xml",
                                "-gs",
                                "settings.xml",
                                "-Dmaven.repo.local=" + repository,
                                phase),
                        Map.of("JAVA_HOME", Jdk.CURRENT.home().toString(), "MAVEN_OPTS", Jdk.QUICK_START))
                .succeeded();
    }
}
