package dev.onrep.wire;

/**
 * One class that a sealed interface permits.
 *
 * @param <V> the class
 * @param type the class, without type arguments
 * @param codec how its values travel
 */
public record Variant<V>(Class<?> type, Codec<V> codec) {
    /** The caller has checked the value against {@link #type}. */
    @SuppressWarnings("unchecked")
    void write(Encoder out, Object value) {
        codec.writePresent(out, (V) value);
    }
}
