package dev.onrep.internal.client;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.internal.state.PredictionAck;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Codec;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes received values into a live actor. Comparing before shows the client's own writes; comparing after, the callbacks. */
final class Assigner implements References {
    final ChangeDetector detector;
    private final References world;
    private final ReferenceIndex referenceIndex;
    private final Limits limits;
    private final Faults faults;

    /** The ids that {@link #resolve} was asked for while the latest field was read. */
    private final Set<Long> named = new HashSet<>();

    private final BitWriter scalar = new BitWriter();
    private final Decoder scalarDecoder;

    /** Collections wait for the other fields, which their keys' hashes may read, and sorted ones wait for all. */
    private final ArrayDeque<Runnable> collections = new ArrayDeque<>();

    private final ArrayDeque<Runnable> sortedCollections = new ArrayDeque<>();
    private final Set<Replica> withKeyOrders = new LinkedHashSet<>();

    Assigner(References world, ReferenceIndex referenceIndex, Limits limits, Faults faults) {
        this.world = world;
        this.referenceIndex = referenceIndex;
        this.limits = limits;
        this.faults = faults;
        detector = new ChangeDetector(world, limits);
        scalarDecoder = decoder(Bits.EMPTY);
    }

    void noteOwnWrites(Replica replica, NetObject actor) {
        noteOwnWrites(replica, actor, List.of());
    }

    /** Also takes back all that was predicted, and forgets the calls that the server has answered. See {@link #finish}. */
    void assign(Replica replica, NetObject actor) {
        List<EditedInPlace> released = replica.inPlace.isEmpty() ? List.of() : editInPlace(replica);
        noteOwnWrites(replica, actor, released);
        for (EditedInPlace collection : released) {
            if (EditedInPlace.mayContinue(replica, collection.field) && !replica.liveAgrees(collection.field)) {
                reportOwnWrite(replica, collection.field);
            }
            replica.justAssigned.set(collection.field.index());
        }
        PredictionAck ack = ackFor(replica);
        replica.rewind();
        if (replica.root == replica) {
            replica.pending.removeIf(call -> call.number <= ack.calls() || !replica.isAnswered());
        }
        BitSet stale = replica.stale;
        for (int i = stale.nextSetBit(0); i >= 0; i = stale.nextSetBit(i + 1)) {
            Field field = replica.layout.field(i);
            if (BuiltIn.isHeldByActor(i) && (replica.mentioned.get(i) || replica.isVisible(field))) {
                stale.clear(i);
                if (field.type() instanceof Codec<?> codec && !codec.isImmutable()) {
                    (KeyOrder.isSorted(replica, field) ? sortedCollections : collections)
                            .add(() -> assignKeyed(replica, actor, field, ack));
                } else {
                    assignField(replica, actor, field, ack);
                }
            }
        }
        replica.mentioned.clear();
        replica.noteVisible();
    }

    /** Completes the assignment of some replicas, and adds to them those whose keys that has put out of place. */
    void finish(Set<Replica> assigned) {
        for (Runnable next; (next = collections.isEmpty() ? sortedCollections.poll() : collections.poll()) != null; ) {
            next.run();
        }
        if (withKeyOrders.isEmpty()) {
            return;
        }
        withKeyOrders.removeIf(replica -> replica.keyOrders.isEmpty());
        for (KeyOrder order : withKeyOrders.stream()
                .flatMap(replica -> replica.keyOrders.stream())
                .collect(toFixedList())) {
            Replica replica = order.replica;
            if (replica.isVisible(order.field)
                    && (replica.pending.isEmpty() || assigned.contains(replica))
                    && !holds(order)) {
                NetObject actor = requireNonNull(replica.proxy).object();
                if (assigned.add(replica)) {
                    noteOwnWrites(replica, actor);
                }
                assignKeyed(replica, actor, order.field, ackFor(replica));
            }
        }
    }

    /** Finds what differs from the values that the game was last told of. */
    void collect(Replica replica, NetObject actor, PendingCallbacks callbacks) {
        detector.compare(actor, replica.live, new ChangeDetector.Listener() {
            @Override
            public void changed(Field field, long previousPacked, @Nullable EncodedValue previous) {
                callbacks.changed(field, previousPacked, previous);
            }

            /** Each collection is asked about in its turn, which keeps the callbacks in order. */
            @Override
            public boolean skips(Field field) {
                if (replica.editedInPlace.get(field.index())) {
                    callbacks.changed(field, 0, null);
                }
                return replica.inPlace(field) != null;
            }
        });
        replica.editedInPlace.clear();
        for (int i = replica.justAssigned.nextSetBit(0); i >= 0; i = replica.justAssigned.nextSetBit(i + 1)) {
            Optional.ofNullable(EditedInPlace.of(replica, replica.layout.field(i)))
                    .ifPresent(replica.inPlace::add);
        }
        replica.justAssigned.clear();
    }

