package dev.onrep.internal.replica;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.motion.TransformUpdate;
import dev.onrep.internal.protocol.Motion;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.NetCore;
import dev.onrep.spi.CallRouter;
import dev.onrep.spi.NetObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a client knows of one actor, or of a component that was added to one: the server's values as received, and its own live values as
 * last seen.
 */
public final class Replica {

    static final int NO_CHANNEL = -1;

    public final long id;
    public final ClassLayout layout;

    /** Null if the constructor threw, or a prediction has ended the actor. Its updates must still be read, to find the ones after them. */
    public @Nullable NetCore core;

    /** This replica, or that of the component's actor, which has the channel. */
    public final Replica root;

    /** An actor's added components. */
    public final List<Replica> added = new ArrayList<>(0);

    /** The added components that the server's updates cover, in their order on the wire. One that is ending is no longer among them. */
    List<Replica> listed = List.of();

    public final FieldValues received;
    public FieldValues live;

    /** The fields whose live value may differ from the one received. */
    final FieldSet stale = new FieldSet();

    /** The fields that the server has just sent, or whose references have just changed. */
    final FieldSet mentioned = new FieldSet();

    /** The fields that were visible after the last update, and so not this client's to write. */
    final FieldSet wasVisible = new FieldSet();

    /** Whether the server has sent another transform, or has stopped sending it. */
    boolean moved;

    /** Whether the actor has teleported or changed its parent since the last assignment. */
    boolean teleported;

    /**
     * By the number of a field on the wire, the rounding error of each quantized number, so that a replay starts from exactly the
     * server's values.
     */
    Map<Integer, List<Long>> remainders = Map.of();

    /** Whether anything that decides which fields are visible has changed since {@link #wasVisible} was set. */
    boolean mayHaveOtherVisibility;

    /** Null until just before the replica's first assignment. */
    @Nullable
    PendingCallbacks callbacks;

    long tick = Ticks.NEVER;

    /** The server's rounds of the last two states, or 0 for one that no update may build on. */
    long round;

    long roundBefore;

    /** The mark of the {@link ReplicaSet} that has this replica. */
    int setMark;

    int channel = NO_CHANNEL;
    long openedTick;

    /** How many of the added components have predicted calls. */
    private int predictingComponents;

    /** Whether predictions may have written to the actor, so that it rolls back. */
    private boolean predicted;

    final FieldSet switchedOn = new FieldSet();

    /** Null unless the class has a field whose value can change in place. */
    final @Nullable ReplicaEdits edits;

    Replica(long id, ClassLayout layout, @Nullable NetCore core, @Nullable Replica actor) {
        root = actor == null ? this : actor;

        this.id = id;
        this.layout = layout;
        this.core = core;
        received = new FieldValues(layout, 1, 0);
        live = new FieldValues(layout);
        for (int field = 0; field < layout.fieldCount(); field++) {
            stale.set(field);
        }
        edits = layout.hasMutable ? new ReplicaEdits(this) : null;
    }

    /** Sets the components that the state which is about to be read covers. */
    void list(List<Replica> components) {
        listed = components;
        components.forEach(component -> component.mayHaveOtherVisibility = true);
    }

