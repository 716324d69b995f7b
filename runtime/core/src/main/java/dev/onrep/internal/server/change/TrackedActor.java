package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.collection.EditHistory;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.ReplicationSettings;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Downgrader;
import dev.onrep.wire.EncodedValue;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The server's record of one actor, or of a component that was added to one. Only this package writes it. The later phases see the actor as
 * of the round's events, and not as it is live.
 */
public final class TrackedActor {
    /** The live actor or component. Sending never reads its fields. */
    public final NetCore core;

    public final long id;
    public final ClassLayout layout;

    /** This record, or that of the component's actor. */
    public final TrackedActor root;

    /** The slot is small and reused, so that each phase can keep its data on actors in arrays and bit sets. */
    public final int slot;

    final Page page;

    /** Whether each client builds its own copy along with the level. */
    public final boolean isPlaced;

    // What the game has done since events were last applied.
    boolean hasEvents;
    boolean flushed;
    boolean settingsChanged;
    boolean destroyed;
    boolean needsAck;

    /** The inputs that the row has for clients that resimulate the actor. */
    List<Input> sharedInputs = List.of();

    // The actor's state as of the last events that were applied.
    @Nullable
    RpcEndpoint owner;

    boolean autonomous;
    boolean polled;
    boolean global;
    float priority;
    float cullDistance;
    boolean placeless;
    boolean leaving;
    boolean listedAsDestroyed;
    boolean everReplicated;
    boolean pristine;
    boolean hasState;

    /** How many clients have a channel for the actor. */
    int channels;

    /** Whether it waits to be compared for a further client that has gained it. */
    boolean renewed;

    // The latest round in which each of these happened.
    long hookRound;
    long forcedRound;
    long spawnReadRound;
    long addedRound = Round.NEVER;
    long changedBitsRound;

    /** This actor's part of {@link Round#changedBytes} in {@link #changedBitsRound}. */
    long changedBits;

    /** Null until a component is added to this actor. */
    @Nullable
    AddedComponents added;

    @Nullable
    BitSet switchedOff;

    private @Nullable LongMap<EditHistory> histories;

    /** Null until one of its built components is destroyed. */
    @Nullable
    EndedComponents ended;

    /** Null unless the actor is attached, and some client has been denied its parent. */
    @Nullable
    WorldPlace worldPlace;

    TrackedActor(NetCore core, @Nullable TrackedActor actor, Page page, int row) {
        this.core = core;
        this.page = page;
        id = core.id;
        layout = page.layout;
        root = actor == null ? this : actor;
        slot = page.firstSlot + row;
        ReplicationSettings settings = core.actorCore().settings;
        isPlaced = core.actorCore().isBuiltByClients();
        pristine = isPlaced && settings.has(ReplicationSettings.Flag.INITIALLY_DORMANT);
        everReplicated = settings.replicates();
    }

    public ActorCore actor() {
        return core.actorCore();
    }

    /** Returns whether a client other than the owner's holds the actor. */
    boolean isHeldByOthers() {
        return channels > (owner == null ? 0 : 1);
    }

    /** {@return this actor's part of {@link Round#changedBytes}, which only the first caller in a round gets} */
    public long takeChangedBytes(Round round) {
        long bytes = changedBitsRound == round.number() ? changedBits / 8 : 0;
        changedBits = 0;
        return bytes;
    }

    int row() {
        return Page.rowOf(slot);
    }

    /** {@return the added components, in the order that updates go through them} */
    public List<TrackedActor> components() {
        return added == null ? List.of() : added.members;
    }

    /** {@return the last round in which this actor gained or lost a component} */
    public long componentsChangedIn() {
        return added == null ? Round.NEVER : added.changedRound;
    }

    /** {@return the round in which this component was added} */
    public long addedIn() {
        return addedRound;
    }

    /** {@return the round in which a field last changed} */
    public long changedIn(int field) {
        return Stamps.round(page.stamp(row(), field));
    }

    /** {@return false for a {@code CUSTOM} field that {@code preReplication} has switched off} */
    public boolean isFieldOn(int field) {
        return switchedOff == null || !switchedOff.get(field);
    }

    /** {@return whether its owner is sent the same updates as other clients, once that client knows its role} */
    public boolean looksAlikeToAll() {
        return !page.dependsOnAudience && added == null;
    }

    public Audience audienceOf(RpcEndpoint client) {
        return Audience.of(root.owner == client, root.autonomous);
    }

