package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
final class ModulesTest {
    @TempDir
    Path folder;

    @Test
    void aModuleThatRequiresOnlyTheRuntimeRunsWithoutTheCompilerModule() throws IOException {
        Project project = Project.of(folder, "library", "game", "modules");
        assertThat(buildAndPlay(project).succeeded()).isEqualTo(Arena.REPORT);
    }

    @Test
    void aPackageThatIsNotOpenGetsTheLineToAdd() throws IOException {
        Project project = Project.of(folder, "library", "game", "modules");
        project.edit(Project.SOURCES + "/module-info.java", "opens library to dev.onrep;", "");
        assertThat(buildAndPlay(project).failed())
                .contains("Add \"opens library to dev.onrep;\" to the module-info of game.");
    }

    /** The session stays outside the game's module, which therefore needs no test kit. */
    private static Outcome buildAndPlay(Project project) throws IOException {
        Jdk.CURRENT.build(project);
        project.copy(Project.PARTS.resolve("session/src/main/java"), "launcher");
        String path = Project.withRuntime("classes");
        String modules = "game,dev.onrep.testkit";
        Jdk.CURRENT
                .javac(project, List.of("-p", path, "--add-modules", modules, "launcher/session/Main.java"))
                .succeeded();
        return Jdk.CURRENT.playWith(
                project, "-p", path, "--add-modules", modules, "--limit-modules", modules, "-cp", "launcher");
    }
}
