package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.ScalarCodec;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** An actor's fields as of its last comparison, each stamped with the tick of its last change. Updates are cut from it. */
final class Shadow implements ChangeDetector.Listener {
    final FieldValues values;

    private final ClassLayout layout;
    private final Faults faults;
    private final long[] stamps;
    private @Nullable BitSet switchedOff;
    private @Nullable EntryStamps @Nullable [] collections;
    private long tick;
    private boolean news;

    Shadow(ClassLayout layout, Faults faults) {
        this.layout = layout;
        this.faults = faults;
        values = new FieldValues(layout);
        stamps = new long[layout.fieldCount()];
    }

    /** What changes from here on is stamped with this tick. */
    void begin(long tick) {
        this.tick = tick;
    }

    /** Returns whether anything that some client might see has changed since the last call. */
    boolean takeNews() {
        boolean any = news;
        news = false;
        return any;
    }

    @Override
    public void changed(Field field, long previousPacked, @Nullable Bits previousEncoded) {
        int index = field.index();
        if (index == BuiltIn.REPLICATES_MOVEMENT) {
            Arrays.fill(stamps, BuiltIn.TRANSFORM, BuiltIn.TELEPORTS + 1, tick);
        }
        if (field.type() instanceof CollectionCodec<?> codec) {
            entriesOf(index, codec).changed(previousEncoded, requireNonNull(values.encoded(index)), tick);
        }
        if (isOn(index) || stamps[index] == Ticks.NEVER) {
            stamps[index] = tick;
            news |= movesOrIsNotTransform(index);
        }
    }

    @Override
    public void clamped(Field field, String cause) {
        faults.report(field.label(), Faults.Kind.OUT_OF_BOUNDS, "Clients get a clamped value, because " + cause + ".");
    }

    @Override
    public void failed(Field field, Throwable cause) {
        faults.reportError(field.label(), Faults.Kind.NOT_ENCODABLE, "does not replicate", cause);
    }

    /** The owner or role has changed, so some client may now see fields that changed long ago. */
    void audienceChanged() {
        reveal(BuiltIn.AUDIENCE);
        for (int i = 0; i < stamps.length; i++) {
            if (layout.field(i).dependsOnAudience()) {
                reveal(i);
            }
        }
    }

    void switchField(int field, boolean on) {
        if (on != isOn(field)) {
            if (switchedOff == null) {
                switchedOff = new BitSet();
            }
            switchedOff.set(field, !on);
            reveal(field);
        }
    }

    private void reveal(int field) {
        stamps[field] = tick;
        news = true;
        if (layout.field(field).type() instanceof CollectionCodec<?> codec) {
            entriesOf(field, codec).forget(tick);
        }
    }

    private EntryStamps entriesOf(int field, CollectionCodec<?> codec) {
        if (collections == null) {
            collections = new EntryStamps[stamps.length];
        }
        EntryStamps entries = collections[field];
        if (entries == null) {
            entries = new EntryStamps(codec, tick);
            collections[field] = entries;
        }
        return entries;
    }

    boolean isOn(int field) {
        return switchedOff == null || !switchedOff.get(field);
    }

    /** Marks the fields of an update, and returns the first 64 marks as a number. */
    long select(long baseline, Audience audience, BitSet fields) {
        boolean initial = baseline == Ticks.NEVER;
        long marks = 0;
        fields.clear();
        for (int i = 0; i < stamps.length; i++) {
            if (stamps[i] > baseline) {
                Field field = layout.field(i);
                if (field.isVisible(audience, initial) && (initial || movesOrIsNotTransform(i)) && hasValue(field)) {
                    fields.set(i);
                    marks |= 1L << i;
                }
            }
        }
        return marks;
    }

    void write(BitWriter out, BitSet fields, long baseline, Audience audience) {
        for (int i = fields.nextSetBit(0); i >= 0; i = fields.nextSetBit(i + 1)) {
            Field field = layout.field(i);
            if (field.isCustom()) {
                out.writeBoolean(isOn(i));
            }
            if (!isOn(i)) {
                continue;
            }
            if (field.type() instanceof ScalarCodec scalar) {
                scalar.writePacked(out, i == BuiltIn.AUDIENCE ? audience.code() : values.packed(i));
            } else if (field.type() instanceof CollectionCodec<?> codec) {
                entriesOf(i, codec).write(out, requireNonNull(values.encoded(i)), baseline);
            } else {
                out.append(requireNonNull(values.encoded(i)));
            }
        }
    }

    private boolean hasValue(Field field) {
        return field.type() instanceof ScalarCodec || values.encoded(field.index()) != null;
    }

    private boolean movesOrIsNotTransform(int field) {
        return !BuiltIn.isTransform(field) || values.packed(BuiltIn.REPLICATES_MOVEMENT) != 0;
    }
}
