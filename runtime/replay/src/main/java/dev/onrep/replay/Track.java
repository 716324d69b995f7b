package dev.onrep.replay;

import static java.util.Objects.requireNonNull;

import dev.onrep.spi.module.CollectionEdit;
import dev.onrep.spi.module.ReplicatedClass;
import dev.onrep.spi.module.Spectator;
import dev.onrep.wire.Bits;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One recorded actor or added component. It keeps its last values, and writes each change to the draft. */
final class Track implements Spectator.Subject {
    final long id;

    /** A placed actor's position among the level's, or -1. */
    final int placement;

    private final SegmentWriter writer;
    private final Schema.Entry type;
    private final @Nullable Track actor;
    private final List<Track> components = new ArrayList<>(0);
    private final Numbers numbers;
    private final boolean[] hasNumber;
    private final @Nullable EncodedValue[] values;

    Track(SegmentWriter writer, long id, Schema.Entry type, @Nullable Track actor, int placement) {
        this.writer = writer;
        this.id = id;
        this.type = type;
        this.actor = actor;
        this.placement = placement;
        numbers = new Numbers(type.fields().size());
        hasNumber = new boolean[type.fields().size()];
        values = new EncodedValue[type.fields().size()];
    }

    int fieldCount() {
        return values.length;
    }

    void writeOpening(Draft to) {
        Output out = to.write(id, Format.OPEN);
        out.writeVar(type.number());
        out.writeVar(actor == null ? 0 : actor.id);
        out.writeVar(placement + 1L);
    }

    void writeState(Draft to) {
        for (int field = 0; field < values.length; field++) {
            if (hasNumber[field]) {
                numbers.start(field, numbers.get(field));
                writeNumber(to, field, numbers.get(field));
            } else if (values[field] != null) {
                writeValue(to, field);
            }
        }
    }

    @Override
    public Spectator.Subject added(long componentId, ReplicatedClass componentType) {
        Track component = writer.open(componentId, componentType, this, -1);
        components.add(component);
        return component;
    }

    @Override
    public void number(int index, long packed) {
        int field = type.fieldNumbers()[index];
        if (!hasNumber[field]) {
            hasNumber[field] = true;
            writeNumber(writer.draft(), field, packed);
            numbers.start(field, packed);
        } else if (packed != numbers.get(field)) {
            writeNumber(writer.draft(), field, packed - numbers.guess(field));
            numbers.advance(field, packed);
        }
    }

    private void writeNumber(@Nullable Draft to, int field, long difference) {
        if (to != null) {
            to.write(id, Format.SET + field);
            to.addNumber(difference);
        }
    }

    @Override
    public void value(int index, EncodedValue value) {
        int field = type.fieldNumbers()[index];
        boolean isSame = value.equals(values[field]);
        values[field] = value;
        Draft draft = writer.draft();
        if (draft != null && !isSame) {
            writeValue(draft, field);
        }
    }

    private void writeValue(Draft to, int field) {
        Bits bits = requireNonNull(values[field]).bits();
        to.write(id, Format.SET + field);
        to.addValue(new Segment.Whole(typeOf(field), bits), bits.length());
    }

    @Override
    public void edited(int index, List<CollectionEdit> edits, EncodedValue value) {
        int field = type.fieldNumbers()[index];
        values[field] = value;
        Draft draft = writer.draft();
        if (draft != null) {
            long bits = 0;
            for (CollectionEdit edit : edits) {
                for (CollectionEdit each = edit; each != null; each = each.inner()) {
                    bits += 4L * Long.SIZE + each.key().length() + each.value().length();
                }
            }
            draft.write(id, Format.EDIT).writeVar(field);
            draft.addValue(new Segment.Edits(typeOf(field), edits), bits);
        }
    }

    private WireType typeOf(int field) {
        return type.fields().get(field).types().get(0);
    }

    @Override
    public void multicast(int method, Bits arguments) {
        Draft draft = writer.draft();
        if (draft != null) {
            int number = type.multicastNumbers()[method];
            draft.write(id, Format.MULTICAST).writeVar(number);
            draft.addValue(new Segment.Arguments(type.multicasts().get(number).types(), arguments), arguments.length());
        }
    }

    @Override
    public void removed(boolean destroyed) {
        Draft draft = writer.draft();
        if (draft != null) {
            draft.write(id, destroyed ? Format.DESTROY : Format.CLOSE);
        }
        if (actor != null) {
            actor.components.remove(this);
        }
        components.forEach(writer::forget);
        writer.forget(this);
    }
}
