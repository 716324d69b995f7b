package dev.onrep.wire;

import org.jspecify.annotations.Nullable;

/** How one Java type travels. Stateless, and safe to share between threads. */
public abstract sealed class WireType permits ScalarCodec, Codec {
    WireType() {}

    /** {@return everything about the encoding that two peers must agree on, as text} */
    public final String describe() {
        Description description = new Description();
        describe(description);
        return description.toString();
    }

    /** {@return the next value, with a primitive in a box} */
    public abstract @Nullable Object readBoxed(Decoder in);

    abstract void describe(Description description);

    /** {@return whether {@link #skip} can find the end of a value, so that it needs no length in front} */
    public boolean delimitsItself() {
        return false;
    }

    /** Passes over one value without running game code. Only for a type that {@link #delimitsItself}. */
    public void skip(BitReader in) {
        throw new UnsupportedOperationException(describe() + " does not delimit itself");
    }
}
