package dev.onrep.wire;

/** An immutable type with no game code in its encoding. */
abstract class LeafCodec<T> extends Codec<T> {
    abstract void skipPresent(BitReader in);

    @Override
    public final boolean isImmutable() {
        return true;
    }

    @Override
    public final boolean delimitsItself() {
        return true;
    }

    @Override
    public final void skip(BitReader in) {
        if (in.readBoolean()) {
            skipPresent(in);
        }
    }
}
