package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A guide's example is its Java blocks that name a package. Its {@code Main} must print the guide's first block of text. */
@Tag("slow")
final class GuidesTest {
    private static final Path GUIDES = Artifacts.ROOT.resolve("docs/guides");
    private static final String LIBRARIES = System.getProperty("java.class.path");

    @TempDir
    Path folder;

    static List<String> guides() throws IOException {
        try (Stream<Path> files = Files.list(GUIDES)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("guides")
    void examplePrintsWhatTheGuideSays(String guide) throws IOException {
        Page page = Page.of(GUIDES.resolve(guide));
        List<Path> sources = page.saveClassesIn(folder);
        assertThat(sources).as("the example's files").contains(folder.resolve("game/Main.java"));
        List<String> arguments = new ArrayList<>(List.of(
                "-Xlint:all,-processing,-path,-try",
                "-Werror",
                "-encoding",
                "UTF-8",
                "-cp",
                LIBRARIES,
                "-processorpath",
                Artifacts.built("onrep-processor").toString(),
                "-d",
                folder.toString()));
        sources.forEach(source -> arguments.add(source.toString()));
        ByteArrayOutputStream messages = new ByteArrayOutputStream();
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, messages, messages, arguments.toArray(String[]::new)))
                .as("%s", messages)
                .isZero();

        // The runtime's log, which has the time in it, is left out.
        Files.writeString(folder.resolve("silent.properties"), "handlers=");
        String printed = Jdk.CURRENT
                .java(
                        new Project(folder),
                        List.of(
                                "-Djava.util.logging.config.file=silent.properties",
                                "-cp",
                                folder + File.pathSeparator + LIBRARIES,
                                "game.Main"))
                .succeeded();

        assertThat(printed).isNotBlank().isEqualTo(page.blocks("text").get(0));
    }
}
