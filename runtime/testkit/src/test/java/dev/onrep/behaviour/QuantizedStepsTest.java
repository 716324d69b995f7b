package dev.onrep.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Many steps and bounds, through the calls that the code of every release makes to set one up. */
final class QuantizedStepsTest {
    private final Encoder out = new Encoder(null, 1, 100);

    private double sent(RealCodec codec, double value) {
        out.reset();
        codec.write(out, value);
        assertThat(out.fault()).isNull();
        return codec.read(new Decoder(out.toBits(), null, 1, true));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void boundsAndZeroAreExactAndAllElseIsWithinHalfAStep(boolean single) {
        Random random = new Random(1);
        for (int i = 0; i < 20_000; i++) {
            double step = switch (i % 4) {
                case 0 -> 1f / (1 + random.nextInt(70_000));
                case 1 -> (1 + random.nextInt(999)) / 1000f;
                case 2 -> (1 + random.nextInt(999)) / 100.0;
                default -> Math.exp(random.nextGaussian() * 3);
            };
            double unit = random.nextBoolean() ? step : 0.1;
            double min = (random.nextInt(2001) - 1500) * unit;
            double max = min + (1 + random.nextInt(2000)) * unit;
            RealCodec codec = (single ? RealCodec.FLOAT : RealCodec.DOUBLE).quantized(step, min, max);
            DoubleUnaryOperator held = value -> single ? (float) value : value;
            String what = step + " from " + min + " to " + max;

            for (double exact : new double[] {min, max, Math.max(min, Math.min(max, 0))}) {
                assertThat(sent(codec, held.applyAsDouble(exact))).as(what).isEqualTo(held.applyAsDouble(exact));
            }
            double inwards = random.nextDouble() * Math.min(max - min, 2 * step);
            for (double any : new double[] {min + inwards, max - inwards, random.nextDouble(min, max)}) {
                double value = held.applyAsDouble(any);
                double arrived = sent(codec, value);
                double rounding = single ? Math.ulp((float) value) : 0;
                assertThat(Math.abs(arrived - value)).as(what).isLessThanOrEqualTo(0.51 * step + rounding);
                assertThat(sent(codec, arrived)).as(what).isEqualTo(arrived);
            }
        }
    }

    @Test
    void stepWrittenAsAFloatMeansWhatItSays() {
        assertThat(sent(RealCodec.DOUBLE.quantized(0.1f), 50)).isEqualTo(50);
        assertThat(sent(RealCodec.DOUBLE.quantized(0.003f), 3)).isEqualTo(3);
        assertThat(sent(RealCodec.DOUBLE.quantized(1f / 255), 0.2)).isEqualTo(0.2);
        assertThat(sent(RealCodec.DOUBLE.quantized(360f / 65_536), 90)).isEqualTo(90);
    }

    @Test
    void boundThatIsAMultipleButForRoundingCostsNoBit() {
        for (int bits = 1; bits <= 16; bits++) {
            for (float max : new float[] {1, 100, 360, 0.7f}) {
                sent(RealCodec.DOUBLE.quantized(max / ((1 << bits) - 1), 0, max), max);

                assertThat(out.length()).isEqualTo(bits);
            }
        }
    }

    @Test
    void oneBoundAloneOrOneNextToZeroIsExact() {
        RealCodec above = RealCodec.DOUBLE.quantized(1, -1e-9, Double.POSITIVE_INFINITY);
        RealCodec below = RealCodec.DOUBLE.quantized(2, Double.NEGATIVE_INFINITY, 8.5);

        assertThat(List.of(sent(above, -1e-9), sent(above, 0), sent(below, 8.5), sent(below, 8.2)))
                .containsExactly(-1e-9, 0.0, 8.5, 8.0);
    }
}
