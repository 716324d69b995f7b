package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Quantized;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Bounds and zero arrive exactly, however the step is written. */
final class QuantizedTest extends InEverySetting {
    record Dials(
            @Quantized(value = 0.1f, min = 0, max = 100) float health,
            @Quantized(value = 1f / 255, min = 0, max = 1) double alpha,
            @Quantized(value = 0.3, min = -1, max = 1) List<Float> axes,
            @Quantized(value = 7, min = -100, max = -3) double depth) {}

    @NetClass
    abstract static class Panel extends Pawn {
        @Replicated
        @Quantized(value = 0.1f, min = 0, max = 100)
        float health;

        @Replicated
        @Quantized(value = 0.3, min = -1, max = 1)
        double tilt;

        @Replicated
        @Quantized(value = 360f / 1023, min = -180, max = 180)
        final float[] angles = new float[3];

        @Replicated
        Dials dials;

        @Server(reliable = true)
        abstract void serverSet(Dials sent, @Quantized(value = 1f / 255, min = 0, max = 1) float share);

        void serverSet_Implementation(Dials sent, float share) {
            dials = sent;
            health = 100 * share;
        }

        @Server(predicted = true)
        abstract void serverTilt();

        void serverTilt_Implementation() {
            tilt = Math.min(1, tilt + 0.07);
        }
    }

    private NetWorld ada;
    private Panel panel;
    private Panel replica;

    @BeforeEach
    void spawn() {
        start(EMPTY);
        ada = join();
        panel = spawnFor(ada, Panel.class);
        replica = session.replicaOf(panel, ada);
    }

    @Test
    void fieldsReachTheirBoundsAndLeaveThem() {
        for (double tilt : new double[] {1, 0.6, 1, -1, 0, -0.3, -1}) {
            panel.tilt = tilt;
            panel.health = tilt > 0 ? 100 : 0;
            panel.angles[0] = 180 * (float) Math.signum(tilt);
            panel.angles[2] = -180;
            session.assertConverged();

            assertThat(replica.tilt).isEqualTo(tilt);
            assertThat(replica.health).isEqualTo(panel.health);
            assertThat(replica.angles).containsExactly(panel.angles);
        }
        assertThat(server.getFaults()).isEmpty();
    }

    @Test
    void boundsInArgumentsAndRecordsGoThereAndBack() {
        for (Dials dials : List.of(new Dials(100, 1, List.of(-1f, 0f, 1f), -3), new Dials(0, 0, List.of(0.9f), -100))) {
            replica.serverSet(dials, 1);
            session.assertConverged();

            assertThat(List.of(panel.dials, replica.dials)).containsOnly(dials);
            assertThat(replica.health).isEqualTo(100);
        }
    }

    @Test
    void predictionKeepsWhatRoundingTakesOnTheWayToABound() {
        session.controllerOf(ada).possess(panel);
        session.settle();
        double expected = 0;
        for (int i = 0; i < 16; i++) {
            replica.serverTilt();
            expected = Math.min(1, expected + 0.07);
            session.settle();

            assertThat(List.of(panel.tilt, replica.tilt)).containsOnly(expected);
        }
        assertThat(replica.tilt).isEqualTo(1);
    }
}
