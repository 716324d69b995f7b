package dev.onrep.wire;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts the leaves of a stored tree, where that loses nothing. */
final class StoredScalars {
    /** The most significant digits that a float's short form has. */
    private static final int FLOAT_DIGITS = 9;

    /** The powers of ten that a double holds exactly. */
    private static final double[] POWERS = {
        1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19,
        1e20, 1e21, 1e22
    };

    /** The highest of the bits that a double has and a float lacks. */
    private static final long HALF_A_FLOAT_STEP = 1L << 28;

    private static final int UUID_LENGTH = 36;

    private StoredScalars() {}

    /** Writes a primitive, or returns false if the stored value does not fit. */
    static boolean write(ScalarCodec codec, @Nullable Object stored, Encoder out) {
        if (codec instanceof WholeCodec whole) {
            Long value = wholeOf(stored);
            boolean clamps = ((TypeShape.Whole) whole.shape()).range() != null;
            if (value == null || (!clamps && whole.clamp(value) != value)) {
                return false;
            }
            whole.write(out, value);
            return true;
        } else if (codec instanceof RealCodec real) {
            return writeReal(real, stored, out);
        } else if (stored instanceof Boolean flag) {
            out.writeBoolean(flag);
            return true;
        }
        return false;
    }

    static @Nullable Long wholeOf(@Nullable Object stored) {
        if (stored instanceof Long whole) {
            return whole;
        } else if (stored instanceof Integer || stored instanceof Short || stored instanceof Byte) {
            return ((Number) stored).longValue();
        } else if (stored instanceof BigInteger big) {
            return big.bitLength() < Long.SIZE ? big.longValue() : null;
        } else if (stored instanceof BigDecimal decimal) {
            try {
                return decimal.longValueExact();
            } catch (ArithmeticException e) {
                return null;
            }
        } else if (stored instanceof Number number) {
            double real = number.doubleValue();
            return real == Math.rint(real) && real >= -0x1p63 && real < 0x1p63 ? (long) real : null;
        }
        return null;
    }

    private static boolean writeReal(RealCodec codec, @Nullable Object stored, Encoder out) {
        double value;
        if (stored instanceof Number number) {
            value = number.doubleValue();
        } else if ("NaN".equals(stored) || "Infinity".equals(stored) || "-Infinity".equals(stored)) {
            value = Double.parseDouble((String) stored);
        } else {
            return false;
        }
        if (((TypeShape.Real) codec.knownShape()).steps() == null) {
            if (!isExact(stored, value)) {
                return false;
            }
            if (!codec.isWide() && (float) value != value && !Double.isNaN(value)) {
                if (!(stored instanceof Double || stored instanceof BigDecimal) || !isShortFloat(value)) {
                    return false;
                }
                value = nearestFloat(value);
            }
        }
        codec.write(out, value);
        return true;
    }

    private static boolean isExact(@Nullable Object stored, double value) {
        if (stored instanceof Long whole) {
            return value < 0x1p63 && (long) value == whole;
        } else if (stored instanceof BigInteger big) {
            return Double.isFinite(value)
                    && new BigDecimal(value).toBigInteger().equals(big);
        } else if (stored instanceof BigDecimal decimal) {
            return Double.isFinite(value) && (value != 0 || decimal.signum() == 0);
        }
        return true;
    }

    /** Returns whether a finite double that is not zero could have been parsed from a float's short form. */
    private static boolean isShortFloat(double value) {
        if ((float) value == 0 || Float.isInfinite((float) value)) {
            return false;
        }
        int shift = FLOAT_DIGITS - 1 - (int) Math.floor(Math.log10(Math.abs(value)));
        if (Math.abs(shift) >= POWERS.length) {
            return Double.parseDouble(shortForm(value)) == value;
        }
        double power = POWERS[Math.abs(shift)];
        return value == (shift < 0 ? Math.rint(value / power) * power : Math.rint(value * power) / power);
    }

    /** A decimal such as 7.038531e-26 parses to a double halfway between two floats, and a cast may then round the wrong way. */
    private static float nearestFloat(double value) {
        boolean halfway = (Double.doubleToRawLongBits(value) & (2 * HALF_A_FLOAT_STEP - 1)) == HALF_A_FLOAT_STEP;
        return halfway ? Float.parseFloat(shortForm(value)) : (float) value;
    }

    private static String shortForm(double value) {
        return new BigDecimal(value, new MathContext(FLOAT_DIGITS)).toString();
    }

    static byte @Nullable [] bytesOf(@Nullable Object stored) {
        try {
            return stored instanceof String text
                    ? Base64.getDecoder().decode(text)
                    : stored instanceof byte[] bytes ? bytes : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    /** Text is never a byte array, even if it happens to be valid base64. */
    static byte @Nullable [] byteArrayOf(Object stored) {
        if (stored instanceof Map<?, ?> wrapper) {
            return wrapper.size() == 1 ? bytesOf(wrapper.get(ValueTree.BYTES)) : null;
        }
        return stored instanceof byte[] bytes ? bytes : null;
    }

    static @Nullable UUID uuidOf(Object stored) {
        if (!(stored instanceof String text) || text.length() != UUID_LENGTH) {
            return null;
        }
        try {
            // The JDK's parser also takes signs and groups of other lengths.
            UUID uuid = UUID.fromString(text);
            return uuid.toString().equalsIgnoreCase(text) ? uuid : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
