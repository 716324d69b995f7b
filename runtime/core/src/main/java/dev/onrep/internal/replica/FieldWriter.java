package dev.onrep.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes one received field into the live actor, and keeps track of the actors that its value names. */
final class FieldWriter implements References {
    /** The ids that {@link #resolve} was asked for while the latest field was read. */
    final Set<Long> named = new HashSet<>();

    private final WorldContext context;
    private final ReferenceIndex referenceIndex;
    private final BitWriter scalar = new BitWriter();
    private final Decoder scalarDecoder;

    FieldWriter(Replicas replicas) {
        context = replicas.context;
        referenceIndex = replicas.referenceIndex;
        scalarDecoder = decoder(Bits.EMPTY);
    }

    void assign(Replica replica, Field field) {
        Decoder in = scalarDecoder;
        if (field.type() instanceof ScalarCodec codec) {
            scalar.truncate(0);
            codec.writePacked(scalar, replica.packed(field.index()));
            in.load(scalar);
        } else {
            named.clear();
            in = received(replica, field);
        }
        in.setRemainders(replica.remainders.getOrDefault(
                replica.layout.spoken().numberOf(field.index()), Collections.emptyList()));
        write(replica.object(), field, in);
        scalarDecoder.setRemainders(Collections.emptyList());
        if (!(field.type() instanceof ScalarCodec)) {
            referenceIndex.watch(replica, field.index(), named);
        }
    }

    /** Assigns one of {@link ClassLayout#plainNumbers}, for an actor that is not predicted. That runs no game code. */
    void assignNumber(Replica replica, int index) {
        Field field = replica.layout.field(index);
        scalar.truncate(0);
        requireNonNull(replica.layout.scalar(index)).writePacked(scalar, replica.packed(index));
        scalarDecoder.load(scalar);
        field.table().assign(replica.object(), field.indexInTable(), scalarDecoder);
    }

    void write(NetObject object, Field field, Decoder value) {
        Throwable error = Guard.attempt(() -> field.table().assign(object, field.indexInTable(), value));
        if (error != null) {
            context.faults.reportError(
                    field.label(), NetFault.Kind.NOT_ENCODABLE, "cannot take the server's value", error);
        }
    }

    /** Has the server's value put back in a field that this client has written to. Returns whether the server keeps that field up to date. */
    boolean reportOwnWrite(Replica replica, Field field) {
        boolean replicates = replica.wasVisible.get(field.index());
        if (replicates) {
            reportWrite(field, context.faults);
        }
        replica.stale.set(field.index());
        return replicates;
    }

    static void reportWrite(Field field, Faults faults) {
        faults.report(
                field.label(),
                NetFault.Kind.CLIENT_WRITE,
                "This client wrote to it, and the server's value is put back."
                        + " Write it only where hasAuthority(), and ask for changes with a @Server call."
                        + (BuiltIn.isTransform(field.index())
                                ? " If each side is to move this actor itself, call setReplicateMovement(false) in its constructor."
                                : ""));
    }

    Decoder received(Replica replica, Field field) {
        return decoder(requireNonNull(replica.received.bitsOf(FieldValues.ONLY, field)));
    }

    Decoder decoder(Bits bits) {
        return new Decoder(bits, this, context.limits.nesting(), false);
    }

    @Override
    public long idOf(Object actor) {
        return context.actors.idOf(actor);
    }

    @Override
    public @Nullable Object resolve(long id) {
        named.add(id);
        return context.actors.resolve(id);
    }
}
