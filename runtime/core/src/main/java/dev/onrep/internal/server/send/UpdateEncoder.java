package dev.onrep.internal.server.send;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.protocol.LowBits;
import dev.onrep.internal.protocol.UpdateHeader;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.Page;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.visibility.FieldFilter;
import dev.onrep.internal.state.Span;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Encodes an update from a row: {@link #select} the fields that a filter lets pass, write the header, write the values. */
final class UpdateEncoder {
    private final ActorTable actors;
    private final Round round;
    private final Translator translator;
    private final UpdateHeader header = new UpdateHeader();
    private final @Nullable List<Span> spans;

    /** What is sent of each field in the header, by its index. */
    private FieldFilter.Send[] sends = {};

    /** Encodes the added components' parts of an update. It is made when first needed. */
    private @Nullable UpdateEncoder inner;

    private List<TrackedActor> components = List.of();
    private FieldFilter filter = FieldFilter.plain(Audience.OTHER);
    private int slot;
    private long baseline;
    private boolean componentsChanged;
    private boolean namesParent;
    private boolean hasEdits;

    UpdateEncoder(ActorTable actors, Round round, Translator translator, boolean profiling) {
        this.translator = translator;
        this.actors = actors;
        this.round = round;
        spans = profiling ? new ArrayList<>() : null;
    }

    /** Returns whether there is anything to send to a client with a baseline and a filter. */
    boolean select(int actorSlot, long since, FieldFilter allowed) {
        slot = actorSlot;
        baseline = since;
        filter = allowed;
        hasEdits = false;
        namesParent = false;
        Page page = actors.pageOf(slot);
        int row = Page.rowOf(slot);
        header.clear(page.layout);
        sends = sends.length < page.fieldCount ? new FieldFilter.Send[page.fieldCount] : sends;
        boolean onlyRecent = baseline != Round.NEVER
                && baseline >= round.number() - Page.RECENT_ROUNDS
                && filter.sendsOnlyStampedFields();
        long fields = onlyRecent ? page.changedSince(row, baseline) : -1L >>> Math.max(0, Long.SIZE - page.fieldCount);
        // Of the built-in fields, a component uses only the prediction ack.
        fields &= page.isForComponents ? -1L << BuiltIn.PREDICTION_ACK : -1;
        for (long left = fields & Long.MAX_VALUE; left != 0; left &= left - 1) {
            consider(page, Long.numberOfTrailingZeros(left));
        }
        for (int field = Long.SIZE - 1; fields < 0 && field < page.fieldCount; field++) {
            consider(page, field);
        }
        components = page.hasComponentHistory(row) ? componentsOf(page.actor(row)) : List.of();
        componentsChanged = page.hasComponentHistory(row) && page.actor(row).componentsChangedIn() > baseline;
        return header.count() > 0
                || componentsChanged
                || (!components.isEmpty() && components.stream().anyMatch(this::selectComponent));
    }

    /** Returns the actor's added components, if some have come or gone since the baseline. Only the stream can carry that. */
    @Nullable
    List<StreamState.Component> newComponents() {
        return componentsChanged
                ? components.stream()
                        .map(each -> new StreamState.Component(each.id, each.layout, each.isLeaving()))
                        .collect(toFixedList())
                : null;
    }

    /** Whether a packet could overtake something that the update needs: a component, or the spawn of a parent. */
    boolean needsStream() {
        return namesParent || componentsChanged;
    }

    /**
     * Returns whether the values that were just written have a collection's edits. A client must get no edits from before its own baseline.
     */
    boolean hasEdits() {
        return hasEdits;
    }

    boolean isProfiling() {
        return spans != null;
    }

    /** Returns, in a world that is profiling, the fields that were just written. */
    @Nullable
    List<Span> spans() {
        return spans == null ? null : List.copyOf(spans);
    }

    void writeMask(BitWriter out) {
        header.writeMask(out, actors.pageOf(slot).layout.at(translator.protocol));
    }

    /**
     * Returns whether the values took no more than {@code mostBits}. If not, they are incomplete. Unless {@code withColumns}, the actor's
     * own numbers that a packet has in columns are left out.
     */
    boolean writeValues(BitWriter out, int mostBits, boolean withColumns) {
        int start = out.length();
        if (spans != null) {
            spans.clear();
        }
        boolean fits = writeFields(out, start, mostBits, spans, withColumns);
        for (int i = 0; fits && i < components.size(); i++) {
            boolean changed = selectComponent(components.get(i));
            out.writeBoolean(changed);
            if (changed && inner != null) {
                inner.writeMask(out);
                fits = inner.writeFields(out, start, mostBits, spans, true);
                hasEdits |= inner.hasEdits;
            }
        }
        return fits && out.length() - start <= mostBits;
    }

    private List<TrackedActor> componentsOf(TrackedActor actor) {
        return translator.lacksAnything()
                ? actor.components().stream()
                        .filter(each -> each.layout.since() <= translator.protocol)
                        .collect(toFixedList())
                : actor.components();
    }

    private void consider(Page page, int field) {
        if (!page.layout.at(translator.protocol).hasField(field)) {
            return;
        }
        FieldFilter.Send send = filter.decide(page, slot, page.layout.field(field), baseline);
        if (send != FieldFilter.Send.NOTHING) {
            sends[field] = send;
            header.add(field);
            namesParent |= field == BuiltIn.PARENT
                    && send != FieldFilter.Send.IN_WORLD
                    && page.packed(Page.rowOf(slot), field) != 0;
        }
    }

    private boolean selectComponent(TrackedActor member) {
        inner = inner == null ? new UpdateEncoder(actors, round, translator, false) : inner;
        return inner.select(member.slot, member.addedIn() > baseline ? Round.NEVER : baseline, filter);
    }

    private boolean writeFields(
            BitWriter out, int start, int mostBits, @Nullable List<Span> profile, boolean withColumns) {
        Page page = actors.pageOf(slot);
        for (int i = 0; i < header.count(); i++) {
            if (!withColumns && LowBits.isColumn(page.layout, header.field(i))) {
                continue;
            }
            int from = out.length();
            if (!writeField(out, page, i, mostBits)) {
                return false;
            }
            if (profile != null) {
                profile.add(new Span(page.layout, header.field(i), from - start, out.length() - start));
            }
        }
        return true;
    }

    private boolean writeField(BitWriter out, Page page, int position, int mostBits) {
        int row = Page.rowOf(slot);
        Field field = page.layout.field(header.field(position));
        FieldFilter.Send send = sends[field.index()];
        if (field.isSwitchable()) {
            out.writeBoolean(send != FieldFilter.Send.SWITCHED_OFF);
        }
        if (send == FieldFilter.Send.SWITCHED_OFF) {
            return true;
        }
        ScalarCodec scalar = page.layout.scalar(field.index());
        if (scalar != null) {
            scalar.writePacked(out, numberOf(field.index()));
            return true;
        }
        EncodedValue value = page.encoded(row, field.index());
        if (field.type().hasEdits()
                && page.actor(row)
                        .writeEdits(
                                out,
                                field,
                                send == FieldFilter.Send.WHOLE ? Round.NEVER : baseline,
                                value,
                                translator.downgrader())) {
            hasEdits = true;
            return true;
        }
        boolean fits = value.bits().length() <= mostBits;
        out.append(fits ? translator.value(page.layout, field, value.bits()) : Bits.EMPTY);
        return fits;
    }

    /** Returns the fields that were selected. */
    UpdateHeader fields() {
        return header;
    }

    /** Returns whether a selected field may be sent as a change of what the client has had since the baseline. */
    boolean sendsChanges(int field) {
        return sends[field] == FieldFilter.Send.CHANGES
                && field != BuiltIn.AUDIENCE
                && !isRenumbered(actors.pageOf(slot), field);
    }

    /** An older protocol has the bits of fewer components in the mask of destroyed ones. */
    private boolean isRenumbered(Page page, int field) {
        return field == page.layout.destroyedField() && page.layout.newest() > translator.protocol;
    }

    /** Returns a selected primitive's packed value. Three kinds are not the row's, because they depend on the client. */
    long numberOf(int field) {
        Page page = actors.pageOf(slot);
        if (sends[field] == FieldFilter.Send.IN_WORLD) {
            return page.actor(Page.rowOf(slot)).worldPlace().packed(field);
        } else if (isRenumbered(page, field)) {
            return page.layout.at(translator.protocol).sentMask(page.packed(Page.rowOf(slot), field));
        }
        return field == BuiltIn.AUDIENCE ? filter.audience().code() : page.packed(Page.rowOf(slot), field);
    }
}
