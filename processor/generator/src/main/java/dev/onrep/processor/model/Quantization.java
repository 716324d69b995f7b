package dev.onrep.processor.model;

/** The values of a {@code @Quantized}. A bound that was left out is infinite. */
public record Quantization(double step, double min, double max) {
    /** {@return whether either bound was given} */
    public boolean hasBounds() {
        return Double.isFinite(min) || Double.isFinite(max);
    }
}
