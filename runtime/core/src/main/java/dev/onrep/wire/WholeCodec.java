package dev.onrep.wire;

import dev.onrep.wire.TypeShape.Whole.Primitive;
import dev.onrep.wire.TypeShape.Whole.Range;
import org.jspecify.annotations.Nullable;

/**
 * A whole number within bounds. {@link #read} never leaves them, so its result can be cast to the primitive type.
 * Generated code writes and reads each whole number with one; games do not.
 */
public final class WholeCodec extends ScalarCodec {
    /** Any byte. */
    public static final WholeCodec BYTE = new WholeCodec(Primitive.BYTE, null, Byte.MIN_VALUE, Byte.MAX_VALUE, true);
    /** Any short. */
    public static final WholeCodec SHORT =
            new WholeCodec(Primitive.SHORT, null, Short.MIN_VALUE, Short.MAX_VALUE, true);
    /** Any char. */
    public static final WholeCodec CHAR =
            new WholeCodec(Primitive.CHAR, null, Character.MIN_VALUE, Character.MAX_VALUE, true);
    /** Any int; small ones take fewer bits. */
    public static final WholeCodec INT =
            new WholeCodec(Primitive.INT, null, Integer.MIN_VALUE, Integer.MAX_VALUE, false);
    /** Any long; small ones take fewer bits. */
    public static final WholeCodec LONG = new WholeCodec(Primitive.LONG, null, Long.MIN_VALUE, Long.MAX_VALUE, false);

    private static final int VARIABLE = 0;

    private final TypeShape.Whole shape;
    private final long min;
    private final long max;
    private final int width;

    private WholeCodec(Primitive primitive, @Nullable Range range, long min, long max, boolean fixedWidth) {
        super(primitive == Primitive.LONG);
        this.shape = new TypeShape.Whole(primitive, range);
        this.min = min;
        this.max = max;
        // A value takes at least one bit, so that a reader can refuse a count that exceeds the bits left.
        this.width = fixedWidth ? Math.max(1, 64 - Long.numberOfLeadingZeros(max - min)) : VARIABLE;
    }

    /** Returns the codec for the multiples of a step, which have a fixed width only if the game declared both bounds. */
    static WholeCodec ofMultiples(long min, long max, boolean fixedWidth) {
        return new WholeCodec(Primitive.LONG, new Range(min, max), min, max, fixedWidth);
    }

    /** {@return this type, narrowed to a range and sent in the fewest bits that hold it} */
    public WholeCodec range(long least, long greatest) {
        long from = Math.max(min, least);
        long to = Math.min(max, greatest);
        return new WholeCodec(shape.primitive(), new Range(from, to), from, to, true);
    }

    @Override
    public long packRaw(Encoder out, long value) {
        if (value >= min && value <= max) {
            return value;
        }
        out.outOfBounds(outside(value));
        return clamp(value);
    }

    @Override
    public int width() {
        return width == VARIABLE ? Long.SIZE : width;
    }

    /** Writes a value. */
    public void write(Encoder out, long value) {
        writePacked(out, packRaw(out, value));
    }

    /** {@return the next value} */
    public long read(Decoder in) {
        return readPacked(in);
    }

    @Override
    public Object readBoxed(Decoder in) {
        long value = read(in);
        return switch (shape.primitive()) {
            case BYTE -> Byte.valueOf((byte) value);
            case SHORT -> Short.valueOf((short) value);
            case CHAR -> Character.valueOf((char) value);
            case INT -> Integer.valueOf((int) value);
            default -> Long.valueOf(value);
        };
    }

    @Override
    public void writePacked(BitWriter out, long packed) {
        if (width == VARIABLE) {
            out.writeSignedVar(packed);
        } else {
            out.writeBits(packed - min, width);
        }
    }

    @Override
    public long readPacked(BitReader in) {
        return checked(width == VARIABLE ? in.readSignedVar() : min + in.readBits(width));
    }

    @Override
    public long checked(long value) {
        if (value < min || value > max) {
            throw new MalformedException(outside(value));
        }
        return value;
    }

    long clamp(long value) {
        return Math.max(min, Math.min(max, value));
    }

    private String outside(long value) {
        return value + " is outside the range " + min + " to " + max;
    }

    @Override
    public TypeShape shape() {
        return shape;
    }
}