    void write(NetObject actor, Field field, Decoder value) {
        try {
            field.table().assign(actor, field.indexInTable(), value);
        } catch (RuntimeException | AssertionError | LinkageError e) {
            faults.reportError(field.label(), Faults.Kind.NOT_ENCODABLE, "cannot take the server's value", e);
        }
    }

    /** Returns the collections that are to be compared again, for an audit or because they must be assigned whole. */
    private List<EditedInPlace> editInPlace(Replica replica) {
        List<EditedInPlace> released = new ArrayList<>();
        for (EditedInPlace collection : replica.inPlace) {
            Field field = collection.field;
            named.clear();
            if (collection.hasOtherSize()) {
                reportOwnWrite(replica, field);
            }
            if (EditedInPlace.mayContinue(replica, field)
                    && collection.applyEdits(this::decoder)
                    && named.stream().allMatch(id -> world.resolve(id) != null)) {
                referenceIndex.watchAlso(replica, field.index(), named);
            } else {
                replica.stale.set(field.index());
            }
            replica.editedInPlace.set(field.index(), collection.changed);
            collection.changed = false;
            if (replica.stale.get(field.index()) || collection.isAuditDue(replica.tick)) {
                released.add(collection);
            }
        }
        replica.inPlace.removeAll(released);
        return released;
    }

    /** What a comparison finds in the collections that have just been released is no news of the client's writes. */
    private void noteOwnWrites(Replica replica, NetObject actor, List<EditedInPlace> released) {
        detector.compare(actor, replica.live, new ChangeDetector.Listener() {
            @Override
            public void changed(Field field, long previousPacked, @Nullable EncodedValue previous) {
                if (released.stream().noneMatch(each -> each.field.index() == field.index())) {
                    reportOwnWrite(replica, field);
                }
            }

            @Override
            public boolean skips(Field field) {
                return replica.inPlace(field) != null;
            }

            @Override
            public void failed(Field field, Throwable cause) {
                reportOwnWrite(replica, field);
            }
        });
    }

    private void reportOwnWrite(Replica replica, Field field) {
        if (replica.wasVisible.get(field.index())) {
            faults.report(
                    field.label(),
                    Faults.Kind.CLIENT_WRITE,
                    "This client wrote to it, and the server's value is put back."
                            + " Write it only where hasAuthority(), and ask for changes with a @Server call.");
        }
        replica.stale.set(field.index());
    }

    private PredictionAck ackFor(Replica replica) {
        EncodedValue ack =
                replica.isAnswered() ? replica.received.encoded(FieldValues.ONLY, BuiltIn.PREDICTION_ACK) : null;
        return ack == null
                ? PredictionAck.NONE
                : Objects.requireNonNullElse(PredictionAck.CODEC.read(decoder(ack.bits())), PredictionAck.NONE);
    }

    private void assignField(Replica replica, NetObject actor, Field field, PredictionAck ack) {
        Decoder in = scalarDecoder;
        if (field.type() instanceof ScalarCodec codec) {
            scalar.truncate(0);
            codec.writePacked(scalar, replica.packed(field.index()));
            in.load(scalar);
        } else {
            named.clear();
            in = decoder(requireNonNull(replica.received.bitsOf(FieldValues.ONLY, field)));
        }
        in.addRemainders(ack.remainders().getOrDefault(field.index(), Collections.emptyList()));
        write(actor, field, in);
        if (!(field.type() instanceof ScalarCodec)) {
            referenceIndex.watch(replica, field.index(), named);
            replica.justAssigned.set(field.index());
        }
    }

    private void assignKeyed(Replica replica, NetObject actor, Field field, PredictionAck ack) {
        KeyOrder before = replica.keyOrder(field.index());
        if (before != null) {
            replica.keyOrders.remove(before);
            faults.guard(before::empty);
        }
        assignField(replica, actor, field, ack);
        if (named.isEmpty() && !KeyOrder.isSorted(replica, field)) {
            return;
        }
        faults.guard(() -> {
            KeyOrder order = KeyOrder.of(
                    replica,
                    field,
                    named.stream().map(world::resolve).filter(Objects::nonNull),
                    () -> field.type()
                            .readBoxed(decoder(requireNonNull(replica.received.bitsOf(FieldValues.ONLY, field)))));
            if (order != null) {
                replica.keyOrders.add(order);
                withKeyOrders.add(replica);
            }
        });
    }

    private static boolean holds(KeyOrder order) {
        try {
            return order.holds();
        } catch (RuntimeException e) {
            // Assigning it again meets the same exception, and reports it.
            return false;
        }
    }

    private Decoder decoder(Bits bits) {
        return new Decoder(bits, this, limits.nesting(), false);
    }

    @Override
    public long idOf(Object actor) {
        return world.idOf(actor);
    }

    @Override
    public @Nullable Object resolve(long id) {
        named.add(id);
        return world.resolve(id);
    }
}
