package dev.onrep.processor;

import static dev.onrep.processor.Javac.compile;
import static org.assertj.core.api.Assertions.assertThat;

import com.jme3.math.Quaternion;
import com.jme3.math.Transform;
import com.jme3.math.Vector3f;
import dev.onrep.processor.read.Problem;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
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
        List<String> documented = find("(?m)^\\| `OnRep\\.(\\w+)` \\|", "reference/diagnostics.md");

        assertThat(documented)
                .containsExactlyInAnyOrderElementsOf(
                        Stream.of(Problem.values()).map(Problem::tag).toList());
    }

    @Test
    void everyExampleCompiles() throws IOException {
        List<String> examples = find("(?s)```java\\R(.*?)```", "reference/annotations.md");

        Outcome outcome = compile(examples.toArray(String[]::new));

        assertThat(outcome.source("game.Auction_Replication")).contains("new DateCodec()");
    }

    @Test
    void adaptersForJMonkeyEngineCarryATransform() throws IOException, ReflectiveOperationException {
        Outcome outcome =
                compile(find("(?s)```java\\R(.*?)```", "reference/types.md").toArray(String[]::new));
        Codec<?> mount = (Codec<?>)
                outcome.table("game.Turret_Replication").properties().get(1).type();
        Transform sent = new Transform(
                new Vector3f(1, 2, 3), new Quaternion().fromAngles(0.1f, 0.2f, 0.3f), new Vector3f(4, 5, 6));
        Encoder out = new Encoder(null, 32, 1000);

        mount.writeObject(out, sent);

        assertThat(mount.read(new Decoder(out.toBits(), null, 32, true)))
                .isEqualTo(sent)
                .isNotSameAs(sent);
    }

    private static List<String> find(String pattern, String page) throws IOException {
        return Pattern.compile(pattern)
                .matcher(Files.readString(DOCS.resolve(page)))
                .results()
                .map(match -> match.group(1))
                .toList();
    }
}
