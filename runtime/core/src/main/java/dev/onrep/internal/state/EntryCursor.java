package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.WireType;
import org.jspecify.annotations.Nullable;

/** Steps through the entries of an encoded collection that is not null, without decoding or copying them. */
public final class EntryCursor {
    public final int count;

    private final CollectionCodec<?> codec;
    private final Bits collection;
    private final BitReader in;
    private int index = -1;
    private int keyStart;
    private int valueStart;

    /** Starts at the first entry, if there is one. */
    public EntryCursor(CollectionCodec<?> codec, Bits collection) {
        this.codec = codec;
        this.collection = collection;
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
        return codec.keys() == null ? positionKey(index) : collection.slice(keyStart, keyLength());
    }

    public Bits value() {
        return in.sliceFrom(valueStart);
    }

    public int compareKey(EntryCursor other) {
        return codec.keys() == null
                ? Integer.compare(index, other.index)
                : collection.compare(keyStart, keyLength(), other.collection, other.keyStart, other.keyLength());
    }

    int compareKey(Bits key) {
        return codec.keys() == null
                ? Integer.compare(index, key.toInt())
                : collection.compare(keyStart, keyLength(), key, 0, key.length());
    }

    public boolean hasSameValue(EntryCursor other) {
        return collection.compare(valueStart, valueLength(), other.collection, other.valueStart, other.valueLength())
                == 0;
    }

    void copyEntryTo(BitWriter out) {
        out.append(collection, keyStart, keyLength() + valueLength());
    }

    public void advance() {
        if (++index < count) {
            keyStart = in.position();
            skip(codec.keys(), in);
            valueStart = in.position();
            skip(codec.values(), in);
        }
    }

    public static Bits positionKey(int position) {
        return Bits.of(position);
    }

    /** {@return the bits of the next value, or none if there is no type} */
    public static Bits read(@Nullable WireType type, BitReader in) {
        int start = in.position();
        skip(type, in);
        return type == null ? Bits.EMPTY : in.sliceFrom(start);
    }

    private static void skip(@Nullable WireType type, BitReader in) {
        if (type != null) {
            type.skip(in, 0);
        }
    }

    private int keyLength() {
        return valueStart - keyStart;
    }

    private int valueLength() {
        return in.position() - valueStart;
    }
}
