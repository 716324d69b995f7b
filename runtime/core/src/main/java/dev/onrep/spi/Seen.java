package dev.onrep.spi;

import org.jspecify.annotations.Nullable;

/**
 * Compares a field with what was last seen of it. For a primitive that differs, it keeps the value and returns the field's
 * bit. Generated code calls it in {@link ReplicationTable#compare}. Games do not use it.
 */
public final class Seen {
    /** Says that only {@link ReplicationTable#capture} can tell what has changed. */
    public static final long UNKNOWN = Long.MIN_VALUE;

    private Seen() {}

    /** {@return the bit of a boolean, or 0} */
    public static long compare(int field, int[] numbers, int at, boolean value) {
        return compare(field, numbers, at, value ? 1 : 0);
    }

    /** {@return the bit of a byte, short, char or int, or 0} */
    public static long compare(int field, int[] numbers, int at, int value) {
        if (numbers[at] == value) {
            return 0;
        }
        numbers[at] = value;
        return 1L << field;
    }

    /** {@return the bit of a float, or 0} */
    public static long compare(int field, int[] numbers, int at, float value) {
        return compare(field, numbers, at, Float.floatToRawIntBits(value));
    }

    /** {@return the bit of a long, which takes two places, or 0} */
    public static long compare(int field, int[] numbers, int at, long value) {
        return compare(field, numbers, at, (int) value)
                | compare(field, numbers, at + 1, (int) (value >> Integer.SIZE));
    }

    /** {@return the bit of a double, which takes two places, or 0} */
    public static long compare(int field, int[] numbers, int at, double value) {
        return compare(field, numbers, at, Double.doubleToRawLongBits(value));
    }

    /** {@return {@link #UNKNOWN} if a reference is another, or else 0} */
    public static long compare(@Nullable Object[] objects, int at, @Nullable Object value) {
        return objects[at] == value ? 0 : UNKNOWN;
    }
}
