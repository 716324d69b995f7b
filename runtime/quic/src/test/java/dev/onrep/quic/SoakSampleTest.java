package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SoakSampleTest {
    @Test
    void steadyGrowthOfEachMeasureIsFound() {
        assertThat(growth(i -> new SoakSample(7000 + 40L * i, 2000, 8, 0)))
                .containsExactly("heap (KiB) grew from 7480 to 8120");
        assertThat(growth(i -> new SoakSample(7000, 2000 + 40L * i, 8, 0)))
                .containsExactly("direct memory (KiB) grew from 2480 to 3120");
        assertThat(growth(i -> new SoakSample(7000, 2000, 8 + i / 20, 0))).containsExactly("threads grew from 8 to 9");
    }

    @Test
    void warmUpAndOneSpikeAreNotGrowth() {
        assertThat(growth(i -> new SoakSample(1000L * Math.min(i, 8), 2000, i == 31 ? 12 : 8, 0)))
                .isEmpty();
    }

    private static List<String> growth(IntFunction<SoakSample> sample) {
        return SoakSample.growth(IntStream.range(0, 32).mapToObj(sample).toList());
    }
}
