package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IntList;
import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.UpdateHeader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.ScalarCodec;
import org.jspecify.annotations.Nullable;

/** Cuts an update from a row: {@link #select} the fields that changed since a baseline, write the header, write the values. */
public final class UpdateEncoder {

    private final ActorTable actors;
    private final UpdateHeader header = new UpdateHeader();
    private final @Nullable IntList spans;
    private int slot;
    private long baseline;
    private int audienceCode;
    private boolean hasEdits;

    public UpdateEncoder(ActorTable actors, boolean profiling) {
        this.actors = actors;
        spans = profiling ? new IntList() : null;
    }

    /** {@return whether the values tell a collection's past, which a client must not hear from before its baseline} */
    public boolean hasEdits() {
        return hasEdits;
    }

    public boolean isProfiling() {
        return spans != null;
    }

    /** {@return a small number for an actor's class} */
    public int classNumber(int slot) {
        return actors.pageOf(slot).classNumber;
    }

    /** {@return the number of the client that owns an actor, or 0} */
    public int owner(int slot) {
        return (int) actors.pageOf(slot).note(Page.rowOf(slot), Page.OWNER);
    }

    /** {@return whether the audience may see any field that has changed since a baseline} */
    public boolean select(int slot, long baseline, Audience audience, boolean withLowBits) {
        this.slot = slot;
        this.baseline = baseline;
        audienceCode = audience.code();
        hasEdits = false;
        Page page = actors.pageOf(slot);
        int row = Page.rowOf(slot);
        header.clear(page.layout);
        long round = actors.stamper.round;
        long fields = baseline >= round - Page.RECENT_ROUNDS
                ? page.changedSince(row, baseline, round)
                : -1L >>> Math.max(0, Long.SIZE - page.fieldCount);
        for (long left = fields & Long.MAX_VALUE; left != 0; left &= left - 1) {
            consider(page, row, Long.numberOfTrailingZeros(left), audience, withLowBits);
        }
        for (int field = Long.SIZE - 1; fields < 0 && field < page.fieldCount; field++) {
            consider(page, row, field, audience, withLowBits);
        }
        return header.count() > 0;
    }

    private void consider(Page page, int row, int field, Audience audience, boolean withLowBits) {
        long stamp = page.stamp(row, field);
        boolean initial = baseline == ActorTable.NEVER;
        if (Stamps.round(stamp) > baseline
                && page.layout.isVisible(field, audience, initial)
                && (initial || !BuiltIn.isTransform(field) || page.followsTransform(row))) {
            header.add(field, withLowBits ? Stamps.lowBitsSince(stamp, baseline) : 0);
        }
    }

    public void writeMask(BitWriter out) {
        header.writeMask(out, actors.pageOf(slot).layout);
    }

    /** Only for a selection with low bits. */
    public void writeWidth(BitWriter out) {
        header.writeWidth(out, actors.pageOf(slot).layout);
    }

    /** {@return whether the values took no more than {@code mostBits}} If not, they are incomplete. */
    public boolean writeValues(BitWriter out, int mostBits) {
        Page page = actors.pageOf(slot);
        int row = Page.rowOf(slot);
        int start = out.length();
        if (spans != null) {
            spans.clear();
        }
        for (int i = 0; i < header.count(); i++) {
            int field = header.field(i);
            long packed = field == BuiltIn.AUDIENCE ? audienceCode : page.values.packed(row, field);
            ScalarCodec scalar = page.layout.width(field) > 0 ? page.layout.scalar(field) : null;
            if (header.lowBits(i) > 0) {
                out.writeBits(packed, header.lowBits(i));
            } else if (scalar != null) {
                scalar.writePacked(out, packed);
            } else if (!write(out, page, row, page.layout.field(field), mostBits)) {
                return false;
            }
            if (spans != null) {
                spans.add(field);
                spans.add(out.length() - start);
            }
        }
        return out.length() - start <= mostBits;
    }

    /** {@return in a world that is profiling, each field that was just written and the end of its bits} */
    public int @Nullable [] spans() {
        return spans == null ? null : spans.toArray();
    }

    private boolean write(BitWriter out, Page page, int row, Field field, int mostBits) {
        boolean on = page.isOn(row, field);
        if (field.isCustom()) {
            out.writeBoolean(on);
        }
        if (!on) {
            return true;
        } else if (field.type() instanceof ScalarCodec scalar) {
            scalar.writePacked(out, page.values.packed(row, field.index()));
            return true;
        }
        EncodedValue value = requireNonNull(page.values.encoded(row, field.index()));
        if (field.type() instanceof CollectionCodec<?> codec) {
            EditHistory history = page.actors[row].history(field.index());
            out.writeVar(history.version());
            int start = out.length();
            out.writeBoolean(true);
            if (history.write(out, codec, baseline) && out.length() - start <= value.mostBits()) {
                hasEdits = true;
                return true;
            }
            out.truncate(start);
            out.writeBoolean(false);
        }
        boolean fits = value.bits().length() <= mostBits;
        out.append(fits ? value.bits() : Bits.EMPTY);
        return fits;
    }
}
