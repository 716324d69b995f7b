package dev.onrep.internal.state;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.collection.Differ;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.spi.DirtyMask;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import org.jspecify.annotations.Nullable;

/**
 * Brings {@link FieldValues} up to date with an actor's live fields, and reports those that differed. One instance can serve a whole world.
 */
public final class ChangeDetector {
    /** Receives what one comparison finds. */
    public interface Listener {
        /** The field has a new value. The old one is {@code previousPacked} for a primitive, and {@code previous} for any other type. */
        void changed(Field field, long previousPacked, @Nullable EncodedValue previous);

        /** A collection has a new value, which is the one before with some edits. */
        default void edited(Field field, EncodedValue previous, EncodedValue edited) {
            changed(field, 0, previous);
        }

        /** {@return whether the comparison is to skip a field} */
        default boolean skips(Field field) {
            return false;
        }

        /** The live value was clamped. */
        default void clamped(Field field, String cause) {}

        /** The live value cannot be encoded, so the field keeps its previous value. */
        default void failed(Field field, Throwable cause) {}
    }

    public static final Listener NO_LISTENER = (field, packed, previous) -> {};

    /** Stands for an object that could not be encoded, so that the next comparison tries again. */
    private static final Object FAILED = new Object();

    private FieldReader reader = new FieldReader();
    private final Encoder out;
    private final int maxBytes;
    private final Differ differ;
    private final ObjectComparison objectComparison = new ObjectComparison();

    public ChangeDetector(References references, Limits limits) {
        maxBytes = limits.stateBytes();
        out = new Encoder(references, limits.nesting(), maxBytes);
        differ = new Differ(out);
    }

    /** Prepares to compare many actors with their own values each. Storing their arrays in a young object takes no slow barrier. */
    public void beginBatch() {
        reader = new FieldReader();
    }

    /** Compares all fields of an actor with a {@link FieldValues} of one row. */
    public void compare(NetObject actor, FieldValues values, Listener listener) {
        compare(actor, values, FieldValues.ONLY, true, true, listener);
    }

    /**
     * Compares an actor with a row. The built-in fields change only through setters, so a caller may know that it can skip them. A row's
     * first comparison always covers all fields.
     */
    public void compare(
            NetObject actor, FieldValues values, int row, boolean builtIns, boolean declared, Listener listener) {
        boolean first = !values.hasCompared(row);
        reader.read(actor, values, row, builtIns || first, declared || first);
        if (first || reader.count > 0) {
            values.compared |= 1L << row;
            takeDiffering(values, row, first, listener);
        }
    }

    /** Packs and reports the primitives that {@link DirtyMaskScanner#scan} has found changed. */
    public void takeNumbers(FieldValues values, int row, long changes, Listener listener) {
        for (long left = changes & ~DirtyMask.UNKNOWN; left != 0; left &= left - 1) {
            takeNumber(values, row, BuiltIn.COUNT + Long.numberOfTrailingZeros(left), false, listener);
        }
    }

    /** Takes note that a primitive of the actor in a {@link FieldValues} of one row has just been given a packed value. */
    public void takeAssigned(FieldValues values, int field, long packed, Listener listener) {
        ScalarCodec scalar = requireNonNull(values.layout.scalar(field));
        values.setSeenNumber(FieldValues.ONLY, field, scalar, scalar.unpackRaw(packed));
        takeNumber(values, FieldValues.ONLY, field, false, listener);
    }

    private void takeDiffering(FieldValues values, int row, boolean first, Listener listener) {
        for (int i = 0, count = first ? values.layout.fieldCount() : reader.count; i < count; i++) {
            int index = first ? i : reader.differing[i];
            Field field = values.layout.field(index);
            if (first && !BuiltIn.isHeldByActor(index)) {
                continue;
            }
            if (values.layout.scalar(index) != null) {
                takeNumber(values, row, index, first, listener);
            } else if (!listener.skips(field)) {
                Throwable e = objectComparison.run(values, row, field, listener);
                if (e != null) {
                    values.seenObjects[values.objectAt(row, index)] = FAILED;
                    values.setMemo(row, index, null);
                    listener.failed(field, e);
                }
                out.reset();
            }
        }
    }

    private void takeNumber(FieldValues values, int row, int field, boolean first, Listener listener) {
        if (listener.skips(values.layout.field(field))) {
            return;
        }
        ScalarCodec scalar = requireNonNull(values.layout.scalar(field));
        long packed = scalar.packRaw(out, values.seenNumber(row, field, scalar));
        long previous = values.packed(row, field);
        reportClamping(values.layout.field(field), out.takeFault(), listener);
        if (packed != previous || first) {
            values.setPacked(row, field, packed);
            listener.changed(values.layout.field(field), previous, null);
        }
    }

    private void takeObject(FieldValues values, int row, Field field, Listener listener) {
        int index = field.index();
        Codec<?> codec = (Codec<?>) field.type();
        Object value = values.seenObject(row, index);
        Object memo = values.memo(row, index);
        EncodedValue previous = values.encoded(row, index);
        EncodedValue revised = memo == null || previous == null ? null : differ.revised(codec, value, memo, previous);
        if (revised != null) {
            if (revised != previous && previous != null) {
                store(values, row, index, revised);
                values.setMemo(row, index, differ.afterEdits(codec, value, memo));
                reportClamping(field, differ.fault(), listener);
                listener.edited(field, previous, revised);
            }
            return;
        }
        out.reset();
        codec.writeObject(out, value);
        String fault = out.fault();
        Bits bits = previous != null && out.matches(previous.bits()) ? null : out.toBits();
        values.setMemo(row, index, codec.isImmutable() ? null : differ.remember(codec, value));
        if (bits != null) {
            store(values, row, index, bits);
            reportClamping(field, fault, listener);
            listener.changed(field, 0, previous);
        }
    }

    private void store(FieldValues values, int row, int field, EncodedValue value) {
        long most = values.objectBits(row, field, value, false);
        long bits = most > 8L * maxBytes ? values.objectBits(row, field, value, true) : most;
        if (bits > 8L * maxBytes) {
            throw new IllegalArgumentException(
                    "with it the actor's state takes " + (bits + 7) / 8 + " bytes, over the limit of " + maxBytes);
        }
        values.setEncoded(row, field, value);
    }

    private static void reportClamping(Field field, @Nullable String cause, Listener listener) {
        if (cause != null) {
            listener.clamped(field, cause);
        }
    }

    /** Carries the arguments of {@link #takeObject} through the guard. A lambda would be garbage for each collection in each tick. */
    @SuppressWarnings("NullAway.Init") // The fields are set before each run.
    private final class ObjectComparison implements Guard.Action {
        private FieldValues values;
        private int row;
        private Field field;
        private Listener listener;

        @Nullable
        Throwable run(FieldValues values, int row, Field field, Listener listener) {
            this.values = values;
            this.row = row;
            this.field = field;
            this.listener = listener;
            return Guard.attempt(this);
        }

        @Override
        public void run() {
            takeObject(values, row, field, listener);
        }
    }
}
