package dev.onrep.wire;

import java.math.BigDecimal;
import java.math.MathContext;

/** Maps real numbers to the nearest multiple of a step that lies within bounds. */
final class Quantization {
    /** Beyond this, a double cannot tell neighbouring multiples apart. */
    private static final double MOST_STEPS = 0x1p52;

    /** Forgives the rounding in a quotient such as 0.3 / 0.1, which falls just short of 3. */
    private static final double SLACK = 1e-6;

    final WholeCodec multiples;

    private final double step;
    private final double stepsPerUnit;
    private final double min;
    private final double max;
    private final boolean single;
    private final String text;

    Quantization(double step, double min, double max, boolean single) {
        this.step = step;
        this.stepsPerUnit = 1 / step;
        this.single = single;
        double least = Math.max(min, -MOST_STEPS * step);
        double greatest = Math.min(max, MOST_STEPS * step);
        // The float nearest to a bound may lie just past it, and must still count as inside.
        this.min = single ? (float) least : least;
        this.max = single ? (float) greatest : greatest;
        this.multiples = new WholeCodec(
                "steps",
                (long) Math.ceil(least / step - SLACK),
                (long) Math.floor(greatest / step + SLACK),
                Double.isFinite(min) && Double.isFinite(max));
        this.text = "in steps of " + decimal(step)
                + (Double.isFinite(min) ? " from " + decimal(min) : "")
                + (Double.isFinite(max) ? " to " + decimal(max) : "");
    }

    long pack(Encoder out, double value) {
        if (!(value >= min && value <= max)) {
            out.outOfBounds(show(value) + " is outside the range " + show(min) + " to " + show(max));
        }
        return multipleOf(value);
    }

    boolean roundsTo(double value, long multiple) {
        return value >= min && value <= max && multipleOf(value) == multiple;
    }

    private long multipleOf(double value) {
        return multiples.clamp((long) Math.rint(value * stepsPerUnit));
    }

    double unpack(long multiple) {
        // Dividing by 10 gives the number nearest to 0.3, where multiplying by 0.1 does not.
        return stepsPerUnit == Math.rint(stepsPerUnit) ? multiple / stepsPerUnit : multiple * step;
    }

    private String show(double value) {
        return single ? Float.toString((float) value) : Double.toString(value);
    }

    /** Peers compare this text, and Double.toString differs between JDK releases. */
    private static String decimal(double value) {
        return new BigDecimal(value, new MathContext(15)).stripTrailingZeros().toPlainString();
    }

    @Override
    public String toString() {
        return text;
    }
}
