package dev.onrep.wire;

/** An immutable type with no game code in its encoding. */
abstract class LeafCodec<T> extends Codec<T> {
    @Override
    public final boolean isImmutable() {
        return true;
    }
}
