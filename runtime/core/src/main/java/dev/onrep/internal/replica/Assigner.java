package dev.onrep.internal.replica;

import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.EncodedValue;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Assigns what replicas have received to their live actors. Each actor is compared twice: before, to find this client's own writes, and
 * after, to find the callbacks that are due.
 */
public final class Assigner {
    public final ChangeDetector detector;

    private final FieldWriter writer;
    private OwnWrites ownWrites = new OwnWrites();
    private final CollectionAssigner collections;

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the prefetching loads. */
    int prefetchSink;

    public Assigner(Replicas replicas) {
        detector = new ChangeDetector(replicas.context.actors, replicas.context.limits);
        writer = new FieldWriter(replicas);
        collections = new CollectionAssigner(replicas, writer);
    }

    /** Prepares to assign some replicas. It prefetches them all first, because their cache misses are most of a client's tick. */
    public void beginBatch(Set<Replica> replicas) {
        detector.beginBatch();
        ownWrites = new OwnWrites();
        int sum = 0;
        for (Replica replica : replicas) {
            sum += replica.prefetch();
        }
        prefetchSink = sum;
    }

    /** {@return whether this client has written to a field that the server keeps up to date} */
    public boolean noteOwnWrites(Replica replica) {
        return noteOwnWrites(replica, List.of(), true);
    }

    /**
     * {@return whether the replica needed only plain numbers, which have now been assigned} This is the fast path for the usual update. It
     * replaces all four steps, because the result of the last comparison is known in advance.
     */
    public boolean assignIfOnlyNumbers(Replica replica, RepNotifies notifies) {
        ClassLayout layout = replica.layout;
        if (replica.callbacks == null
                || replica.mayHaveOtherVisibility
                || replica.root != replica
                || !replica.added.isEmpty()
                || layout.predicts()
                || replica.isPredicted()
                || replica.mentioned.get(BuiltIn.RESIMULATION)
                || !layout.smoothed().isEmpty()
                || layout.fieldCount() >= Long.SIZE
                || (replica.edits != null && !replica.edits.inPlace.isEmpty())
                || (due(replica) & ~layout.plainNumbers()) != 0) {
            return false;
        }
        // While the server leaves the transform alone, the audit is enough for the built-in fields.
        noteOwnWrites(replica, List.of(), replica.wasVisible.get(BuiltIn.TRANSFORM));
        long due = due(replica);
        if ((due & ~layout.plainNumbers()) != 0) {
            return false;
        }
        ChangeDetector.Listener callbacks = layout.hasCallbacks() ? notifies.of(replica) : ChangeDetector.NO_LISTENER;
        for (long left = due; left != 0; left &= left - 1) {
            int field = Long.numberOfTrailingZeros(left);
            writer.assignNumber(replica, field);
            detector.takeAssigned(replica.live, field, replica.packed(field), callbacks);
        }
        replica.stale.clearFirst(due);
        replica.mentioned.clear();
        return true;
    }

    private static long due(Replica replica) {
        return replica.stale.first() & (replica.mentioned.first() | replica.wasVisible.first()) & BuiltIn.HELD_BITS;
    }

    /** The first step: applies the edits of large collections, and finds the fields that this client has written to. */
    public void prepare(Replica replica) {
        List<EditedInPlace> released = collections.editInPlace(replica);
        noteOwnWrites(replica, released, true);
        for (int i = 0; i < released.size(); i++) {
            collections.audit(replica, released.get(i).field);
        }
    }

    /** The second step: writes each stale field, except for collections, which wait for {@link #finish}. */
    public void assign(Replica replica) {
        FieldSet stale = replica.stale;
        if (stale.get(BuiltIn.PARENT) && replica.isVisible(replica.layout.field(BuiltIn.PARENT))) {
            // The parent goes first, because breaking a cycle needs the place that the actor has had until now.
            writer.assign(replica, replica.layout.field(BuiltIn.PARENT));
        }
        for (int i = stale.next(0); i >= 0; i = stale.next(i + 1)) {
            Field field = replica.layout.field(i);
            if (BuiltIn.isHeldByActor(i) && (replica.mentioned.get(i) || replica.isVisible(field))) {
                stale.set(i, false);
                if (field.type() instanceof Codec<?> codec && !codec.isImmutable()) {
                    collections.defer(replica, field);
                } else {
                    writer.assign(replica, field);
                }
            }
        }
        replica.mentioned.clear();
        replica.noteVisible();
    }

    /**
     * The third step, for all replicas at once: assigns the collections. A set or map whose keys are now out of order is assigned again,
     * and its replica joins {@code assigned}.
     */
    public void finish(Set<Replica> assigned, Predicate<Replica> isAheadOfServer) {
        collections.assignDeferred();
        for (KeyOrder order : collections.keyOrders()) {
            Replica replica = order.replica;
            if (replica.isVisible(order.field)
                    && (!isAheadOfServer.test(replica) || assigned.contains(replica))
                    && !order.holds()) {
                if (assigned.add(replica)) {
                    noteOwnWrites(replica);
                }
                collections.assign(replica, order.field);
            }
        }
    }

    /** The last step: collects a callback for each value that differs from what the game last saw. */
    public void collect(Replica replica, PendingCallbacks callbacks) {
        if (replica.edits == null) {
            detector.compare(replica.object(), replica.live, callbacks);
        } else {
            collections.collect(replica, callbacks, detector);
        }
    }

    /** Writes a value that is not the server's. */
    public void write(NetObject object, Field field, Decoder value) {
        writer.write(object, field, value);
    }

    public void forget(Replica replica) {
        if (replica.edits != null) {
            replica.edits.keyOrders.clear();
        }
    }

    private boolean noteOwnWrites(Replica replica, List<EditedInPlace> released, boolean builtIns) {
        ownWrites.replica = replica;
        ownWrites.released = released;
        ownWrites.found = false;
        detector.compare(replica.object(), replica.live, FieldValues.ONLY, builtIns, true, ownWrites);
        return ownWrites.found;
    }

    /**
     * Reports each difference that a comparison finds as a write by this client. One serves all replicas in turn, so that an audit makes
     * no garbage.
     */
    private final class OwnWrites implements ChangeDetector.Listener {
        @SuppressWarnings("NullAway.Init") // It is set before each comparison.
        Replica replica;

        /** These differ from their last comparison by the server's edits, which proves no write. */
        List<EditedInPlace> released = List.of();

        boolean found;

        @Override
        public void changed(Field field, long previousPacked, @Nullable EncodedValue previous) {
            if (released.stream().noneMatch(each -> each.field.index() == field.index())) {
                found |= writer.reportOwnWrite(replica, field);
            }
        }

        @Override
        public void failed(Field field, Throwable cause) {
            found |= writer.reportOwnWrite(replica, field);
        }

        @Override
        public boolean skips(Field field) {
            return replica.edits != null && replica.edits.inPlace(field) != null;
        }
    }
}