    /** {@return the id of the actor that its row says it is attached to, or 0} */
    public long parentId() {
        return page.packed(row(), BuiltIn.PARENT);
    }

    /** {@return the round that has the last state of the built component to which a field belongs, or NEVER while that lives} */
    public long componentEndedIn(int field) {
        return ended == null ? Round.NEVER : ended.byField[field];
    }

    /** {@return the same for the built component to which an RPC belongs} */
    public long componentEndedIn(RemoteMethod method) {
        return ended == null ? Round.NEVER : ended.byMethod[method.index()];
    }

    /** {@return its place in the world, for a client whose clearance hides its parent} */
    public WorldPlace worldPlace() {
        return requireNonNull(worldPlace);
    }

    /** {@return whether its relevancy needs no place} The game may then never have given it one. */
    public boolean isPlaceless() {
        return placeless;
    }

    /** {@return the cull distance that decides its relevancy, which may be infinite} */
    public float cullDistance() {
        return cullDistance;
    }

    public float priority() {
        return priority;
    }

    /** {@return whether the actor's settings make it relevant to all players, wherever they are} */
    public boolean isGlobal() {
        return global;
    }

    /** {@return whether an {@code isNetRelevantFor} override affects the actor's relevancy, which can then change without any event} */
    public boolean isPolled() {
        return polled;
    }

    /** {@return whether the actor still has its slot, which it loses at the end of the round that destroys it} */
    public boolean isTracked() {
        return page.actors[row()] == this;
    }

    public boolean isAwake() {
        return Page.has(root.page.awake, root.row());
    }

    /** {@return after the scan, false if the actor's update frequency has kept its row from being compared in this round} */
    public boolean isFresh(Round round) {
        return !isSampled() || wasCompared(round);
    }

    boolean isSampled() {
        return Page.has(page.awake & page.hasFrequency, row());
    }

    boolean wasCompared(Round round) {
        return forcedRound == round.number() || (isAwake() && Page.has(page.compared, row()));
    }

    /** {@return whether this round's events include the actor's end} */
    public boolean isLeaving() {
        return leaving;
    }

    /** {@return whether the game has destroyed the actor, or its level has ended} */
    public boolean isDestroyed() {
        return core.isDestroyed();
    }

    /** {@return whether the actor is placed, initially dormant and never flushed, so that each client's own copy is right} */
    public boolean isPristine() {
        return pristine;
    }

    /**
     * {@return whether the actor's row has been filled, or will be in this round} Until then no client can have a channel for the actor.
     */
    public boolean hasState() {
        return hasState;
    }

    /** {@return whether a client with a protocol builds its own copy along with the level} */
    public boolean isPlacedFor(int protocol) {
        return isPlaced && layout.since() <= protocol;
    }

    /** {@return whether clients build the actor with the level, and so must be sent its destruction even if they have no channel} */
    public boolean isKnownToAll() {
        return everReplicated && isPlaced;
    }

    public boolean hasEvents() {
        return hasEvents;
    }

    public boolean isFlushed() {
        return root.flushed;
    }

    /** {@return whether a field has the same value in the only row of {@code live} as in this actor's row} */
    public boolean agrees(Field field, FieldValues live) {
        return live.agrees(field, page.values, row());
    }

    /** {@return whether a collection's edits since a baseline were written} If not, the caller must append the whole value. */
    public boolean writeEdits(BitWriter out, Field field, long baseline, EncodedValue whole, Downgrader downgrader) {
        return requireNonNull(requireNonNull(histories).get(field.index()))
                .write(out, field.type(), baseline, whole, downgrader);
    }

    boolean hasVisibleIf() {
        return !layout.guarded().isEmpty()
                || (added != null && added.members.stream().anyMatch(TrackedActor::hasVisibleIf));
    }

    EditHistory history(int field) {
        histories = histories == null ? new LongMap<>() : histories;
        EditHistory history = histories.get(field);
        if (history == null) {
            history = new EditHistory();
            histories.put(field, history);
        }
        return history;
    }

    /** {@return whether a client owns the actor} */
    public boolean isOwned() {
        return root.owner != null;
    }

    /** {@return true if no field has changed after a round} The answer is false wherever finding out would be slow. */
    public boolean isUnchangedSince(long baseline, Round round) {
        return baseline >= round.number() - Page.RECENT_ROUNDS
                && !page.hasComponentHistory(row())
                && page.changedSince(row(), baseline) == 0;
    }
}
