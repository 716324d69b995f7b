package dev.onrep.internal.server.change;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.collection.EditedValue;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.ScalarCodec;
import org.jspecify.annotations.Nullable;

/** Stamps what a comparison finds in one row at a time. */
final class Stamper implements ChangeDetector.Listener {

    /** Whether anything has changed that some client might see. */
    boolean hasVisibleChange;

    /** Whether the transform or a smoothed field has changed. */
    boolean hasMoved;

    private final Round round;
    private final Faults faults;

    @SuppressWarnings("NullAway.Init") // Nothing is stamped before at().
    private Page page;

    private int row;

    Stamper(Round round, Faults faults) {
        this.round = round;
        this.faults = faults;
    }

    Stamper at(Page next, int nextRow) {
        // Storing a reference costs more than comparing one.
        if (page != next) {
            page = next;
        }
        row = nextRow;
        hasVisibleChange = false;
        hasMoved = false;
        return this;
    }

    @Override
    public void changed(Field field, long previousPacked, @Nullable EncodedValue previous) {
        int index = field.index();
        if (page.layout.scalar(index) == null && index >= BuiltIn.COUNT) {
            EncodedValue value = page.values.encoded(row, index);
            countChangedBits(value == null ? 0 : value.mostBits());
        }
        if (page.layout.scalar(index) == null && field.type().hasEdits()) {
            page.actors[row].history(index).restart(round.number());
        }
        // No client has a value from the time when no client held the actor, so the size of this step does not matter.

        stamp(field, Page.has(page.held, row) ? page.values.packed(row, index) - previousPacked : 0);
        if (index == BuiltIn.REPLICATES_MOVEMENT) {
            for (int i = BuiltIn.TRANSFORM; BuiltIn.isTransform(i); i++) {
                stamp(page.layout.field(i), Page.has(page.held, row) ? Stamps.UNBOUNDED_STEP : 0);
            }
        }
    }

    @Override
    public void edited(Field field, EncodedValue previous, EncodedValue edited) {
        page.actors[row].history(field.index()).add(round.number(), previous, edited);
        countChangedBits(edited instanceof EditedValue edits ? edits.editBits() : edited.mostBits());
        stamp(field, 0);
    }

    /** The row keeps a destroyed component's last state, whatever the game still writes to that object. */
    @Override
    public boolean skips(Field field) {
        long endedIn = page.componentEndedIn(row, field.index());
        return endedIn != Round.NEVER && endedIn < round.number();
    }

    @Override
    public void clamped(Field field, String cause) {
        faults.report(
                field.label(), NetFault.Kind.OUT_OF_BOUNDS, "Clients get a clamped value, because " + cause + ".");
    }

    @Override
    public void failed(Field field, Throwable cause) {
        faults.reportError(field.label(), NetFault.Kind.NOT_ENCODABLE, "does not replicate", cause);
    }

    /** Sets a built-in field that the server computes and the actor does not hold, such as the motion. */
    void set(int field, long packed) {
        long previous = page.values.packed(row, field);
        if (packed != previous) {
            page.values.setPacked(row, field, packed);
            changed(page.layout.field(field), previous, null);
        }
    }

    void set(int field, BitWriter value) {
        EncodedValue previous = page.values.encoded(row, field);
        if (previous == null || !value.matches(previous.bits())) {
            page.values.setEncoded(row, field, value.toBits());
            changed(page.layout.field(field), 0, previous);
        }
    }

    /**
     * Stamps a {@code CUSTOM} field that has been switched. Clients may hold any value in it, and must not get the edits from while it was
     * off.
     */
    void switched(Field field) {
        int index = field.index();
        if (field.type() instanceof ScalarCodec || page.values.encoded(row, index) != null) {
            if (field.type().hasEdits()) {
                page.actors[row].history(index).restart(round.number());
            }
            write(index, Stamps.UNBOUNDED_STEP);
        }
    }

    /** Notes the size of a change that others than the owner may get, so that it can count against the call that caused it. */
    private void countChangedBits(long bits) {
        TrackedActor actor = page.actors[row].root;
        if (actor.isHeldByOthers()) {
            actor.changedBits = bits + (actor.changedBitsRound == round.number() ? actor.changedBits : 0);
            actor.changedBitsRound = round.number();
            round.changedBits += bits;
        }
    }

    private void stamp(Field field, long step) {
        if (page.isOn(row, field) || page.stamp(row, field.index()) == 0) {
            write(field.index(), step);
        }
    }

    private void write(int field, long step) {
        long before = page.stamp(row, field);
        page.steps.add(
                row,
                field,
                before == 0 ? RecentSteps.ROUNDS : round.number() - Stamps.round(before),
                step,
                Page.has(page.held, row));
        page.setStamp(row, field, Stamps.next(before, round.number(), step));

        hasMoved |= page.layout.isMovement(field);
        hasVisibleChange |= !BuiltIn.isTransform(field) || page.replicatesMovement(row);
    }
}
