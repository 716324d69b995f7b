package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
final class EclipseTest {
    @TempDir
    Path folder;

    @Test
    void aClientBuiltCleanOrIncrementallyMatchesAServerBuiltByJavac() throws IOException, ReflectiveOperationException {
        Project server = Project.of(folder.resolve("server"), "library", "game", "side", "javac");
        Jdk.CURRENT.build(server);

        Project client = Project.of(folder.resolve("client"), "library", "game", "side", "session", "ecj");
        ecj(client, client.sources());
        assertThat(Jdk.CURRENT.play(client, "classes").succeeded()).isEqualTo(Arena.REPORT);
        assertThat(client.generated()).isEqualTo(server.generated());

        // As the IDE does: an edited actor's output goes, and its parent and field types come from class files.
        for (String output : List.of("classes", "generated")) {
            for (String name : client.files(output)) {
                if (name.startsWith("game/Hero") || name.startsWith("game/Chest")) {
                    Files.delete(client.folder().resolve(output).resolve(name));
                }
            }
        }
        client.edit("ecj.args", "-classpath ", "-classpath classes" + File.pathSeparator);
        ecj(client, List.of(Arena.HERO, Project.SOURCES + "/game/Chest.java"));

        assertThat(Match.play(server, Project.withRuntime("classes"), client, Project.withRuntime("classes")))
                .isEqualTo(Arena.REPORT);
        assertThat(client.generated()).isEqualTo(server.generated());
    }

    private static void ecj(Project project, List<String> sources) throws IOException {
        List<String> arguments =
                new ArrayList<>(List.of("-jar", Artifacts.resolved("ecj").toString(), "@ecj.args"));
        arguments.addAll(sources);
        assertThat(Jdk.CURRENT.java(project, arguments).succeeded()).doesNotContain("generated" + File.separator);
    }
}
