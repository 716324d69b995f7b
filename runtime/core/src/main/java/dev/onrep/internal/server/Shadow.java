package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldMask;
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
    private static final int TRANSFORM_BITS = (2 << BuiltIn.MOTION) - (1 << BuiltIn.TRANSFORM);

    final FieldValues values;

    private final ClassLayout layout;
    private final Faults faults;
    private final long[] stamps;
    private @Nullable BitSet switchedOff;
    private @Nullable EntryStamps @Nullable [] collections;
    private long tick;
    private long builtInsTick;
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

    boolean hasNews() {
        return news;
    }

    boolean movedIn(long when) {
        boolean moved = false;
        for (int i = BuiltIn.TRANSFORM; i <= BuiltIn.TELEPORTS; i++) {
            moved |= stamps[i] == when;
        }
        return moved;
    }

    void setMotion(long code) {
        if (code != values.packed(BuiltIn.MOTION)) {
            values.setPacked(BuiltIn.MOTION, code);
            changed(layout.field(BuiltIn.MOTION), 0, null);
        }
    }

    void setAnswer(Bits answer) {
        if (!answer.equals(values.encoded(BuiltIn.ANSWER))) {
            values.setEncoded(BuiltIn.ANSWER, answer);
            changed(layout.field(BuiltIn.ANSWER), 0, null);
        }
    }

    @Override
    public void changed(Field field, long previousPacked, @Nullable Bits previousEncoded) {
        int index = field.index();
        if (index < BuiltIn.COUNT) {
            builtInsTick = tick;
        }
        if (index == BuiltIn.REPLICATES_MOVEMENT) {
            Arrays.fill(stamps, BuiltIn.TRANSFORM, BuiltIn.MOTION + 1, tick);
        }
        if (layout.plainScalar(index) == null && field.type() instanceof CollectionCodec<?> codec) {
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
        builtInsTick = tick;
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
        if (!hasValue(layout.field(field))) {
            return;
        }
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

    boolean isVisible(int field, Audience audience) {
        return layout.field(field).isVisible(audience, false) && isOn(field) && movesOrIsNotTransform(field);
    }

    boolean isOn(int field) {
        return switchedOff == null || !switchedOff.get(field);
    }

    /** Fills in the groups of an update's {@link FieldMask}, and returns whether it holds any field. */
    boolean select(long baseline, Audience audience, int[] groups) {
        boolean initial = baseline == Ticks.NEVER;
        int[] visible = layout.visibleGroups(audience, initial);
        int any = 0;
        for (int group = 0; group < visible.length; group++) {
            int changed = 0;
            if (group > 0 || builtInsTick > baseline) {
                for (int i = Math.min(FieldMask.start(group + 1), stamps.length) - 1;
                        i >= FieldMask.start(group);
                        i--) {
                    changed = (changed << 1) | (int) ((baseline - stamps[i]) >>> 63);
                }
                changed &= group > 0 || initial || movesOrIsNotTransform(BuiltIn.TRANSFORM) ? -1 : ~TRANSFORM_BITS;
            }
            groups[group] = changed & visible[group];
            any |= groups[group];
        }
        return any != 0;
    }

    /** The fields that an update from a baseline holds. It allocates, so sending uses {@link #select}. */
    BitSet selected(long baseline, Audience audience) {
        int[] groups = new int[FieldMask.groupCount(stamps.length)];
        select(baseline, audience, groups);
        BitSet fields = new BitSet();
        for (int group = 0; group < groups.length; group++) {
            for (int left = groups[group]; left != 0; left &= left - 1) {
                fields.set(FieldMask.start(group) + Integer.numberOfTrailingZeros(left));
            }
        }
        return fields;
    }

    /** The latest change before this tick. From that baseline on, an update holds just this tick's changes. */
    long previousChange() {
        long latest = builtInsTick < tick ? builtInsTick : Ticks.NEVER;
        for (int i = builtInsTick < tick ? BuiltIn.COUNT : 0; i < stamps.length; i++) {
            latest = Math.max(latest, stamps[i] < tick ? stamps[i] : Ticks.NEVER);
        }
        return latest;
    }

    /** Whether some field's bits depend on the baseline. */
    boolean hasCollections() {
        return collections != null;
    }

    /** Writes the values of one group of a mask. */
    void write(BitWriter out, int group, int fields, long baseline, Audience audience) {
        for (int left = fields; left != 0; left &= left - 1) {
            write(out, FieldMask.start(group) + Integer.numberOfTrailingZeros(left), baseline, audience);
        }
    }

    void write(BitWriter out, int field, long baseline, Audience audience) {
        ScalarCodec scalar = layout.plainScalar(field);
        if (scalar != null) {
            scalar.writePacked(out, field == BuiltIn.AUDIENCE ? audience.code() : values.packed(field));
        } else {
            write(out, layout.field(field), baseline);
        }
    }

    private void write(BitWriter out, Field field, long baseline) {
        int i = field.index();
        if (field.isCustom()) {
            out.writeBoolean(isOn(i));
        }
        if (!isOn(i)) {
            return;
        } else if (field.type() instanceof ScalarCodec scalar) {
            scalar.writePacked(out, values.packed(i));
        } else if (field.type() instanceof CollectionCodec<?> codec) {
            entriesOf(i, codec).write(out, requireNonNull(values.encoded(i)), baseline);
        } else {
            out.append(requireNonNull(values.encoded(i)));
        }
    }

    private boolean hasValue(Field field) {
        return field.type() instanceof ScalarCodec || values.encoded(field.index()) != null;
    }

    private boolean movesOrIsNotTransform(int field) {
        return !BuiltIn.isTransform(field) || values.packed(BuiltIn.REPLICATES_MOVEMENT) != 0;
    }
}
