package dev.onrep.internal.server.channel;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.visibility.Clearance;
import dev.onrep.internal.server.visibility.FieldFilter;
import dev.onrep.internal.world.MoveLog;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The channels of one client in one level, and the only writer of those. Interest decides which there are and what each may
 * carry. Sending then reports how far each has come.
 */
public final class Channels {
    /** What the channels of all clients in a level share. */
    public record Shared(
            Round round,
            ActorTable actors,
            ChangeScanner changes,
            DirtyMarks marks,
            ChannelIndices indices,
            MoveLog places) {}

    public final Baselines baselines;
    public final Priorities priorities;

    private final Shared shared;
    private final Round round;
    private final int markColumn;
    private final LongMap<Channel> byId = new LongMap<>();

    /** The slots of the actors that the client should hold, which are those with a channel that is not closing. */
    private final IndexSet held = new IndexSet();

    private final SpawnQueue queue = new SpawnQueue();

    /** Queued channels that open however large the backlog, because the client cannot play without them or has predicted them. */
    private final Set<Channel> urgent = new LinkedHashSet<>();

    /** Unopened channels that sending may need in any round, because their spawn is partly written or a child's spawn waits for it. */
    private final Set<Channel> underWay = new LinkedHashSet<>();

    /** The placed actors that were relevant at the join and have yet to open. None begins play on the client until all have. */
    private final Set<Channel> placedAtJoin = new HashSet<>();

    private final Set<Channel> closing = new LinkedHashSet<>();
    private final List<Channel> closed = new ArrayList<>();
    private final IndexSet indicesInUse = new IndexSet();

    /** The common indices whose channels are open and not closing. */
    private final IndexSet followedCommon = new IndexSet();

    /** The indices of the channels whose clearance may be other than the public one. */
    private final IndexSet personal = new IndexSet();

    private @Nullable Channel[] byIndex = new Channel[16];

    /** Each channel's slot is copied here, so that serving an ordinary channel reads no {@link Channel}. */
    private int[] slotByIndex = new int[16];

    private @Nullable Channel unopenedGameState;
    private boolean firstRound = true;

    public Channels(Shared shared) {
        this.shared = shared;
        round = shared.round();
        baselines = new Baselines(round);
        priorities = new Priorities(shared.places());
        markColumn = shared.marks().join();
    }

    public @Nullable Channel withId(long actorId) {
        return byId.get(actorId);
    }

    /** {@return the channel of an actor that the client should hold, or null} */
    public @Nullable Channel heldFor(TrackedActor actor) {
        return holds(actor) ? byId.get(actor.id) : null;
    }

    public Channel at(int index) {
        return requireNonNull(byIndex[index]);
    }

    public int slotAt(int index) {
        return slotByIndex[index];
    }

    /** {@return whether the client should hold an actor, whose spawn may still be in the queue} */
    public boolean holds(TrackedActor actor) {
        return held.get(actor.slot);
    }

    /** {@return the slots of all actors that the client should hold} The caller must not modify the set. */
    public IndexSet heldSlots() {
        return held;
    }

    /** {@return whether the client has been sent an actor, and should go on holding it} */
    public boolean hasSent(TrackedActor actor) {
        Channel channel = heldFor(actor);
        return channel != null && channel.isOpen();
    }

    public int closingCount() {
        return closing.size();
    }

    /** {@return whether the client has gained an actor in this round, and has yet to be sent it} */
    public boolean isNew(Channel channel) {
        return !channel.isOpen() && channel.wasGainedIn(round.number());
    }

    public boolean isFirstRound() {
        return firstRound;
    }

    /** {@return the channel of the game state, until that is open} Nothing begins play on the client before then, so no call may run. */
    public @Nullable Channel unopenedGameState() {
        return unopenedGameState;
    }

    public boolean awaitsPlacedActors() {
        return !placedAtJoin.isEmpty();
    }

    /** {@return the queued channel after another, or with null the first} */
    public @Nullable Channel nextQueued(@Nullable Channel after) {
        return queue.next(after);
    }

    /** {@return a snapshot of the queued channels that open ahead of the budget} */
    public List<Channel> urgent() {
        return urgent.isEmpty() ? List.of() : new ArrayList<>(urgent);
    }

    /** {@return a snapshot of the other unopened channels that sending may need out of their turn} */
    public List<Channel> underWay() {
        return underWay.isEmpty() ? List.of() : new ArrayList<>(underWay);
    }

