package dev.onrep.wire;

/** A primitive type. A value is first packed into a long, which is what change detection keeps and compares. */
public abstract sealed class ScalarCodec extends WireType permits BooleanCodec, WholeCodec, RealCodec {
    ScalarCodec() {}

    /** Writes a packed value, in one bit or more. */
    public abstract void writePacked(BitWriter out, long packed);

    /** {@return a packed value that is within bounds} */
    public abstract long readPacked(BitReader in);

    @Override
    public final void skip(BitReader in, int depth) {
        readPacked(in);
    }
}
