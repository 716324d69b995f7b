package dev.onrep.internal.prediction;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Bits;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import dev.onrep.wire.WholeCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes {@link Snapshot}s of live objects, compares them and restores them. One instance serves a whole level. */
final class Snapshots implements Capture, References {
    private final WorldContext context;
    private final Assigner assigner;
    private final Encoder out;
    private final Decoder numberIn;
    private final List<Long> remainders = new ArrayList<>();
    private Map<Long, NetCore> spawns = Map.of();

    // The snapshot that is being taken. Each array is that of the one before, until a value differs.
    private long[] numbers = {};
    private Snapshot.@Nullable Value[] values = {};
    private boolean ownsNumbers;
    private boolean ownsValues;
    private int firstField;

    Snapshots(WorldContext context, Assigner assigner) {
        this.context = context;
        this.assigner = assigner;
        out = new Encoder(this, context.limits.nesting(), context.limits.stateBytes());
        out.tellRemainders(remainders::add);
        numberIn = new Decoder(Bits.EMPTY, this, context.limits.nesting(), false);
    }

    /** Returns an object's fields as they are now, which is {@code before} itself if none has changed. */
    Snapshot take(NetCore core, Snapshot before) {
        numbers = before.numbers;
        values = before.values;
        ownsNumbers = false;
        ownsValues = false;
        if (core instanceof ActorCore actor) {
            takeTransform(actor.movement);
        }
        ClassLayout.Part[] parts = core.layout().parts;
        for (int i = 1; i < parts.length; i++) {
            firstField = parts[i].firstField();
            parts[i].table().capture(core.object(), this);
        }
        return ownsNumbers || ownsValues ? new Snapshot(numbers, values) : before;
    }

    /** Returns whether two snapshots would travel alike in a field. */
    boolean agree(ClassLayout layout, int field, Snapshot first, Snapshot second) {
        ScalarCodec scalar = layout.scalar(field);
        if (first.hasSame(field, second)) {
            return true;
        } else if (scalar != null) {
            begin();
            return scalar.packRaw(out, first.numbers[field]) == scalar.packRaw(out, second.numbers[field]);
        }
        Snapshot.Value one = first.values[field];
        Snapshot.Value other = second.values[field];
        return one != null && other != null && one.bits().equals(other.bits()) && one.clamped() == other.clamped();
    }

    void restore(NetObject object, Field field, Snapshot wanted) {
        Snapshot.Value value = wanted.values[field.index()];
        if (field.type() instanceof ScalarCodec scalar) {
            begin();
            scalar.writePacked(out, scalar.packRaw(out, wanted.numbers[field.index()]));
            numberIn.load(out);
            numberIn.setRemainders(remainders);
            assigner.write(object, field, numberIn);
        } else if (value != null) {
            spawns = value.spawns();
            Decoder in = new Decoder(value.bits(), this, context.limits.nesting(), false);
            in.setRemainders(value.remainders());
            assigner.write(object, field, in);
        }
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {
        putNumber(firstField + property, value ? 1 : 0);
    }

    @Override
    public void put(int property, WholeCodec codec, long value) {
        putNumber(firstField + property, value);
    }

    @Override
    public void put(int property, RealCodec codec, double value) {
        putNumber(
                firstField + property,
                codec.isWide() ? Double.doubleToRawLongBits(value) : Float.floatToRawIntBits((float) value));
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        int field = firstField + property;
        Snapshot.Value before = values[field];
        if (before != null && before.source() == value && codec.isImmutable()) {
            return;
        }
        begin();
        Snapshot.Value now = Guard.attempt(() -> codec.write(out, value)) != null
                ? null
                : new Snapshot.Value(
                        codec.isImmutable() ? value : null,
                        out.toBits(),
                        List.copyOf(remainders),
                        spawns,
                        out.fault() != null);
        if (codec.isImmutable() || !Snapshot.areEqual(before, now)) {
            values = ownsValues ? values : values.clone();
            ownsValues = true;
            values[field] = now;
        }
    }

    @Override
    public long idOf(Object actor) {
        long id = context.actors.idOf(actor);
        if (id < 0) {
            spawns = spawns.isEmpty() ? new HashMap<>() : spawns;
            spawns.put(id, NetCore.of(actor));
        }
        return id;
    }

    @Override
    public @Nullable Object resolve(long id) {
        NetCore spawn = spawns.get(id);
        return context.actors.resolve(spawn == null ? id : spawn.id);
    }

    /** Of the built-in fields, only these roll back. */
    private void takeTransform(Movement movement) {
        for (int part = 0; part < Movement.PARTS; part++) {
            putNumber(BuiltIn.TRANSFORM + part, Float.floatToRawIntBits(movement.part(part)));
        }
        putNumber(BuiltIn.TELEPORTS, movement.teleports());
        putNumber(BuiltIn.PARENT, movement.parentId());
    }

    private void putNumber(int field, long raw) {
        if (numbers[field] != raw) {
            if (!ownsNumbers) {
                numbers = numbers.clone();
                ownsNumbers = true;
            }
            numbers[field] = raw;
        }
    }

    private void begin() {
        out.reset();
        remainders.clear();
        spawns = Map.of();
    }
}