    /** {@return for 64 indices, a bit for each channel that cannot take the update which most clients share} */
    public long exceptionsIn(int block) {
        return personal.word(block) | baselines.withOwnBaselineIn(block);
    }

    /** {@return whether an index is that of an open, public channel whose state of a round the client has acknowledged} */
    public boolean hasPublicState(int index, long stateRound) {
        return indicesInUse.get(index)
                && (exceptionsIn(index >>> 6) & (1L << index)) == 0
                && baselines.frontier() >= stateRound;
    }

    public boolean isAtRest() {
        return queue.isEmpty() && closing.isEmpty() && !baselines.anyDirty();
    }

    /**
     * {@return the channel of an actor that has been found relevant} This makes a channel if there is none, and revives one that is
     * closing.
     */
    public Channel hold(TrackedActor actor) {
        Channel channel = byId.get(actor.id);
        if (channel == null) {
            channel = new Channel(actor);
            byId.put(actor.id, channel);
            shared.changes().addChannel(actor);
            enqueue(channel);
            if (firstRound && actor.isPlaced) {
                placedAtJoin.add(channel);
            }
        } else if (channel.isClosing()) {
            closing.remove(channel);
            channel.setEnding(null);
            if (channel.isOpen()) {
                follow(channel);
            } else if (channel.isQueued()) {
                enqueue(channel);
            }
        }
        if (channel.isOpen() && !actor.looksAlikeToAll() && channel.clearance() != Clearance.PUBLIC) {
            // Its first added component may have set the owner's updates apart.
            personal.set(channel.index());
        }
        if (!held.get(actor.slot)) {
            channel.gainIn(round.number());
        }
        held.set(actor.slot);
        return channel;
    }

    /** Begins to close a channel. The channel is removed once its pending calls and state have entered the stream. */
    public void close(Channel channel, Channel.Ending why) {
        held.clear(channel.actor.slot);
        dequeue(channel);
        if (channel.isOpen()) {
            baselines.pause(channel.index());
            if (followedCommon.get(channel.index())) {
                followedCommon.clear(channel.index());
            } else {
                shared.marks().remove(channel.actor.slot, markColumn, channel.index());
            }
        }
        channel.setEnding(why);
        closing.add(channel);
    }

    public void openUrgently(Channel channel, boolean isGameState) {
        if (channel.isQueued()) {
            urgent.add(channel);
            unopenedGameState = isGameState ? channel : unopenedGameState;
        }
    }

    /** Marks the channel of an actor that the client has predicted, and whose id it is about to be sent. */
    public void confirmPredicted(Channel channel) {
        channel.markPredicted();
        openUrgently(channel, false);
    }

    /** Has a channel cleared in each round until it is open, whatever its place in the queue. */
    public void markUnderWay(Channel channel) {
        if (!channel.isOpen()) {
            underWay.add(channel);
        }
    }

    /** Stores the gate's latest clearance for a channel. A new clearance makes the channel dirty, even if no field has changed. */
    public void setClearance(Channel channel, Clearance next) {
        if (next != channel.clearance()) {
            channel.setClearance(next);
            if (channel.isOpen()) {
                personal.set(channel.index());
                baselines.markDirty(channel.index());
                baselines.breakChain(channel.index());
            }
        }
    }

    /** Records that a channel has passed every rule in this round, and that its actor's row is ready. */
    public void markCleared(Channel channel) {
        channel.clearIn(round.number());
    }

    /**
     * {@return whether this round's state of a channel may be sent} An open channel must pass the gate in each round only if game code
     * decides its visibility. All other rules change through events, which update its clearance in their round.
     */
    public boolean isCleared(Channel channel) {
        return !channel.isClosing()
                && (channel.wasClearedIn(round.number())
                        || (channel.isOpen()
                                && !channel.actor.isPolled()
                                && !shared.actors().withVisibleIf.get(channel.actor.slot)));
    }

    /** {@return what may be sent of the open channel with an index, from a baseline} */
    public FieldFilter filterAt(int index, long baseline) {
        if (!personal.get(index)) {
            return FieldFilter.plain(Audience.OTHER);
        }
        Channel channel = at(index);
        Clearance clearance = channel.clearance();
        personal.set(index, !clearance.isPublicSince(baseline, channel.actor.looksAlikeToAll()));
        return clearance.filterSince(baseline);
    }

