package dev.onrep.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.collection.Edit;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.ActorType;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayDeque;
import java.util.List;

/** Fills one level's replicas for a world that has no server, such as a replay's. It takes the place of decoding packets. */
public final class ReplicaFeed {
    private final Replicas replicas;
    private final ArrayDeque<Integer> freeChannels = new ArrayDeque<>();
    private int channels;

    public ReplicaFeed(Replicas replicas) {
        this.replicas = replicas;
    }

    /** {@return the replica of an actor that has just been made or placed} */
    public Replica open(ActorCore core, ReceivedTick tick) {
        Replica replica = replicas.open(
                freeChannels.isEmpty() ? channels++ : freeChannels.pop(), core.id, core.layout(), tick.number());
        tick.opened.add(replica);
        tick.changed.add(replica);
        return replica;
    }

    /** {@return the replica of a new component, which has no object if its constructor threw} */
    public Replica add(Replica actor, long id, ActorType type, ReceivedTick tick) {
        Replica replica = replicas.addComponent(actor, id, type.layout);
        tick.opened.add(replica);
        tick.changed.add(actor);
        return replica;
    }

    /** Frees the channel of a replica that the present tick removes. Nothing may be opened until that tick has been applied. */
    public void closing(Replica replica) {
        if (replica.isOpen()) {
            freeChannels.push(replica.channel);
        }
    }

    /** Sets the tick of an actor's state, and of the sample of its transform. */
    public static void stamp(Replica actor, long tick) {
        actor.received.setPacked(FieldValues.ONLY, BuiltIn.SAMPLED_AT, Motion.stampOf(tick));
        actor.advanceTo(tick, 0);
    }

    /** Has an actor's transform handed to its smoother again, although it may not have changed. */
    public static void redraw(Replica actor) {
        actor.moved = true;
    }

    public static void setNumber(Replica replica, int field, long packed) {
        UpdateReader.takeNumber(replica, field, packed);
    }

    public static void setValue(Replica replica, Field field, Bits bits) {
        if (field.type() instanceof ScalarCodec scalar) {
            setNumber(replica, field.index(), scalar.readPacked(new BitReader(bits)));
        } else {
            UpdateReader.takeValue(replica, field.index(), bits);
            UpdateReader.mention(replica, field.index(), true);
        }
    }

    public static void edit(Replica replica, Field field, List<Edit> edits) {
        requireNonNull(replica.edits).take(field, edits);
        UpdateReader.mention(replica, field.index(), true);
    }

    public static long packed(Replica replica, int field) {
        return replica.received.packed(FieldValues.ONLY, field);
    }
}
