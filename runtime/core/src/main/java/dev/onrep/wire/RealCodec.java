package dev.onrep.wire;

import org.jspecify.annotations.Nullable;

/**
 * A float or a double, exact or as a multiple of a step. Generated code writes and reads each such number with one;
 * games do not.
 */
public final class RealCodec extends ScalarCodec {
    /** Any float, bit for bit. */
    public static final RealCodec FLOAT = new RealCodec(true, null);
    /** Any double, bit for bit. */
    public static final RealCodec DOUBLE = new RealCodec(false, null);

    private final boolean single;
    private final @Nullable Quantization quantization;

    private RealCodec(boolean single, @Nullable Quantization quantization) {
        super(!single);
        this.single = single;
        this.quantization = quantization;
    }

    /** {@return this type, sent as multiples of a step} */
    public RealCodec quantized(double step) {
        return quantized(step, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }

    /** {@return this type, sent as multiples of a step within bounds, either of which may be infinite} */
    public RealCodec quantized(double step, double min, double max) {
        return new RealCodec(single, new Quantization(step, min, max, single));
    }

    @Override
    public long packRaw(Encoder out, long raw) {
        return pack(out, valueOf(raw));
    }

    @Override
    public long unpackRaw(long packed) {
        return quantization == null ? packed : bitsOf(quantization.unpack(packed));
    }

    @Override
    public int width() {
        return quantization != null ? quantization.multiples.width() : single ? Integer.SIZE : 0;
    }

    @Override
    public long checked(long packed) {
        return quantization != null ? quantization.multiples.checked(packed) : (int) packed;
    }

    /** Returns the value's IEEE 754 bits, or its multiple of the step. It tells the encoder if the value was out of bounds. */
    private long pack(Encoder out, double value) {
        if (quantization != null) {
            long multiple = quantization.pack(out, value);
            if (out.remainders != null) {
                out.remainders.accept(bitsOf(value) - bitsOf(quantization.unpack(multiple)));
            }
            return multiple;
        }
        if (out.finiteOnly() && !Double.isFinite(value)) {
            out.outOfBounds(notFinite(value));
        }
        return bitsOf(value);
    }

    /** Writes a value. */
    public void write(Encoder out, double value) {
        writePacked(out, pack(out, value));
    }

    /** {@return the next value, which a cast to float leaves exact if this is a float codec} */
    public double read(Decoder in) {
        long packed = readPacked(in);
        double value;
        if (quantization != null) {
            value = single ? (float) quantization.unpack(packed) : quantization.unpack(packed);
            if (in.remainders.hasNext()) {
                double exact = valueOf(bitsOf(value) + in.remainders.next());
                value = quantization.roundsTo(exact, packed) ? exact : value;
            }
        } else {
            value = valueOf(packed);
        }
        if (in.finiteOnly() && !Double.isFinite(value)) {
            throw new MalformedException(notFinite(value));
        }
        return value;
    }

    @Override
    public Object readBoxed(Decoder in) {
        return single ? (Object) (float) read(in) : (Object) read(in);
    }

    @Override
    public void writePacked(BitWriter out, long packed) {
        if (quantization != null) {
            quantization.multiples.writePacked(out, packed);
        } else {
            out.writeBits(packed, single ? 32 : 64);
        }
    }

    @Override
    public long readPacked(BitReader in) {
        if (quantization != null) {
            return quantization.multiples.readPacked(in);
        }
        return single ? (int) in.readBits(32) : in.readBits(64);
    }

    private long bitsOf(double value) {
        return single ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value);
    }

    private double valueOf(long bits) {
        return single ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
    }

    private static String notFinite(double value) {
        return value + " is not a finite number";
    }

    @Override
    public TypeShape shape() {
        return new TypeShape.Real(single, quantization == null ? null : quantization.steps);
    }
}
