package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.WireType;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of an encoded collection that is not null, without decoding them. */
public final class EntryCursor {
    public final int count;

    private final CollectionCodec<?> codec;
    private final BitReader in;
    private int index = -1;
    private Bits key = Bits.EMPTY;
    private Bits value = Bits.EMPTY;

    /** Starts at the first entry, if there is one. */
    public EntryCursor(CollectionCodec<?> codec, Bits collection) {
        this.codec = codec;
        in = new BitReader(collection);
        in.skip(1);
        count = in.readCount(1);
        advance();
    }

    public boolean hasEntry() {
        return index < count;
    }

    /** {@return the entry's key, or for a list or array its {@link #positionKey}} Keys rise from entry to entry. */
    public Bits key() {
        return key;
    }

    public Bits value() {
        return value;
    }

    public void advance() {
        if (++index < count) {
            key = codec.keys() == null ? positionKey(index) : read(codec.keys(), in);
            value = read(codec.values(), in);
        }
    }

    public static Bits positionKey(int position) {
        return Bits.of(position);
    }

    /** {@return the bits of the next value, or none if there is no type} */
    public static Bits read(@Nullable WireType type, BitReader in) {
        if (type == null) {
            return Bits.EMPTY;
        }
        int start = in.position();
        type.skip(in, 0);
        return in.sliceFrom(start);
    }
}
