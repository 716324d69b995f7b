package dev.onrep.internal.state;

import dev.onrep.internal.link.Limits;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.Bits;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.References;
import dev.onrep.wire.WholeCodec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Brings {@link FieldValues} up to date with an actor's live fields, and says which differed. One serves a whole world. */
public final class ChangeDetector implements Capture {
    /** Hears what one comparison finds. */
    public interface Listener {
        /** The field has a new value. The one before is in the argument that fits its type. */
        void changed(Field field, long previousPacked, @Nullable Bits previousEncoded);

        /** The live value was clamped. */
        default void clamped(Field field, String cause) {}

        /** The live value cannot be encoded, so the field keeps the one before. */
        default void failed(Field field, Throwable cause) {}
    }

    /** A value with sets or maps in it, as they last iterated, which spares sorting them while nothing changes. */
    private record Unsorted(Bits bits) {}

    private static final Object NOT_IMMUTABLE = new Object();

    private final Encoder out;
    private final int maxBytes;
    private FieldValues values = new FieldValues(new ClassLayout(Object.class, List.of()));
    private long[] numbers = values.numbers;
    private Listener listener = (field, packed, encoded) -> {};
    private boolean first;
    private int base;

    public ChangeDetector(References references, Limits limits) {
        maxBytes = limits.stateBytes();
        out = new Encoder(references, limits.nesting(), maxBytes);
    }

    /** Compares all fields. The built-in ones change only through setters, so a caller may know that it can skip them. */
    public void compare(NetObject actor, FieldValues known, boolean withBuiltIns, Listener changes) {
        begin(known, changes);
        List<ReplicationTable<NetObject>> tables = known.layout.tables();
        int from = withBuiltIns || first ? 0 : 1;
        base = from * BuiltIn.COUNT;
        for (int i = from; i < tables.size(); i++) {
            ReplicationTable<NetObject> table = tables.get(i);
            table.capture(actor, this);
            base += table.properties().size();
        }
    }

    /** Compares only the built-in fields, of values that have been compared in full before. */
    public void compareBuiltIns(NetObject actor, FieldValues known, Listener changes) {
        begin(known, changes);
        base = 0;
        known.layout.tables().get(0).capture(actor, this);
    }

    private void begin(FieldValues known, Listener changes) {
        values = known;
        numbers = known.numbers;
        listener = changes;
        first = !known.captured;
        known.captured = true;
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {
        long seen = value ? 1 : 0;
        if (numbers[base + property] != seen || first) {
            out.reset();
            store(base + property, seen, seen);
        }
    }

    @Override
    public void put(int property, WholeCodec codec, long value) {
        if (numbers[base + property] != value || first) {
            out.reset();
            store(base + property, value, codec.pack(out, value));
        }
    }

    @Override
    public void put(int property, RealCodec codec, double value) {
        long seen = Double.doubleToRawLongBits(value);
        if (numbers[base + property] != seen || first) {
            out.reset();
            store(base + property, seen, codec.pack(out, value));
        }
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        if (values.objects[base + property] != value || first) {
            encode(values.layout.field(base + property), codec, value);
        }
    }

    private void store(int index, long seen, long packed) {
        numbers[index] = seen;
        Field field = values.layout.field(index);
        reportClamping(field);
        long previous = values.packed(index);
        if (packed != previous || first) {
            values.setPacked(index, packed);
            listener.changed(field, previous, null);
        }
    }

    private <T> void encode(Field field, Codec<T> codec, @Nullable T value) {
        int index = field.index();
        Bits previous = values.encoded(index);
        Object seen = values.objects[index];
        values.objects[index] = NOT_IMMUTABLE;
        Unsorted unsorted = null;
        try {
            out.reset();
            out.allowUnsorted();
            codec.write(out, value);
            if (out.isUnsorted()) {
                if (seen instanceof Unsorted before && out.matches(before.bits())) {
                    values.objects[index] = seen;
                    return;
                }
                unsorted = new Unsorted(out.toBits());
                out.reset();
                codec.write(out, value);
            }
        } catch (RuntimeException | AssertionError | LinkageError | StackOverflowError e) {
            listener.failed(field, e);
            return;
        }
        if (previous == null || !out.matches(previous)) {
            long total = values.objectBits + out.length() - (previous == null ? 0 : previous.length());
            if (total > 8L * maxBytes) {
                listener.failed(
                        field,
                        new IllegalArgumentException("with it the actor's state takes " + (total + 7) / 8
                                + " bytes, over the limit of " + maxBytes));
                return;
            }
            values.objectBits = total;
            values.setEncoded(index, out.toBits());
            reportClamping(field);
            listener.changed(field, 0, previous);
        }
        if (value == null || codec.isImmutable()) {
            values.objects[index] = value;
        } else if (unsorted != null) {
            values.objects[index] = unsorted;
        }
    }

    private void reportClamping(Field field) {
        String cause = out.fault();
        if (cause != null) {
            listener.clamped(field, cause);
        }
    }
}
