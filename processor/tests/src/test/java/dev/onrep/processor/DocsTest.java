package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.processor.read.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DocsTest {
    private static final Path DOCS = Path.of("../../docs");

    @Test
    void catalogueAndPageListTheSameTags() throws IOException {
        List<String> documented = find("(?m)^\\| `OnRep\\.(\\w+)` \\|", "diagnostics.md");

        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Problem.values()).map(Problem::tag).toList());
    }

    @Test
    void everyExampleCompiles() throws IOException {
        List<String> examples = find("(?s)```java\\R(.*?)```", "annotations.md");

        Outcome outcome = compile(examples.toArray(String[]::new));

        assertThat(outcome.source("game.Auction_Replication")).contains("new InstantCodec()");
    }

    @Test
    void predictionExampleCompiles() throws IOException {
        Outcome outcome = compile(find("(?s)```java\\R(.*?)```", "prediction.md").stream()
                .map(example -> "import dev.onrep.Pawn;\n" + example)
                .toArray(String[]::new));

        assertThat(outcome.source("game.Runner_Net")).contains("serverStep");
    }

    private static List<String> find(String pattern, String page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
