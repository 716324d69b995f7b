package dev.onrep.internal.state;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;

/** A remote call as it travels. It states its own length, so a peer that has lost the actor can pass over it. */
public record Call(long actorId, int method, Bits arguments) {
    public static Call read(BitReader in) {
        return new Call(in.readVar(), in.readSmall(), in.readSlice(in.readCount(1)));
    }

    public void write(BitWriter out) {
        out.writeVar(actorId);
        out.writeSmall(method);
        out.writeVar(arguments.length());
        out.append(arguments);
    }

    /** {@return no less than the number of bits that {@link #write} takes, with a flag and a serial number} */
    public int mostBits() {
        return arguments.length() + 240;
    }
}
