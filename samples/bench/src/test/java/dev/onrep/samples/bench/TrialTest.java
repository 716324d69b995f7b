package dev.onrep.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes and allocation are exact, so they can be tested. Time is not. */
@Tag("slow")
final class TrialTest {
    private static Trial run(Workload workload, Contender contender) {
        Trial trial = new Trial("trial", workload, contender);
        Trial.interleave(List.of(trial), 3, 2, progress -> {});
        return trial;
    }

    @ParameterizedTest
    @CsvSource({"room, 600", "world, 150"})
    void bytesStayWithinTheirBudgetWithoutLagging(String name, int budget) {
        Workload workload = Workload.named(name).withClients(5);
        Trial trial = run(workload, new OnRepContender(workload, 0));

        assertThat(trial.bytesPerClientTick()).isBetween(budget / 2.0, (double) budget);
        assertThat(trial.lag()).startsWith("mean 1.00, most 1 ticks");
    }

    @Test
    void steadyTickAllocatesNothing() {
        Workload workload = Workload.ROOM.withClients(5);

        assertThat(run(workload, new OnRepContender(workload, 0.05)).medianAllocation())
                .isZero();
    }

    @Test
    void bothKryoServersSendTheSame() {
        Workload workload = Workload.WORLD.tenth().withClients(5);

        assertThat(new KryoContender(workload, true).rehearse(60).checksum())
                .isEqualTo(new KryoContender(workload, false).rehearse(60).checksum());
    }

    @Test
    void checkFailsForAClientThatHearsNothing() {
        assertThatThrownBy(() -> new OnRepContender(Workload.ROOM.tenth().withClients(1), 1).rehearse(30))
                .hasMessageContaining("Client 0 is wrong");
    }
}
