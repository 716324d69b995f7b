package dev.onrep.spi;

import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.WholeCodec;
import org.jspecify.annotations.Nullable;

/**
 * Takes the current value of each replicated field, by its index in the declaring class's table. Generated code feeds it in
 * {@link ReplicationTable#capture}. Games do not use it.
 */
public interface Capture {
    /** Takes a boolean field. */
    void put(int property, BooleanCodec codec, boolean value);

    /** Takes a byte, short, char, int or long field. */
    void put(int property, WholeCodec codec, long value);

    /** Takes a float or double field. */
    void put(int property, RealCodec codec, double value);

    /** Takes a field of a reference type. */
    <T> void put(int property, Codec<T> codec, @Nullable T value);
}
