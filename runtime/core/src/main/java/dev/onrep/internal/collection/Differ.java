package dev.onrep.internal.collection;

import static java.util.Objects.requireNonNull;

import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.ScalarCodec;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds how mutable values have changed, from a <em>memo</em> of each: the object itself if it is immutable, a {@link Mirror}
 * of a collection, and otherwise its bits. One instance serves many values, in turn. Its methods throw what encoding throws.
 */
public final class Differ {
    /** The memo of an empty collection in a field. Many are empty, and comparing with this constant loads nothing from memory. */
    private static final Object EMPTY = new Object();

    /** Beyond this size, a collection is not read once to learn whether it has changed and again to learn how. */
    private static final int SMALL = 64;

    private final Encoder out;
    private final List<Edit> edits = new ArrayList<>();
    private long bitsLeft;
    private @Nullable String fault;

    public Differ(Encoder out) {
        this.out = out;
    }

    public @Nullable Object remember(Codec<?> codec, @Nullable Object value) {
        return isPlainlyEmpty(codec, value) ? EMPTY : remember(codec, value, 0);
    }

    /** {@return whether a mutable value agrees with its memo} It may also be false for a large collection that does. */
    public boolean isSurelyUnchanged(Codec<?> codec, @Nullable Object value, @Nullable Object memo) {
        return !(memo instanceof Mirror mirror && mirror.size() > SMALL) && isUnchanged(codec, value, memo);
    }

    /** {@return whether a mutable value agrees with its memo} */
    public boolean isUnchanged(Codec<?> codec, @Nullable Object value, @Nullable Object memo) {
        return memo == EMPTY ? value != null && LiveEditor.sizeOf(value) == 0 : matches(codec, memo, value, 0);
    }

    /** {@return the memo to keep for a collection whose edits {@link #revised} has just found} */
    public @Nullable Object afterEdits(Codec<?> codec, @Nullable Object value, @Nullable Object memo) {
        return memo instanceof Mirror mirror && mirror.size() == 0 ? remember(codec, value) : memo;
    }

    private static boolean isPlainlyEmpty(Codec<?> codec, @Nullable Object value) {
        return value != null
                && codec instanceof CollectionCodec<?> collection
                && collection.entriesOf(value) == value
                && LiveEditor.sizeOf(value) == 0;
    }

    /** {@return {@code previous} if nothing has changed, {@code previous} with edits, or null if the value must be encoded whole} */
    public @Nullable EncodedValue revised(Codec<?> codec, @Nullable Object value, Object memo, EncodedValue previous) {
        List<Edit> found = editsTo(codec, value, memo, previous.mostBits());
        if (found == null) {
            return null;
        }
        return found.isEmpty() ? previous : new EditedValue((CollectionCodec<?>) codec, previous, found);
    }

    /**
     * {@return the edits that lead from a memo to a value, none if they agree, or null if the value must be encoded whole} After null the
     * memo is invalid. Edits that would take more than {@code mostBits} are given up.
     */
    private @Nullable List<Edit> editsTo(Codec<?> codec, @Nullable Object value, @Nullable Object memo, long mostBits) {
        fault = null;
        if (memo == EMPTY) {
            return isPlainlyEmpty(codec, value) ? List.of() : null;
        }
        if (!(memo instanceof Mirror mirror) || value == null) {
            return matches(codec, memo, value, 0) ? List.of() : null;
        }
        edits.clear();
        bitsLeft = mostBits;
        mirror.follow(mirror.codec.entriesOf(value));
        return hasGivenUp() ? null : edits.isEmpty() ? List.of() : List.copyOf(edits);
    }

    /** {@return why a value in the last edits was clamped, or null} */
    public @Nullable String fault() {
        return fault;
    }

