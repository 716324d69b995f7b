package dev.onrep.internal.schema;

import dev.onrep.spi.Invocation;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.Downgrader;
import dev.onrep.wire.Encoder;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.ScalarCodec;
import dev.onrep.wire.WireType;

/**
 * An RPC of an actor's class or of one of its parents.
 *
 * @param index its place among all RPCs of the actor
 * @param indexInTable its place in the table of the class that declares it
 */
public record RemoteMethod(int index, ReplicationTable<NetObject> table, int indexInTable, Rpc rpc) {
    /** A time that a client proposes travels as this many low bits of its milliseconds, which wrap every 17 minutes. */
    public static final int MILLIS_BITS = 20;

    public String name() {
        return rpc.name();
    }

    /** {@return the name to show in messages} */
    public String label() {
        return table.actorClass().getSimpleName() + "." + name();
    }

    /** {@return the call, ready to run} Throws {@link MalformedException} if the arguments do not fit. */
    public Invocation receive(NetObject actor, Decoder arguments) {
        arguments.skip(rpc.isRewinding() ? MILLIS_BITS : 0);
        Invocation invocation = table.receive(actor, indexInTable, arguments);
        arguments.expectEnd();
        return invocation;
    }

    /** {@return the arguments of a call, with zero for the moment that its caller was drawing} */
    public Bits withoutViewTime(Bits arguments) {
        if (!rpc.isRewinding()) {
            return arguments;
        }
        BitWriter out = new BitWriter();
        out.writeBits(0, MILLIS_BITS);
        out.append(arguments, MILLIS_BITS, arguments.length() - MILLIS_BITS);
        return out.toBits();
    }

    /** Returns the first protocol that has the call with all of its types. */
    int newest() {
        Codec<?> result = rpc.result();
        return rpc.parameters().stream()
                .mapToInt(WireType::newest)
                .reduce(Math.max(rpc.since(), result == null ? 0 : result.newest()), Math::max);
    }

    /** {@return whether an older protocol has other bits for the arguments} */
    public boolean isChangedBy(Downgrader downgrader) {
        for (int i = 0; i < rpc.parameters().size(); i++) {
            if (downgrader.changes(rpc.parameters().get(i))) {
                return true;
            }
        }
        return false;
    }

    /** {@return the arguments of a call as an older protocol has them} */
    public Bits downgrade(Bits arguments, Downgrader downgrader) {
        if (!isChangedBy(downgrader)) {
            return arguments;
        }
        BitReader in = new BitReader(arguments);
        BitWriter out = new BitWriter(arguments.length());
        copyViewTime(in, out);
        rpc.parameters().forEach(type -> downgrader.copy(type, in, out));
        return out.toBits();
    }

    /** {@return the arguments of an older peer's call in the newest protocol} This runs the game's constructors and codecs. */
    public Bits upgrade(Decoder in, Encoder out) {
        copyViewTime(in, out);
        for (WireType type : rpc.parameters()) {
            if (type instanceof ScalarCodec scalar) {
                scalar.writePacked(out, scalar.readPacked(in));
            } else {
                ((Codec<?>) type).writeObject(out, type.readBoxed(in));
            }
        }
        return out.toBits();
    }

    private void copyViewTime(BitReader in, BitWriter out) {
        int count = rpc.isRewinding() ? MILLIS_BITS : 0;
        out.writeBits(in.readBits(count), count);
    }
}
