package dev.onrep.internal.client;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.internal.state.Ticks;
import dev.onrep.internal.state.UpdateHeader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a client knows of one actor, or of a component that was added to one: the server's values as received, and its own live values as last seen. */
final class Replica {
    static final int NO_CHANNEL = -1;

    final long id;
    final ClassLayout layout;

    /** Null if the constructor threw; its updates must still be read, to find the ones after them. */
    final @Nullable Proxy proxy;

    /** This replica, or that of the component's actor, which has the channel. */
    final Replica root;

    /** An actor's added components. */
    final List<Replica> added = new ArrayList<>(0);

    /** Those that the server's updates go through, in their order. One that is ending is no longer among them. */
    List<Replica> listed = List.of();

    final FieldValues received;
    final FieldValues live;

    /** The fields whose live value may differ from the one received. */
    final BitSet stale = new BitSet();

    /** The fields that the server has just sent, or whose references have just changed. */
    final BitSet mentioned = new BitSet();

    /** The fields that were visible after the last update, and so not this client's to write. */
    final BitSet wasVisible = new BitSet();

    /** Oldest first. An actor shares them with its components. */
    final ArrayDeque<PredictedCall> pending;

    /** The server has sent another transform, or has stopped sending it. */
    boolean moved;

    /** The server has counted another teleport since the last replay. */
    boolean teleported;

    /** Its smoothing follows the server's transform. */
    boolean followed;

    /** Something that decides which fields are visible has changed since {@link #wasVisible} was set. */
    boolean mayHaveOtherVisibility;

    /** Made before its first assignment. */
    @Nullable
    PendingCallbacks callbacks;

    long tick = Ticks.NEVER;
    int channel = NO_CHANNEL;
    long openedTick;

    final BitSet switchedOn = new BitSet();

    /** The header of the latest update of any actor of its class, which the next one in a packet may repeat. */
    final UpdateHeader header;

    final List<EditedInPlace> inPlace = new ArrayList<>();

    final List<KeyOrder> keyOrders = new ArrayList<>(0);

    /** The fields that have been edited in place since the last callbacks. */
    final BitSet editedInPlace = new BitSet(0);

    /** The fields, other than primitives, that have been assigned whole or audited since then. */
    final BitSet justAssigned = new BitSet(0);

    Replica(long id, ClassLayout layout, UpdateHeader header, @Nullable Proxy proxy, @Nullable Replica actor) {
        root = actor == null ? this : actor;
        pending = actor == null ? new ArrayDeque<>(0) : actor.pending;
        this.header = header;
        this.id = id;
        this.layout = layout;
        this.proxy = proxy;
        received = new FieldValues(layout);
        live = new FieldValues(layout);
        stale.set(0, layout.fieldCount());
    }

    /** Its added components, and then itself. */
    List<Replica> members() {
        if (added.isEmpty()) {
            return List.of(this);
        }
        List<Replica> members = new ArrayList<>(added);
        members.add(this);
        return members;
    }

    long packed(int field) {
        return received.packed(FieldValues.ONLY, field);
    }

    boolean liveAgrees(Field field) {
        return live.agrees(field, received, FieldValues.ONLY);
    }

    @Nullable
    EditedInPlace inPlace(Field field) {
        for (int i = 0; i < inPlace.size(); i++) {
            if (inPlace.get(i).field.index() == field.index()) {
                return inPlace.get(i);
            }
        }
        return null;
    }

    @Nullable
    KeyOrder keyOrder(int field) {
        return keyOrders.isEmpty()
                ? null
                : keyOrders.stream()
                        .filter(each -> each.field.index() == field)
                        .findFirst()
                        .orElse(null);
    }

    void noteVisible() {
        if (!mayHaveOtherVisibility && !root.mayHaveOtherVisibility) {
            return;
        }
        mayHaveOtherVisibility = false;
        for (int i = 0; i < layout.fieldCount(); i++) {
            wasVisible.set(i, isVisible(layout.field(i)));
        }
    }

    /** Whether the server now keeps this field up to date here. */
    boolean isVisible(Field field) {
        int index = field.index();
        return root.channel != NO_CHANNEL
                && switchedOn.get(index)
                && layout.isVisible(index, Audience.of(root.packed(BuiltIn.AUDIENCE)), false)
                && (!BuiltIn.isTransform(index) || packed(BuiltIn.REPLICATES_MOVEMENT) != 0);
    }

    /** Whether this client owns the actor, and it or one of its components has predicted calls. */
    boolean isAnswered() {
        return root.predicts() && root.isVisible(root.layout.field(BuiltIn.PREDICTION_ACK));
    }

    private boolean predicts() {
        return layout.predicts() || (!added.isEmpty() && added.stream().anyMatch(Replica::predicts));
    }

    /** Marks all that a prediction may have changed. Rounding, clamping or a codec can hide such a change. */
    void rewind() {
        if (wasVisible.get(BuiltIn.PREDICTION_ACK) || isAnswered()) {
            for (int i = 0; i < layout.fieldCount(); i++) {
                if ((wasVisible.get(i) || isVisible(layout.field(i)))
                        && (!pending.isEmpty() || layout.isQuantized(i) || !liveAgrees(layout.field(i)))) {
                    refresh(i);
                }
            }
        }
    }

    /** An actor that is not relevant is not owned either. */
    void disown() {
        received.setPacked(FieldValues.ONLY, BuiltIn.AUDIENCE, Audience.OTHER.code());
        refresh(BuiltIn.AUDIENCE);
    }

    void refresh(int field) {
        stale.set(field);
        mentioned.set(field);
    }
}