    /** {@return the added components, and then this replica} */
    public List<Replica> members() {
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

    /** Returns by how much a number changed from the state before the last to the last. */
    long lastStep(int field) {
        long note = received.cell(FieldValues.ONLY, 2 * field + 1);
        return (int) (note >>> Integer.SIZE) == (int) round ? (int) note : 0;
    }

    /** Keeps a number's step with its round, so that the next state need not clear the steps of the fields that it leaves alone. */
    void noteStep(int field, long step, long inRound) {
        received.setCell(
                FieldValues.ONLY, 2 * field + 1, (inRound << Integer.SIZE) | Integer.toUnsignedLong((int) step));
    }

    /** Notes that a newer state has been read, with its round if later updates may build on it, and otherwise with 0. */
    void advanceTo(long stateTick, long stateRound) {
        tick = stateTick;
        // A smoothed field counts as movement, so the smoother needs a point even if the transform has not changed.
        moved |= !layout.smoothed().isEmpty();
        roundBefore = stateRound == 0 ? 0 : round;
        round = stateRound;
    }

    public boolean liveAgrees(Field field) {
        return live.agrees(field, received, FieldValues.ONLY);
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
    public boolean isVisible(Field field) {
        int index = field.index();
        return root.channel != NO_CHANNEL
                && switchedOn.get(index)
                && layout.isVisible(index, Audience.of(root.packed(BuiltIn.AUDIENCE)), false)
                && (!BuiltIn.isTransform(index) || packed(BuiltIn.REPLICATES_MOVEMENT) != 0);
    }

    /** Whether this client owns the actor, and it or one of its components has predicted calls. */
    public boolean isPredictable() {
        return root.predicts() && root.isVisible(root.layout.field(BuiltIn.PREDICTION_ACK));
    }

    private boolean predicts() {
        return layout.predicts() || predictingComponents > 0;
    }

    void addComponent(Replica component) {
        added.add(component);
        predictingComponents += component.layout.predicts() ? 1 : 0;
    }

    void removeComponent(Replica component) {
        if (added.remove(component) && component.layout.predicts()) {
            predictingComponents--;
        }
    }

    /** Marks the actor as not owned by this client, because it is no longer relevant. */
    public void disown() {
        received.setPacked(FieldValues.ONLY, BuiltIn.AUDIENCE, Audience.OTHER.code());
        refresh(BuiltIn.AUDIENCE);
    }

    /** {@return whether a field's live value may differ from the one received} */
    public boolean isStale(int field) {
        return stale.get(field);
    }

    /** Has the next assignment write a field, if it is visible. */
    public void markStale(int field) {
        stale.set(field);
    }

    /** {@return whether a field was visible after the last update} */
    public boolean wasVisible(int field) {
        return wasVisible.get(field);
    }

    /** Has the next assignment write a field, even one that is no longer visible. */
    public void refresh(int field) {
        stale.set(field);
        mentioned.set(field);
    }

    public NetObject object() {
        return requireNonNull(core).object();
    }

    /** Prefetches what assigning the newly received fields will need. The result only keeps the loads from being optimized away. */
    int prefetch() {
        if (core == null) {
            return 0;
        }
        int sum = live.prefetch(Math.max(0, mentioned.next(0))) + (CallRouter.of(core.object()) == null ? 0 : 1);
        return moved && core instanceof ActorCore actor
                ? sum + actor.movement.prefetch() + (actor.ownership.owner() == null ? 0 : 1)
                : sum;
    }

    public boolean isOpen() {
        return channel != NO_CHANNEL;
    }

    public boolean hasTeleported() {
        return teleported;
    }

    public boolean isPredicted() {
        return predicted;
    }

    public void setPredicted(boolean on) {
        predicted = on;
    }

    /** {@return the tick of the latest state} */
    public long stateTick() {
        return tick;
    }

    /** {@return the tick at which the server sampled the latest state} For an actor with an update frequency that can be an earlier one. */
    public long sampledTick() {
        return Motion.sampledTick(packed(BuiltIn.MOTION), packed(BuiltIn.SAMPLED_AT), tick);
    }

    /** Gives the replica another object, or none. A new one is assigned all that has been received. */
    void replaceCore(@Nullable NetCore next) {
        core = next;
        live = new FieldValues(layout);
        callbacks = null;
        wasVisible.clear();
        mayHaveOtherVisibility = true;
        moved = true;
        for (int field = 0; field < layout.fieldCount(); field++) {
            stale.set(field);
            mentioned.set(field, switchedOn.get(field));
        }
        if (edits != null) {
            edits.inPlace.clear();
            edits.keyOrders.clear();
        }
    }

    /** Hands the smoothed fields that have just been assigned to their trails. */
    public void feedSmoothedFields() {
        if (core != null && !layout.smoothed().isEmpty()) {
            core.smoothedFields()
                    .received(
                            Ticks.seconds(root.sampledTick()),
                            root.isVisible(root.layout.field(BuiltIn.TRANSFORM))
                                    ? Motion.intervalSeconds(root.packed(BuiltIn.MOTION))
                                    : 0);
        }
    }

    /** Sets the rounding errors that the next assignment adds back, by each field's number on the wire. */
    public void setRemainders(Map<Integer, List<Long>> byNumber) {
        remainders = byNumber;
    }

    /**
     * Hands the transform that has just been assigned to the actor's smoother, or tells the smoother that transforms have stopped coming.
     */
    public void feedSmoothing(ServerClock clock) {
        boolean transformChanged = moved && root == this;
        moved = false;
        teleported = false;
        if (!transformChanged) {
            return;
        }
        Movement movement = requireNonNull(core).actorCore().movement;
        if (isVisible(layout.field(BuiltIn.TRANSFORM))) {
            long motion = packed(BuiltIn.MOTION);
            clock.noteMotion(motion);
            movement.follow(
                    new TransformUpdate(
                            Ticks.seconds(sampledTick()),
                            Motion.intervalSeconds(motion),
                            clock.viewSeconds(0),
                            layout.movesUnevenly()),
                    clock);
        } else {
            movement.unfollow();
        }
    }
}
