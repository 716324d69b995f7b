package dev.onrep.saves.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Plays random games against a model. {@code -Dseeds} and {@code -DfirstSeed} choose which. */
final class SavesSimulationTest {
    @TestFactory
    Stream<DynamicTest> nothingIsDoubledOrLost(@TempDir Path folder) {
        long first = Long.getLong("firstSeed", 1);
        return LongStream.range(first, first + Long.getLong("seeds", 6))
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> play(seed, folder)));
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSeedPlaysTheSameGameAgain(long seed, @TempDir Path first, @TempDir Path second) throws SQLException {
        assertThat(play(seed, first)).isNotEmpty().isEqualTo(play(seed, second));
    }

    private static List<String> play(long seed, Path folder) throws SQLException {
        Run run = new Run(seed, folder);
        try {
            run.play();
            return run.history();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError("Seed " + seed + " fails in step " + run.step() + ".", e);
        }
    }
}
