package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
final class MavenTest {
    @TempDir
    Path folder;

    @Test
    void buildsThenRebuildsWithoutCleaningAfterAnActorIsDeleted() throws IOException {
        Project project = Project.of(folder, "library", "game", "session", "maven");
        Path repository = ScratchRepository.in(project);
        Maven.run(project, repository, "compile");
        assertThat(Jdk.CURRENT.play(project, "target/classes").succeeded()).isEqualTo(Arena.REPORT);

        Arena.deleteDoor(project);
        Maven.run(project, repository, "compile");
        assertThat(Jdk.CURRENT.play(project, "target/classes").succeeded()).isEqualTo(Arena.REPORT_WITHOUT_DOOR);
    }

    @Test
    void actorsFromTwoModulesWorkInAJarShadedWithDefaultSettings() throws IOException {
        Project project = Project.of(folder, "shaded");
        project.copy(Project.PARTS.resolve("library"), "library");
        project.copy(Project.PARTS.resolve("game"), "game");
        project.copy(Project.PARTS.resolve("session"), "game");
        Maven.run(project, ScratchRepository.in(project), "package");

        assertThat(Jdk.CURRENT
                        .playWith(project, "--limit-modules", "java.base", "-cp", "game/target/game-1.jar")
                        .succeeded())
                .isEqualTo(Arena.REPORT);
    }
}
