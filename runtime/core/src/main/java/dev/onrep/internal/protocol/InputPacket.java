package dev.onrep.internal.protocol;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;

/**
 * What a predicting client sends at the end of a payload, about twice in a step. Each asks the server for {@link TickReport}s.
 *
 * @param stamp the client's unpaced clock, for the server to echo
 * @param aheadMillis how much later a moment the client draws of what it resimulates than of what it interpolates
 * @param newestStep the step of the first of {@code inputs}
 * @param inputs those of the latest steps, newest first
 * @param doubts the ids of the actors that the client has predicted on, and that the server has yet to confirm or correct
 */
public record InputPacket(int stamp, int aheadMillis, long newestStep, List<List<Input>> inputs, List<Long> doubts) {
    public static final int STAMP_BITS = 16;
    public static final int STAMPS_PER_STEP = 16;
    public static final int MOST_STEPS = StepRate.MOST_PER_TICK + 4;
    public static final int MOST_DOUBTS = 32;
    public static final int MOST_AHEAD_MILLIS = 10_000;

    /** With the doubts and the numbers, this much of inputs still fits a packet. The newest step's always do. */
    private static final int MOST_INPUT_BITS = 8 * 520;

    public static InputPacket read(BitReader in) {
        int stamp = (int) in.readBits(STAMP_BITS);
        int aheadMillis = in.readVar(MOST_AHEAD_MILLIS, "the lead of a prediction");
        List<Long> doubts = new ArrayList<>();
        for (int left = in.readVar(MOST_DOUBTS, "the number of actors in doubt"); left > 0; left--) {
            doubts.add(in.readVar());
        }
        long newestStep = in.readVar();
        List<List<Input>> inputs = new ArrayList<>();
        while (in.readBoolean()) {
            if (inputs.size() == MOST_STEPS) {
                throw new MalformedException("a packet has the inputs of more than " + MOST_STEPS + " steps");
            }
            inputs.add(!inputs.isEmpty() && in.readBoolean() ? inputs.get(inputs.size() - 1) : Input.readAll(in));
        }
        return new InputPacket(stamp, aheadMillis, newestStep, inputs, doubts);
    }

    /** Writes the packet, with as many of the steps as fit. {@code written} hears of the arguments of each input that it spells out. */
    public void write(BitWriter out, ObjIntConsumer<Input> written) {
        out.writeBits(stamp, STAMP_BITS);
        out.writeVar(aheadMillis);
        out.writeVar(doubts.size());
        doubts.forEach(out::writeVar);
        out.writeVar(newestStep);
        int start = out.length();
        for (int i = 0; i < inputs.size(); i++) {
            int before = out.length();
            boolean repeats = i > 0 && inputs.get(i).equals(inputs.get(i - 1));
            out.writeBoolean(true);
            out.writeBits(repeats ? 1 : 0, i > 0 ? 1 : 0);
            if (!repeats) {
                Input.writeAll(out, inputs.get(i));
            }
            if (i > 0 && out.length() - start > MOST_INPUT_BITS) {
                out.truncate(before);
                break;
            } else if (!repeats) {
                inputs.get(i)
                        .forEach(
                                input -> written.accept(input, input.arguments().length()));
            }
        }
        out.writeBoolean(false);
    }
}