    /** {@return true if the client is sure to have an actor's present state by the time that it reads what enters the stream next} */
    public boolean isUpToDate(Channel channel) {
        if (!channel.isOpen()) {
            return false;
        }
        long has = Math.max(baselines.streamed(channel.index()), baselines.of(channel.index()));
        return channel.clearance().filterSince(has).sendsOnlyStampedFields()
                && channel.actor.isUnchangedSince(has, round);
    }

    /** Marks the channels of the actors that this round has found changed. */
    public void takeDirtyMarks() {
        baselines.takeMarks(shared.marks(), markColumn, followedCommon);
    }

    public void countWaitingCalls(Channel channel, int change) {
        channel.countWaitingCalls(change);
    }

    /** Records that the first part of a large spawn has entered the stream. */
    public void beginOpening(Channel channel) {
        dequeue(channel);
        channel.beginOpening();
    }

    /** Opens a channel whose whole spawn, with the state of a round, has entered the stream. */
    public void open(Channel channel, long stateRound) {
        stopWaiting(channel);
        int index = shared.indices().take(channel.actor, indicesInUse);
        channel.open(index);
        indicesInUse.set(index);
        if (index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, index * 3 / 2);
            slotByIndex = Arrays.copyOf(slotByIndex, byIndex.length);
        }
        byIndex[index] = channel;
        slotByIndex[index] = channel.actor.slot;
        personal.set(index, channel.clearance() != Clearance.PUBLIC);
        baselines.open(index, stateRound);
        if (!channel.isClosing()) {
            follow(channel);
        }
    }

    /** Offers each closing channel to a writer, and removes those for which it returns true, having written their last record. */
    public void removeClosing(Predicate<Channel> writeEnd) {
        if (!closing.isEmpty()) {
            closing.removeIf(channel -> {
                boolean ended = writeEnd.test(channel);
                if (ended) {
                    remove(channel);
                }
                return ended;
            });
        }
    }

    /** Subtracts the removed channels from their actors' counts. That writes rows, so it waits until sending is over. */
    public void endRound() {
        for (int i = 0; i < closed.size(); i++) {
            shared.changes().removeChannel(closed.get(i).actor);
        }
        closed.clear();
        firstRound = false;
    }

    /** Removes all channels of a client that has left, so that no shared table refers to them. */
    public void abandon() {
        byId.forEach(channel -> {
            if (!channel.isClosing()) {
                close(channel, Channel.Ending.IRRELEVANT);
            }
        });
        removeClosing(channel -> true);
        endRound();
        shared.marks().leave(markColumn);
    }

    /** Queues a spawn. A higher priority gives an earlier due time, and every due time is finite, so no spawn starves. */
    private void enqueue(Channel channel) {
        channel.queueUntil(round.nowNanos() + (long) Math.min(Limits.SECOND / priorities.of(channel.actor), 1e12f));
        queue.add(channel);
    }

    private void dequeue(Channel channel) {
        if (channel.isQueued()) {
            queue.remove(channel);
            forget(urgent, channel);
        }
    }

    private void stopWaiting(Channel channel) {
        dequeue(channel);
        forget(underWay, channel);
        forget(placedAtJoin, channel);
        unopenedGameState = unopenedGameState == channel ? null : unopenedGameState;
    }

    /** Most channels are never in these sets, so the test for emptiness saves computing their hash codes. */
    private static void forget(Set<Channel> some, Channel channel) {
        if (!some.isEmpty()) {
            some.remove(channel);
        }
    }

    /** Has each change of the actor mark the channel dirty from now on. */
    private void follow(Channel channel) {
        if (shared.indices().isCommon(channel.index() >>> 6)) {
            followedCommon.set(channel.index());
            shared.marks().setCommon(channel.actor.slot, channel.index());
        } else {
            shared.marks().add(channel.actor.slot, markColumn, channel.index());
        }
        baselines.resume(channel.index());
    }

    private void remove(Channel channel) {
        if (channel.isOpen()) {
            byIndex[channel.index()] = null;
            baselines.remove(channel.index());
            indicesInUse.clear(channel.index());
            if (shared.indices().release(channel.actor, channel.index())) {
                shared.marks().forgetCommon(channel.actor.slot, channel.index());
            }
        }
        stopWaiting(channel);
        byId.remove(channel.actor.id);
        closed.add(channel);
    }
}
