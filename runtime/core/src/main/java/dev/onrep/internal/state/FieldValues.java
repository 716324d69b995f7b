package dev.onrep.internal.state;

import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.ScalarCodec;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One value for each field of an actor: primitives packed into longs, all else as encoded bits with actors as ids. */
public final class FieldValues {
    /** The primitives as last seen, side by side so that an idle actor costs few cache lines; then the same, packed. */
    final long[] numbers;

    /** Each immutable object as last seen; then each object's bits. */
    final @Nullable Object[] objects;

    final ClassLayout layout;
    boolean captured;
    long objectBits;

    private final int count;

    public FieldValues(ClassLayout layout) {
        this.layout = layout;
        count = layout.fieldCount();
        numbers = new long[2 * count];
        objects = new Object[2 * count];
    }

    public int fieldCount() {
        return count;
    }

    public long packed(int field) {
        return numbers[count + field];
    }

    public void setPacked(int field, long packed) {
        numbers[count + field] = packed;
    }

    /** {@return the value of a field that is not primitive, or null if it has none yet} */
    public @Nullable Bits encoded(int field) {
        return (Bits) objects[count + field];
    }

    public void setEncoded(int field, Bits bits) {
        objects[count + field] = bits;
    }

    /** {@return the value of any field as its codec reads it, or null if it has none yet} */
    public @Nullable Bits bitsOf(Field field) {
        return field.type() instanceof ScalarCodec scalar
                ? bitsOf(scalar, packed(field.index()))
                : encoded(field.index());
    }

    /** {@return what a {@link ChangeDetector.Listener} was given as a field's previous value, as its codec reads it} */
    public static Bits previous(Field field, long packed, @Nullable Bits encoded) {
        return field.type() instanceof ScalarCodec scalar
                ? bitsOf(scalar, packed)
                : Objects.requireNonNullElse(encoded, Bits.NULL);
    }

    public boolean agree(FieldValues other, int field) {
        return packed(field) == other.packed(field) && Objects.equals(encoded(field), other.encoded(field));
    }

    private static Bits bitsOf(ScalarCodec codec, long packed) {
        BitWriter out = new BitWriter();
        codec.writePacked(out, packed);
        return out.toBits();
    }
}
