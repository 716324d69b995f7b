package dev.onrep.samples.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
final class PublicLoadTest {
    private static Trial run(String load, double loss) {
        Scenario scenario = PublicLoad.named(load).withClients(3);
        Trial trial = new Trial(load, scenario, new OnRepContender(scenario, loss));
        Trial.interleave(List.of(trial), 2, 2, progress -> {});
        return trial;
    }

    @ParameterizedTest
    @CsvSource({"MoveY, 110", "MoveWander, 600", "SyncVars, 716", "SendRPC, 496", "ClientInput, 10", "SpawnChurn, 80"})
    void payloadStaysWithinItsBudgetWithoutLagging(String load, int budget) {
        Trial trial = run(load, 0);

        assertThat(trial.bytesPerClientTick()).isPositive().isLessThan(budget);
        assertThat(trial.datagramsPerClientTick()).isBetween(0.1, 3.0);
        assertThat(trial.lag()).isEqualTo("mean 2.00, most 2 ticks");
    }

    @ParameterizedTest
    @CsvSource({"MoveY", "MoveWander", "SyncVars", "SendRPC", "ClientInput", "SpawnChurn"})
    void lossShowsAsLagAndClientsStillAgree(String load) {
        assertThat(run(load, 0.15).lag()).doesNotStartWith("mean 2.00");
    }

    @Test
    void checkFailsForAClientThatHearsNothing() {
        assertThatThrownBy(() -> run("MoveY", 1)).hasMessageContaining("Client 0 is wrong");
    }
}
