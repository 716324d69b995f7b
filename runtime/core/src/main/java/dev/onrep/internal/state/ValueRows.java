package dev.onrep.internal.state;

import dev.onrep.spi.Capture;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.wire.BooleanCodec;
import dev.onrep.wire.Codec;
import dev.onrep.wire.RealCodec;
import dev.onrep.wire.WholeCodec;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The declared fields of many actors of one class as last seen, row after row. Most actors have not changed in a tick, and
 * telling so from here reads one run of memory, where their {@link FieldValues} would each cost several cache misses.
 */
public final class ValueRows implements Capture {
    private final List<ReplicationTable<NetObject>> tables;
    private final int width;
    private long[] numbers = new long[0];
    private @Nullable Object[] objects = new Object[0];
    private int base;
    private long differences;

    public ValueRows(ClassLayout layout) {
        tables = layout.tables();
        width = layout.fieldCount() - BuiltIn.COUNT;
    }

    public void resize(int rows) {
        numbers = Arrays.copyOf(numbers, rows * width);
        objects = Arrays.copyOf(objects, rows * width);
    }

    /** Fills a row from values that have just been compared. */
    public void store(int row, FieldValues values) {
        for (int i = 0; i < width; i++) {
            numbers[row * width + i] = values.numbers[BuiltIn.COUNT + i];
            // Storing a reference costs the garbage collector more than comparing one.
            if (objects[row * width + i] != values.objects[BuiltIn.COUNT + i]) {
                objects[row * width + i] = values.objects[BuiltIn.COUNT + i];
            }
        }
    }

    public void move(int from, int to) {
        System.arraycopy(numbers, from * width, numbers, to * width, width);
        System.arraycopy(objects, from * width, objects, to * width, width);
        Arrays.fill(objects, from * width, (from + 1) * width, null);
    }

    /** {@return false only if the actor is sure not to have changed} A field of a mutable type always may have. */
    public boolean mayDiffer(int row, NetObject actor) {
        base = row * width;
        differences = 0;
        for (int i = 1; i < tables.size(); i++) {
            ReplicationTable<NetObject> table = tables.get(i);
            table.capture(actor, this);
            base += table.properties().size();
        }
        return differences != 0;
    }

    @Override
    public void put(int property, BooleanCodec codec, boolean value) {
        differences |= numbers[base + property] ^ (value ? 1 : 0);
    }

    @Override
    public void put(int property, WholeCodec codec, long value) {
        differences |= numbers[base + property] ^ value;
    }

    @Override
    public void put(int property, RealCodec codec, double value) {
        differences |= numbers[base + property] ^ Double.doubleToRawLongBits(value);
    }

    @Override
    public <T> void put(int property, Codec<T> codec, @Nullable T value) {
        differences |= objects[base + property] == value ? 0 : 1;
    }
}
