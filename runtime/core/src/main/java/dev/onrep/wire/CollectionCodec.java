package dev.onrep.wire;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A count and then that many entries. An entry has a key in a set, a value in a list or array, and both in a map.
 * Entries with keys are in the order of the keys' bits, so equal collections encode alike, unless the type
 * {@linkplain #keepsOrder keeps its order}. The runtime finds and applies edits with it, and generated code knows it
 * only as a {@link Codec}. Games do not use it.
 *
 * @param <T> the Java type
 */
public abstract class CollectionCodec<T> extends Codec<T> {
    /** The most entries that travel. */
    public final int maxLength;

    private final @Nullable WireType keys;
    private final @Nullable WireType values;

    /** Only {@link Codecs#withMutableKeys} sets this, before the codec is shared. */
    boolean mutableKeys;

    /** Only {@link Codecs#withOrder} sets this, before the codec is shared. */
    boolean ordered;

    /** Only {@link Codecs#withSingletonKeys} sets this, before the codec is shared. */
    boolean singletonKeys;

    CollectionCodec(@Nullable WireType keys, @Nullable WireType values, int maxLength) {
        this.keys = keys;
        this.values = values;
        this.maxLength = maxLength;
    }

    /** Takes the bound and the kind of keys from a codec that this one wraps. */
    CollectionCodec(@Nullable WireType keys, @Nullable WireType values, CollectionCodec<?> wrapped) {
        this(keys, values, wrapped.maxLength);
        mutableKeys = wrapped.mutableKeys;
        ordered = wrapped.ordered;
        singletonKeys = wrapped.singletonKeys;
    }

    /** {@return how an entry's key travels, or null if entries are known by their position} */
    public final @Nullable WireType keys() {
        return keys;
    }

    /** {@return how an entry's value travels, or null if it has none} */
    public final @Nullable WireType values() {
        return values;
    }

    /** {@return whether a key may be taken out, changed and put back, so that only its bits identify it} */
    public final boolean hasMutableKeys() {
        return mutableKeys;
    }

    /** {@return whether this is a set or map whose order is part of its value} */
    public final boolean keepsOrder() {
        return ordered;
    }

    /** Throws {@link IllegalArgumentException} if a receiver could not look up this encoded key, because each reading gives another. */
    public final void checkKey(Bits key, Encoder writer) {
        if (singletonKeys && keys != null) {
            Object read = keys.readBoxed(writer.decoderOf(key));
            if (read != null && !read.equals(keys.readBoxed(writer.decoderOf(key)))) {
                throw new IllegalArgumentException(
                        "its key, a " + read.getClass().getName()
                                + ", arrives as a new object that equals no other; give the class equals and hashCode,"
                                + " or let its adapter or codec return the one shared instance");
            }
        }
    }

    /** {@return the array, list, set or map that a value travels as, which is the value unless it has an adapter} */
    public Object entriesOf(Object value) {
        return value;
    }

    @Override
    public final boolean isImmutable() {
        return false;
    }

    @Override
    public final boolean hasEdits() {
        return true;
    }

    /** Whether an existing value can be given new entries, which shows that the type is mutable. */
    boolean canFill() {
        return true;
    }

    abstract void writeEntries(Encoder out, T collection);

    /**
     * Reads the entries. It must not size a collection of objects by the count, because each level of a nested value could
     * claim the same remaining bits.
     */
    abstract T readEntries(Decoder in, int count);

    /** Returns an empty map by encoded key that iterates in the order in which entries travel, so that equal values get equal bits. */
    final <V> Map<Bits, V> newEntryMap() {
        return ordered ? new LinkedHashMap<>() : new TreeMap<>();
    }

    /** Writes the count, cut down to the bound, and returns it. */
    final int writeCount(Encoder out, int count) {
        if (count > maxLength) {
            out.outOfBounds(tooLong(count, maxLength));
        }
        out.writeVar(Math.min(count, maxLength));
        return Math.min(count, maxLength);
    }

    @Override
    final void writePresent(Encoder out, T collection) {
        if (out.objects != null && canFill()) {
            out.objects.accept(collection);
        }
        out.enter();
        writeEntries(out, collection);
        out.leave();
    }

    @Override
    final T readPresent(Decoder in) {
        int count = in.readCount(1);
        if (count > maxLength) {
            throw new MalformedException(tooLong(count, maxLength));
        }
        in.enter();
        T collection = readEntries(in, count);
        in.leave();
        return collection;
    }

    @Override
    final void skipPresent(BitReader in, int depth) {
        for (int left = in.readCount(1); left > 0; left--) {
            if (keys != null) {
                keys.skip(in, deeper(depth));
            }
            if (values != null) {
                values.skip(in, deeper(depth));
            }
        }
    }
}
