package dev.onrep.wire;

/**
 * A primitive type. A value is first packed into a long, which is what change detection keeps and compares. Generated
 * code uses its three subclasses; games do not.
 */
public abstract sealed class ScalarCodec extends WireType permits BooleanCodec, WholeCodec, RealCodec {
    private final boolean wide;

    ScalarCodec(boolean wide) {
        this.wide = wide;
    }

    /** {@return whether the Java type has 64 bits} */
    public final boolean isWide() {
        return wide;
    }

    /** {@return the packed form of a boolean as 0 or 1, a whole number, or the bits of a float or double} */
    public abstract long packRaw(Encoder out, long raw);

    /** {@return what a field holds once it has read a packed value, in the form that {@link #packRaw} takes} */
    public long unpackRaw(long packed) {
        return packed;
    }

    /** {@return the bits that a packed value takes: 64 if that varies, and 0 if near values are not packed near each other} */
    public abstract int width();

    /** {@return the packed value} Throws {@link MalformedException} if it is out of bounds. */
    public abstract long checked(long packed);

    /** Writes a packed value, in one bit or more. */
    public abstract void writePacked(BitWriter out, long packed);

    /** {@return a packed value that is within bounds} */
    public abstract long readPacked(BitReader in);

    @Override
    public final void skip(BitReader in, int depth) {
        readPacked(in);
    }
}
