package dev.onrep.internal.state;

import static java.util.Objects.requireNonNullElse;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.ScalarCodec;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The fields of up to 64 actors of one class, one row for each. Each field is kept as last seen in the object, and in its wire form: packed
 * into a long for a primitive, and encoded for any other type. The last seen values are contiguous, so that comparing unchanged actors
 * reads little memory.
 */
public final class FieldValues {
    /** The row index in an instance that holds only one actor. */
    public static final int ONLY = 0;

    final ClassLayout layout;

    /** The declared primitives of all rows, and then the built-in ones. */
    int[] seenNumbers = {};

    @Nullable
    Object[] seenObjects = {};

    /** A bit for each row that has been compared. */
    long compared;

    /** For each field its packed value and the caller's notes on that field. Each row ends with the caller's notes on the row. */
    private long[] packed = {};

    private final int cellsPerField;
    private final int cellsPerRow;
    private int rows;

    /** For each field that is not primitive its {@link EncodedValue}, and then its {@link Differ} memo. */
    private @Nullable Object[] encoded = {};

    /** Starts with one row. */
    public FieldValues(ClassLayout layout) {
        this(layout, 0, 0);
    }

    /** Reserves cells for the caller's notes next to the values, where reading them costs no further cache miss. */
    public FieldValues(ClassLayout layout, int notesPerField, int notesPerRow) {
        this.layout = layout;
        cellsPerField = 1 + notesPerField;
        cellsPerRow = cellsPerField * layout.fieldCount() + notesPerRow;
        resize(1);
    }

    public void resize(int count) {
        int[] numbers = Arrays.copyOf(seenNumbers, count * (layout.numberCount + BuiltIn.HELD_INTS));
        System.arraycopy(
                seenNumbers, rows * layout.numberCount, numbers, count * layout.numberCount, rows * BuiltIn.HELD_INTS);
        rows = count;
        seenNumbers = numbers;
        seenObjects = Arrays.copyOf(seenObjects, rows * layout.objectCount);
        packed = Arrays.copyOf(packed, rows * cellsPerRow);
        encoded = Arrays.copyOf(encoded, 2 * rows * layout.objectCount);
    }

    /** {@return a cell of a row: each field has its packed value and then its notes, and the row's own notes follow} */
    public long cell(int row, int number) {
        return packed[row * cellsPerRow + number];
    }

    public void setCell(int row, int number, long value) {
        packed[row * cellsPerRow + number] = value;
    }

    /** Makes a row ready for another actor. */
    public void clear(int row) {
        compared &= ~(1L << row);
        Arrays.fill(packed, row * cellsPerRow, (row + 1) * cellsPerRow, 0);
        Arrays.fill(seenObjects, row * layout.objectCount, (row + 1) * layout.objectCount, null);
        Arrays.fill(encoded, 2 * row * layout.objectCount, 2 * (row + 1) * layout.objectCount, null);
    }

    public boolean hasCompared(int row) {
        return (compared & (1L << row)) != 0;
    }

    public long packed(int row, int field) {
        return packed[row * cellsPerRow + field * cellsPerField];
    }

    public void setPacked(int row, int field, long value) {
        packed[row * cellsPerRow + field * cellsPerField] = value;
    }

    /** {@return the value of a field that is not primitive, or null if it has none yet} */
    public @Nullable EncodedValue encoded(int row, int field) {
        return (EncodedValue) encoded[2 * objectAt(row, field)];
    }

    public void setEncoded(int row, int field, EncodedValue value) {
        encoded[2 * objectAt(row, field)] = value;
    }

    /** {@return the object that a field held when it was last read} */
    public @Nullable Object seenObject(int row, int field) {
        return seenObjects[objectAt(row, field)];
    }

    /** {@return the value of any field as its codec reads it, or null if it has none yet} */
    public @Nullable Bits bitsOf(int row, Field field) {
        if (field.type() instanceof ScalarCodec scalar) {
            return bitsOf(scalar, packed(row, field.index()));
        }
        EncodedValue value = encoded(row, field.index());
        return value == null ? null : value.bits();
    }

