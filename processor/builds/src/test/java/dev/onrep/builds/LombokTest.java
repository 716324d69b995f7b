package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
final class LombokTest {
    private static final String ONREP = "lib/onrep-processor.jar";

    @TempDir
    Path folder;

    @Test
    void eitherProcessorOrderGivesTheSameResult() throws IOException {
        String lombok = Artifacts.resolved("lombok").toString();
        Project lombokFirst = build("lombok-first", lombok + File.pathSeparator + ONREP);
        Project lombokLast = build("lombok-last", ONREP + File.pathSeparator + lombok);

        assertThat(lombokLast.generated()).isEqualTo(lombokFirst.generated());
        assertThat(Jdk.CURRENT.play(lombokFirst, "classes").succeeded()).isEqualTo(Arena.REPORT);
        assertThat(Jdk.CURRENT.play(lombokLast, "classes").succeeded()).isEqualTo(Arena.REPORT);
    }

    private Project build(String name, String processors) throws IOException {
        Project project = Project.of(folder.resolve(name), "library", "game", "session", "javac", "lombok");
        List<String> arguments = new ArrayList<>(List.of(
                "@javac.args",
                "-cp",
                Project.withRuntime(Artifacts.resolved("lombok").toString()),
                "--processor-path",
                processors));
        arguments.addAll(project.sources());
        Jdk.CURRENT.javac(project, arguments).succeeded();
        return project;
    }
}
