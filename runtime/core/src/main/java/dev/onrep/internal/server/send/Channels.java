package dev.onrep.internal.server.send;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.interest.View;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The channels of one client: the queue of those that wait to open, the numbering of the open ones, and those that close. */
public final class Channels implements View.Listener {
    private record Admission(long byNanos, Channel channel) {}

    /** Open channels that may have something to send. */
    public final IndexSet dirty = new IndexSet();

    /** Channels that the client cannot play without, which open however large the backlog. */
    final List<Channel> essential = new ArrayList<>();

    final List<Channel> closing = new ArrayList<>();
    public final Baselines baselines = new Baselines(this);

    /** The game state, before which nothing begins play on the client, and so no call may run. */
    @Nullable
    Channel gate;

    /** Whether this is the client's first round in the level. */
    boolean isNew = true;

    private final Recipient client;
    private final Round round;
    private final Holders holders;
    private final int holderNumber;
    private final LongMap<Channel> byId = new LongMap<>();
    private final ChannelIndices indices;
    private final IndexSet indicesInUse = new IndexSet();
    private final PriorityQueue<Admission> queue = new PriorityQueue<>(Comparator.comparingLong(Admission::byNanos)
            .thenComparingLong(each -> each.channel().actor.state.id()));
    private @Nullable Channel[] byIndex = new Channel[16];

    /** Here as well, so that serving an ordinary channel reads no {@link Channel}. */
    private int[] slotByIndex = new int[16];

    private int delayingPlay;

    Channels(Recipient client, Round round, Holders holders, ChannelIndices indices) {
        this.indices = indices;
        this.client = client;
        this.round = round;
        this.holders = holders;
        holderNumber = holders.join();
    }

    public @Nullable Channel of(TrackedActor actor) {
        return byId.get(actor.state.id());
    }

    Channel at(int index) {
        return requireNonNull(byIndex[index]);
    }

    int slotAt(int index) {
        return slotByIndex[index];
    }

    @Override
    public void relevant(TrackedActor actor) {
        Channel channel = of(actor);
        if (channel == null) {
            channel = new Channel(actor);
            channel.delaysPlay = isNew && actor.source.isBuiltByClients();
            delayingPlay += channel.delaysPlay ? 1 : 0;
            byId.put(actor.state.id(), channel);
            actor.countChannels(1);
            enqueue(channel);
        } else if (channel.closing) {
            closing.remove(channel);
            channel.closing = false;
            actor.forgetEdits();
            if (channel.isOpen()) {
                follow(channel);
            } else {
                enqueue(channel);
            }
        }
        if (channel.isQueued() && actor.source.isEssentialTo(client)) {
            essential.add(channel);
            gate = actor.source.isGameState() ? channel : gate;
        }
    }

    @Override
    public void irrelevant(TrackedActor actor) {
        Channel channel = requireNonNull(of(actor));
        if (channel.isOpen()) {
            baselines.fallBehind(channel, round.number);
            holders.remove(actor.slot, holderNumber, channel.index);
            dirty.clear(channel.index);
        }
        channel.closing = true;
        closing.add(channel);
    }

    @Override
    public boolean isOpen(TrackedActor actor) {
        Channel channel = of(actor);
        return channel != null && channel.isOpen();
    }

    /** A higher priority shortens the wait, and no wait is endless. */
    private void enqueue(Channel channel) {
        long waitNanos =
                (long) Math.min(Limits.SECOND / channel.actor.source.settings().priority(), 1e12f);
        queue.add(new Admission(round.nowNanos + waitNanos, channel));
        if (queue.size() > 2 * byId.size()) {
            queue.removeIf(each -> !each.channel().isQueued());
        }
    }

    /** Returns the next channel to open, which stays in the queue until it has begun to, or null. */
    @Nullable
    Channel nextQueued() {
        while (!queue.isEmpty() && !queue.element().channel().isQueued()) {
            queue.remove();
        }
        return queue.isEmpty() ? null : queue.element().channel();
    }

    void takeMarks() {
        holders.takeMarks(holderNumber, dirty);
    }

    boolean delaysPlay() {
        return delayingPlay > 0;
    }

    void open(Channel channel) {
        channel.index = indices.take(channel.actor, indicesInUse);
        indicesInUse.set(channel.index);
        if (channel.index >= byIndex.length) {
            byIndex = Arrays.copyOf(byIndex, channel.index * 3 / 2);
            slotByIndex = Arrays.copyOf(slotByIndex, byIndex.length);
        }
        byIndex[channel.index] = channel;
        slotByIndex[channel.index] = channel.actor.slot;
        settle(channel);
        if (!channel.closing) {
            follow(channel);
        }
    }

    private void follow(Channel channel) {
        holders.add(channel.actor.slot, holderNumber, channel.index);
        channel.missedRound = round.number;
        baselines.fallBehind(channel, round.number);
        dirty.set(channel.index, channel.writtenRound < round.number);
    }

    /** The channel is closing, and its last record has been written. */
    void forget(Channel channel) {
        if (channel.isOpen()) {
            byIndex[channel.index] = null;
            baselines.forget(channel.index);
            indicesInUse.clear(channel.index);
            indices.release(channel.actor, channel.index);
        }
        settle(channel);
        byId.remove(channel.actor.state.id());
        channel.actor.countChannels(-1);
    }

    private void settle(Channel channel) {
        delayingPlay -= channel.delaysPlay ? 1 : 0;
        channel.delaysPlay = false;
        gate = gate == channel ? null : gate;
    }

    /** The client has left, so no actor may point here any more. */
    void abandon() {
        List<Channel> all = new ArrayList<>();
        byId.forEach(all::add);
        for (Channel channel : all) {
            if (!channel.closing) {
                irrelevant(channel.actor);
            }
            forget(channel);
        }
        holders.leave(holderNumber);
    }
}
