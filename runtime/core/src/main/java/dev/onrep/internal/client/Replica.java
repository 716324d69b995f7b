package dev.onrep.internal.client;

import dev.onrep.internal.state.Audience;
import dev.onrep.internal.state.BuiltIn;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.CollectionDelta;
import dev.onrep.internal.state.EntryCursor;
import dev.onrep.internal.state.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.CollectionCodec;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayDeque;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What a client knows of one actor: the server's values as received, and its own live values as last seen. */
final class Replica {
    static final int NO_CHANNEL = -1;

    final long id;
    final ClassLayout layout;

    /** Null if the constructor threw; its updates must still be read, to find the ones after them. */
    final @Nullable Proxy proxy;

    final FieldValues received;
    final FieldValues live;

    /** The fields whose live value may differ from the one received. */
    final BitSet stale = new BitSet();

    /** The fields that the server has just sent, or whose references have just changed. */
    final BitSet mentioned = new BitSet();

    /** The fields that were visible after the last update, and so not this client's to write. */
    final BitSet wasVisible = new BitSet();

    /** Oldest first. */
    final ArrayDeque<PredictedCall> pending = new ArrayDeque<>(0);

    /** The server has sent another transform, or has stopped sending it. */
    boolean moved;

    /** The server has counted another teleport since the last replay. */
    boolean teleported;

    /** Its smoothing follows the server's transform. */
    boolean followed;

    long tick = Ticks.NEVER;
    int channel = NO_CHANNEL;
    long openedTick;

    private final BitSet switchedOn = new BitSet();

    Replica(long id, ClassLayout layout, @Nullable Proxy proxy) {
        this.id = id;
        this.layout = layout;
        this.proxy = proxy;
        received = new FieldValues(layout);
        live = new FieldValues(layout);
        stale.set(0, layout.fieldCount());
    }

    /** Reads an update's values, and returns false if they were older than those held and so passed over. */
    boolean read(BitReader in, BitSet fields, long updateTick) {
        if (fields.length() > layout.fieldCount()) {
            throw new MalformedException(
                    "an update names a field that " + layout.actorClass().getName() + " lacks");
        }
        boolean isNews = updateTick > tick;
        for (int i = fields.nextSetBit(0); i >= 0; i = fields.nextSetBit(i + 1)) {
            Field field = layout.field(i);
            boolean on = !field.isCustom() || in.readBoolean();
            if (on) {
                readValue(in, field, isNews);
            }
            if (isNews) {
                switchedOn.set(i, on);
                mentioned.set(i, on);
            }
        }
        tick = Math.max(tick, updateTick);
        return isNews;
    }

    private void readValue(BitReader in, Field field, boolean keep) {
        int index = field.index();
        if (field.type() instanceof ScalarCodec scalar) {
            long packed = scalar.readPacked(in);
            if (keep && packed != received.packed(index)) {
                received.setPacked(index, packed);
                stale.set(index);
                teleported |= index == BuiltIn.TELEPORTS;
                moved |= BuiltIn.isTransform(index) || index == BuiltIn.REPLICATES_MOVEMENT;
            }
            return;
        }
        Bits bits;
        if (field.type() instanceof CollectionCodec<?> codec && in.readBoolean()) {
            CollectionDelta delta = CollectionDelta.read(codec, in);
            bits = keep ? delta.applyTo(received.encoded(index)) : Bits.EMPTY;
        } else {
            bits = EntryCursor.read(field.type(), in);
        }
        if (keep && !bits.equals(received.encoded(index))) {
            received.setEncoded(index, bits);
            stale.set(index);
        }
    }

    /** Whether the server now keeps this field up to date here. */
    boolean isVisible(Field field) {
        int index = field.index();
        return channel != NO_CHANNEL
                && switchedOn.get(index)
                && field.isVisible(Audience.of(received.packed(BuiltIn.AUDIENCE)), false)
                && (!BuiltIn.isTransform(index) || received.packed(BuiltIn.REPLICATES_MOVEMENT) != 0);
    }

    /** Whether this client owns the actor, and its class has predicted calls. */
    boolean isAnswered() {
        return layout.predicts() && isVisible(layout.field(BuiltIn.ANSWER));
    }

    /** Marks all that a prediction may have changed. Rounding, clamping or a codec can hide such a change. */
    void rewind() {
        if (wasVisible.get(BuiltIn.ANSWER) || isAnswered()) {
            for (int i = 0; i < layout.fieldCount(); i++) {
                if ((wasVisible.get(i) || isVisible(layout.field(i)))
                        && (!pending.isEmpty() || layout.isQuantized(i) || !live.agree(received, i))) {
                    refresh(i);
                }
            }
        }
    }

    /** An actor that is not relevant is not owned either. */
    void disown() {
        received.setPacked(BuiltIn.AUDIENCE, Audience.OTHER.code());
        refresh(BuiltIn.AUDIENCE);
    }

    void refresh(int field) {
        stale.set(field);
        mentioned.set(field);
    }
}
