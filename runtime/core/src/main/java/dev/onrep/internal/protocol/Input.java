package dev.onrep.internal.protocol;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;

/** One call of an input method, on an actor or on a component that was added to one. */
public record Input(long id, int method, Bits arguments) {
    /** The most inputs that one client may make in a step. */
    public static final int MOST_PER_STEP = 16;

    /** The most that their arguments may take together. */
    public static final int MOST_BYTES_PER_STEP = 256;

    private static final int HASH_BITS = 14;

    /**
     * {@return what a {@link CallOutcome} calls this input} It is negative, and so is no reliable call's number. A client that sets its
     * clock back makes some steps twice, and the server may run either, so the number also depends on what the input holds.
     */
    public long numberIn(long step, int position) {
        long hash = ((arguments.longHash() + 31 * id + method) * 0x9E37_79B9_7F4A_7C15L) >>> (Long.SIZE - HASH_BITS);
        return ~(((step * MOST_PER_STEP + position) << HASH_BITS | hash) & Long.MAX_VALUE);
    }

    /** {@return whether one step's inputs are within the limits} */
    public static boolean fit(List<Input> inputs) {
        return inputs.size() <= MOST_PER_STEP
                && inputs.stream().mapToLong(input -> input.arguments.length()).sum() <= 8L * MOST_BYTES_PER_STEP;
    }

    static List<Input> readAll(BitReader in) {
        List<Input> inputs = new ArrayList<>();
        while (in.readBoolean()) {
            Input next = new Input(in.readVar(), in.readSmall(), in.readSlice(in.readCount(1)));
            if (inputs.stream().anyMatch(next::hasSameMethod)) {
                throw new MalformedException("a step has two inputs of one method");
            }
            inputs.add(next);
            if (!fit(inputs)) {
                throw new MalformedException("a step's inputs are over the limit of " + MOST_PER_STEP + " calls and "
                        + MOST_BYTES_PER_STEP + " bytes");
            }
        }
        return inputs;
    }

    static void writeAll(BitWriter out, List<Input> inputs) {
        for (Input input : inputs) {
            out.writeBoolean(true);
            out.writeVar(input.id);
            out.writeSmall(input.method);
            out.writeVar(input.arguments.length());
            out.append(input.arguments);
        }
        out.writeBoolean(false);
    }

    private boolean hasSameMethod(Input other) {
        return id == other.id && method == other.method;
    }
}