    @Nullable
    Object remember(Codec<?> codec, @Nullable Object value, int depth) {
        if (value == null || codec.isImmutable()) {
            return value;
        }
        if (codec instanceof CollectionCodec<?> collection) {
            Mirror mirror = mirrorOf(collection, collection.entriesOf(value), depth + 1);
            if (mirror != null) {
                return mirror;
            }
        }
        return unsorted(codec, value, depth).toBits();
    }

    /** Returns null for a collection whose changes edits cannot express. */
    private @Nullable Mirror mirrorOf(CollectionCodec<?> codec, Object entries, int depth) {
        if (LiveEditor.sizeOf(entries) > codec.maxLength) {
            return null;
        } else if (codec.keys() != null) {
            return KeyedMirror.of(codec, this, depth, entries);
        }
        return codec.values() instanceof ScalarCodec
                ? new PrimitiveSequenceMirror(codec, this, depth, entries)
                : new ObjectSequenceMirror(codec, this, depth, entries);
    }

    boolean matches(Codec<?> codec, @Nullable Object memo, @Nullable Object value, int depth) {
        if (memo == null || value == null) {
            return memo == value;
        } else if (!codec.isImmutable()) {
            return memo instanceof Mirror mirror
                    ? mirror.matches(mirror.codec.entriesOf(value))
                    : unsorted(codec, value, depth).matches((Bits) memo);
        } else if (isSame(memo, value)) {
            return true;
        }
        int length = unsorted(codec, memo, depth).length();
        codec.writeObject(out, value);
        return out.length() == 2 * length && out.matches(0, out, length, length);
    }

    /** The {@code equals} of a game's own type may ignore replicated data, so only that of a few known types is trusted. */
    static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return one == other
                || ((one instanceof String || one instanceof Integer || one instanceof Long || one instanceof Bits)
                        && one.equals(other));
    }

    /** Returns the memo of an entry's present value, and adds its edits. A key is encoded only if there are any. */
    @Nullable
    Object revise(Mirror owner, @Nullable Object memo, @Nullable Object value, int index, @Nullable Object key) {
        Codec<?> codec = (Codec<?>) requireNonNull(owner.codec.values());
        if (memo instanceof Mirror mirror && value != null) {
            int first = edits.size();
            mirror.follow(mirror.codec.entriesOf(value));
            for (int i = first; i < edits.size(); i++) {
                edits.set(i, new Edit(Edit.Kind.WITHIN, index, keyOf(owner, key), Bits.EMPTY, 1, edits.get(i)));
            }
            return memo;
        } else if (matches(codec, memo, value, owner.depth)) {
            return codec.isImmutable() ? value : memo;
        }
        add(Edit.of(Edit.Kind.PUT, index, keyOf(owner, key), encode(codec, value, owner.depth)));
        return remember(codec, value, owner.depth);
    }

    Bits keyOf(Mirror owner, @Nullable Object key) {
        return key instanceof Bits bits ? bits : encode(owner.codec.keys(), key, owner.depth);
    }

    void checkKey(Mirror owner, Bits key) {
        owner.codec.checkKey(key, out);
    }

    /** Encodes a value, or returns no bits if the type is null. A primitive comes in the form that {@link ScalarCodec#packRaw} takes. */
    Bits encode(@Nullable WireType type, @Nullable Object value, int depth) {
        out.reset(depth);
        if (type instanceof Codec<?> codec) {
            codec.writeObject(out, value);
        } else if (type instanceof ScalarCodec scalar) {
            scalar.writePacked(out, scalar.packRaw(out, (Long) requireNonNull(value)));
        }
        fault = fault == null ? out.fault() : fault;
        return type == null ? Bits.EMPTY : out.toBits();
    }

    void add(Edit edit) {
        edits.add(edit);
        bitsLeft -= edit.addedBits();
    }

    void giveUp() {
        bitsLeft = -1;
    }

    boolean hasGivenUp() {
        return bitsLeft < 0;
    }

    private Encoder unsorted(Codec<?> codec, Object value, int depth) {
        out.reset(depth);
        out.allowUnsorted();
        codec.writeObject(out, value);
        return out;
    }
}
