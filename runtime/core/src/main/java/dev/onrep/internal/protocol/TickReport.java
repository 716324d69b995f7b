package dev.onrep.internal.protocol;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.List;

/**
 * Tells a predicting client which of its calls and steps the states of a tick include. It begins a frame, and ends a payload.
 *
 * @param step the last step that the server has run
 * @param calls how many reliable calls the server has taken from this client
 * @param outcomes how many {@link CallOutcome}s it has sent this client in this level
 * @param echo if this tick ran a step, the stamp of the newest {@link InputPacket} since the step before, and otherwise {@link #NO_ECHO}
 */
public record TickReport(long step, long calls, long outcomes, int echo, List<Answer> answers) {
    public static final int NO_ECHO = -1;

    /**
     * The answer to one of an {@link InputPacket}'s doubts: the client's state of that actor is current as of this tick, if it is at most
     * {@code age} ticks old. With a negative age it is current however old it is.
     */
    public record Answer(long id, long age) {}

    public static TickReport read(BitReader in) {
        long step = in.readVar();
        long calls = in.readVar();
        long outcomes = in.readVar();
        if (step < 0 || step >>> References.ACTOR_BITS != 0) {
            throw new MalformedException("a report is of step " + step);
        }
        int echo = in.readBoolean() ? (int) in.readBits(InputPacket.STAMP_BITS) : NO_ECHO;
        List<Answer> answers = new ArrayList<>();
        while (in.readBoolean()) {
            if (answers.size() == InputPacket.MOST_DOUBTS) {
                throw new MalformedException("a report has more than " + InputPacket.MOST_DOUBTS + " answers");
            }
            answers.add(new Answer(in.readVar(), in.readVar() - 1));
        }
        return new TickReport(step, calls, outcomes, echo, answers);
    }

    /** {@return whether more than its padding is left of a payload, which is then a report or an {@link InputPacket}} */
    public static boolean follows(BitReader payload) {
        return payload.remaining() >= Byte.SIZE;
    }

    public TickReport with(List<Answer> given) {
        return new TickReport(step, calls, outcomes, echo, given);
    }

    public Bits toBits() {
        BitWriter out = new BitWriter();
        out.writeVar(step);
        out.writeVar(calls);
        out.writeVar(outcomes);
        out.writeBoolean(echo != NO_ECHO);
        out.writeBits(echo, echo == NO_ECHO ? 0 : InputPacket.STAMP_BITS);
        for (Answer answer : answers) {
            out.writeBoolean(true);
            out.writeVar(answer.id);
            out.writeVar(answer.age + 1);
        }
        out.writeBoolean(false);
        return out.toBits();
    }
}
