package dev.onrep.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs a fixed set of seeds, or those that the properties {@code seeds} and {@code firstSeed} give. */
final class SimulationTest {
    private static final int QUICK_SEEDS = 150;
    private static final int MOST_FAILURES = 10;

    /** Held here, because the logging framework forgets the level of a logger that nobody refers to. */
    private static final Logger LOG = Logger.getLogger("dev.onrep");

    private static java.util.logging.Level logLevel;

    @BeforeAll
    static void silenceTheFaultsThatHistoriesCause() {
        logLevel = LOG.getLevel();
        LOG.setLevel(java.util.logging.Level.OFF);
    }

    @AfterAll
    static void restoreTheLog() {
        LOG.setLevel(logLevel);
    }

    @Test
    @Tag("slow")
    void theGuaranteesHoldThroughRandomHistories() {
        long first = Long.getLong("firstSeed", 1);
        int seeds = Integer.getInteger("seeds", QUICK_SEEDS);
        Tally tally = new Tally();
        List<AssertionError> failures = new ArrayList<>();
        int run = 0;
        for (; run < seeds && failures.size() < MOST_FAILURES; run++) {
            try {
                Simulation.run(first + run, tally);
            } catch (AssertionError failure) {
                System.out.println(failure.getMessage());
                failures.add(failure);
            }
        }
        System.out.println(tally + "\n" + run + " seeds from " + first + ", " + failures.size() + " failed");
        if (!failures.isEmpty()) {
            throw failures.get(0);
        }
        assertThat(tally.of(Tally.Event.TICK_STAMP_WRAPS)).isEqualTo(seeds);
        if (seeds >= QUICK_SEEDS) {
            assertThat(tally.pairs.unmet())
                    .as("pairs of features that never met")
                    .isEmpty();
            assertThat(tally.of(Tally.Event.PACKET_NUMBER_WRAPS)).isGreaterThan(2L * seeds);
            assertThat(Tally.Event.values())
                    .allSatisfy(
                            event -> assertThat(tally.of(event)).as("%s", event).isGreaterThanOrEqualTo(10));
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aSeedSendsTheSameBytesEachTime(long seed) {
        assertThat(Simulation.run(seed, new Tally()))
                .isEqualTo(Simulation.run(seed, new Tally()))
                .isNotEqualTo(Simulation.run(seed + 1, new Tally()));
    }

    /** After a reconnect, this history replays over thirty times on one late state, which must not count as thirty late states. */
    @Test
    void oneLateStateIsNotTakenForMany() {
        assertThatNoException().isThrownBy(() -> Simulation.run(6855, new Tally()));
    }

    /** A client gets the last states of a level together with the next level, and must still roll back what it has predicted on others. */
    @Test
    void aLevelsLastStatesAreReplayedByThatLevel() {
        assertThatNoException().isThrownBy(() -> Simulation.run(3526, new Tally()));
    }
}
