package dev.onrep.internal.prediction;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.protocol.PredictionAck;
import dev.onrep.internal.protocol.Resimulation;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.Stepping;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Makes the {@link PredictionAck} and the {@link Resimulation} that go with the state in an actor's row. */
public final class AckEncoder {
    /** A field with more numbers than this gets no remainders, so that one changed entry of a large collection stays cheap. */
    private static final int MOST_REMAINDERS = 16;

    private final Encoder out;
    private final List<Long> numbers = new ArrayList<>();

    public AckEncoder(References references, Limits limits) {
        out = new Encoder(references, limits.nesting(), Math.max(limits.stateBytes(), 1 << 20));
        out.tellRemainders(remainder -> {
            if (numbers.size() <= MOST_REMAINDERS) {
                numbers.add(remainder);
            }
        });
    }

    /**
     * {@return a writer that holds the ack for a row that has just been compared}
     *
     * @param calls how many reliable calls the server has received from the owner
     * @param isShown whether the owner is sure to see a field, since a remainder reveals part of the value
     */
    public BitWriter encode(ClassLayout layout, FieldValues values, int row, long calls, Predicate<Field> isShown) {
        PredictionAck ack = new PredictionAck(calls, remainders(layout, values, row, isShown));
        out.reset();
        PredictionAck.CODEC.write(out, ack);
        return out;
    }

    /** {@return a writer that holds what other clients need to resimulate a row} */
    public BitWriter encode(
            ClassLayout layout, FieldValues values, int row, Stepping stepping, Predicate<Field> isShown) {
        Resimulation state = stepping.isResimulated()
                ? new Resimulation(true, stepping.inputs(), remainders(layout, values, row, isShown))
                : new Resimulation(false, List.of(), Map.of());
        out.reset();
        Resimulation.CODEC.write(out, state);
        return out;
    }

    private Map<Integer, List<Long>> remainders(
            ClassLayout layout, FieldValues values, int row, Predicate<Field> isShown) {
        Map<Integer, List<Long>> remainders = new TreeMap<>();
        for (int i = 0; i < layout.fieldCount(); i++) {
            if (layout.isQuantized(i) && isShown.test(layout.field(i)) && hasRemainders(values, row, layout.field(i))) {
                remainders.put(i, List.copyOf(numbers));
            }
        }
        return remainders;
    }

    private boolean hasRemainders(FieldValues values, int row, Field field) {
        numbers.clear();
        out.reset();
        out.allowUnsorted();
        // Sets and maps are read in another order than they are written in, and a clamped value must not be revealed.
        return values.writeUnrounded(out, row, field)
                && !out.isUnsorted()
                && out.fault() == null
                && numbers.size() <= MOST_REMAINDERS
                && numbers.stream().anyMatch(remainder -> remainder != 0);
    }
}