    /** {@return whether a field has the same value in this instance's only row as in a row of {@code others}} */
    public boolean agrees(Field field, FieldValues others, int row) {
        return field.type() instanceof ScalarCodec
                ? packed(ONLY, field.index()) == others.packed(row, field.index())
                : Objects.equals(bitsOf(ONLY, field), others.bitsOf(row, field));
    }

    /**
     * {@return whether a field could be written} The value is the last seen one, not yet rounded, so the encoder can report the rounding
     * error.
     */
    public boolean writeUnrounded(Encoder out, int row, Field field) {
        if (!BuiltIn.isHeldByActor(field.index())) {
            return false;
        } else if (field.type() instanceof ScalarCodec scalar) {
            scalar.writePacked(out, scalar.packRaw(out, seenNumber(row, field.index(), scalar)));
            return true;
        }
        // The change detector reports a value that cannot be encoded.
        return Guard.attempt(() -> ((Codec<?>) field.type()).writeObject(out, seenObject(row, field.index()))) == null;
    }

    /** {@return the value before a change, from what a {@link ChangeDetector.Listener} is told} */
    public static Bits bitsOf(Field field, long packed, @Nullable EncodedValue encoded) {
        return field.type() instanceof ScalarCodec scalar
                ? bitsOf(scalar, packed)
                : requireNonNullElse(encoded, Bits.NULL).bits();
    }

    static Bits bitsOf(ScalarCodec codec, long packed) {
        BitWriter out = new BitWriter();
        codec.writePacked(out, packed);
        return out.toBits();
    }

    int firstNumber(int row, boolean builtIns) {
        return builtIns ? rows * layout.numberCount + row * BuiltIn.HELD_INTS : row * layout.numberCount;
    }

    long seenNumber(int row, int field, ScalarCodec codec) {
        int at = firstNumber(row, field < BuiltIn.COUNT) + layout.places[field];
        return codec.isWide()
                ? ((long) seenNumbers[at + 1] << Integer.SIZE) | Integer.toUnsignedLong(seenNumbers[at])
                : seenNumbers[at];
    }

    void setSeenNumber(int row, int field, ScalarCodec codec, long raw) {
        int at = firstNumber(row, field < BuiltIn.COUNT) + layout.places[field];
        seenNumbers[at] = (int) raw;
        if (codec.isWide()) {
            seenNumbers[at + 1] = (int) (raw >>> Integer.SIZE);
        }
    }

    @Nullable
    Object memo(int row, int field) {
        return encoded[2 * objectAt(row, field) + 1];
    }

    void setMemo(int row, int field, @Nullable Object memo) {
        encoded[2 * objectAt(row, field) + 1] = memo;
    }

    int objectAt(int row, int field) {
        return row * layout.objectCount + layout.places[field];
    }

    /** Returns the bits that a row's non-primitive fields would take with one replaced. Unless {@code exactly}, that is an upper bound. */
    long objectBits(int row, int field, EncodedValue replacement, boolean exactly) {
        long bits = 0;
        for (int at = row * layout.objectCount; at < (row + 1) * layout.objectCount; at++) {
            EncodedValue value = at == objectAt(row, field) ? replacement : (EncodedValue) encoded[2 * at];
            if (value != null
                    && at != objectAt(row, BuiltIn.PREDICTION_ACK)
                    && at != objectAt(row, BuiltIn.RESIMULATION)) {
                bits += exactly ? value.bits().length() : value.mostBits();
            }
        }
        return bits;
    }

    /** {@return a sum for the caller to store, so that the loads are not optimized away} This prefetches the only row and one field. */
    public int prefetch(int field) {
        return seenNumbers[0] + seenNumbers[seenNumbers.length - 1] + seenObjects.length + (int) packed(ONLY, field);
    }
}
