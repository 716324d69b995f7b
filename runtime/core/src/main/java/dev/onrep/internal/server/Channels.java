package dev.onrep.internal.server;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.link.SentPacket;
import dev.onrep.internal.state.LongMap;
import dev.onrep.internal.state.Ticks;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The channels of one client: the queue of those that wait to open, the numbering of the open ones, and their acks. */
final class Channels {
    /** Open channels that may have something to send. */
    final IndexSet dirty = new IndexSet();

    /** Open channels that are out of range and in their grace. */
    final IndexSet far = new IndexSet();

    /** The slots of the actors that have a channel here, in any state. */
    final IndexSet slots = new IndexSet();

    /** Channels that the next frame must open, or bring up to date, however large the backlog. */
    final List<Channel> urgent = new ArrayList<>();

    /** Channels that were open until this tick. They stay in the table until the frame is written, so none reopens in it. */
    final List<Channel> closed = new ArrayList<>();

    private final LongMap<Channel> byActor = new LongMap<>();
    private final List<@Nullable Channel> byIndex = new ArrayList<>();
    private final BitSet indicesInUse = new BitSet();
    private final PriorityQueue<Channel> queue =
            new PriorityQueue<>(Comparator.<Channel>comparingLong(channel -> channel.admitByNanos)
                    .thenComparingLong(channel -> channel.actor.id));
    private final Changes changes;

    // What each tick needs of an open channel is kept here by index, so that serving one reads no Channel.
    private ServerActor[] actorByIndex = new ServerActor[16];
    private int[] slotByIndex = new int[16];

    /** For each index its baseline, and then the tick of its latest update. */
    private long[] ticks = new long[32];

    private int queued;
    private int delayingPlay;

    Channels(Changes changes) {
        this.changes = changes;
    }

    @Nullable
    Channel of(ServerActor actor) {
        return slots.get(actor.slot) ? byActor.get(actor.id) : null;
    }

    ServerActor actorAt(int index) {
        return actorByIndex[index];
    }

    /** The slot of an open channel's actor, or else NOWHERE. */
    int slotAt(int index) {
        return slotByIndex[index];
    }

    /** The client is known to have the actor's state of this tick or a later one. NEVER until the spawn is acknowledged. */
    long baseline(int index) {
        return ticks[2 * index];
    }

    void advanceBaseline(int index, long tick) {
        ticks[2 * index] = Math.max(ticks[2 * index], tick);
    }

    long sentTick(int index) {
        return ticks[2 * index + 1];
    }

    void sent(int index, long tick) {
        ticks[2 * index + 1] = tick;
        dirty.clear(index);
    }

    /** One more than the highest index that has been used. */
    int indexLimit() {
        return byIndex.size();
    }

    @Nullable
    Channel at(int index) {
        return byIndex.get(index);
    }

    /** A higher priority shortens the wait, and no wait is endless. */
    Channel enqueue(ServerActor actor, long nowNanos, boolean delaysPlay) {
        Channel channel = new Channel(actor, this);
        channel.admitByNanos = nowNanos + (long) Math.min(Limits.SECOND / actor.source.settings().priority, 1e12f);
        channel.delaysPlay = delaysPlay;
        delayingPlay += delaysPlay ? 1 : 0;
        byActor.put(actor.id, channel);
        slots.set(actor.slot);
        queue.add(channel);
        queued++;
        return channel;
    }

    boolean hasQueued() {
        return queued > 0;
    }

    boolean delaysPlay() {
        return delayingPlay > 0;
    }

    /** The next to open, which the caller must open or close. Only if {@link #hasQueued}. */
    Channel nextQueued() {
        while (queue.element().state != Channel.State.QUEUED) {
            queue.remove();
        }
        return queue.remove();
    }

    void open(Channel channel) {
        changes.beforeOpening(channel.actor);
        leaveQueue(channel, Channel.State.OPEN);

        channel.index = indicesInUse.nextClearBit(0);
        indicesInUse.set(channel.index);
        if (channel.index == byIndex.size()) {
            byIndex.add(channel);
        } else {
            byIndex.set(channel.index, channel);
        }
        if (channel.index == slotByIndex.length) {
            actorByIndex = Arrays.copyOf(actorByIndex, 2 * channel.index);
            slotByIndex = Arrays.copyOf(slotByIndex, 2 * channel.index);
            ticks = Arrays.copyOf(ticks, 4 * channel.index);
        }
        actorByIndex[channel.index] = channel.actor;
        slotByIndex[channel.index] = channel.actor.slot;
        channel.actor.holders.add(channel);
        changes.holdersChanged(channel.actor);
    }

    void close(Channel channel) {
        if (channel.state == Channel.State.QUEUED) {
            leaveQueue(channel, Channel.State.CLOSED);
            forget(channel);
        } else if (channel.state == Channel.State.OPEN) {
            channel.state = Channel.State.CLOSED;
            dirty.clear(channel.index);
            far.clear(channel.index);
            slotByIndex[channel.index] = ServerActor.NOWHERE;
            Arrays.fill(ticks, 2 * channel.index, 2 * channel.index + 2, Ticks.NEVER);
            channel.actor.holders.remove(channel);
            changes.holdersChanged(channel.actor);
            closed.add(channel);
        }
    }

    void endTick() {
        for (int i = 0; i < closed.size(); i++) {
            Channel channel = closed.get(i);
            byIndex.set(channel.index, null);
            indicesInUse.clear(channel.index);
            forget(channel);
        }
        closed.clear();

        urgent.clear();
        if (queue.size() > 2 * queued) {
            queue.removeIf(channel -> channel.state != Channel.State.QUEUED);
        }
    }

    /** The client has left, so no actor may point here any more. */
    void abandon() {
        byIndex.stream().filter(Objects::nonNull).forEach(this::close);
    }

    void resolved(SentPacket packet, boolean delivered) {
        for (int i = 0; i < packet.channels.size(); i++) {
            int index = packet.channels.get(i);
            // The packet may be about an earlier holder of the index. Then the baseline is NEVER or later than its
            // tick.
            if (index >= byIndex.size() || baseline(index) == Ticks.NEVER) {
                continue;
            }
            if (delivered) {
                advanceBaseline(index, packet.tick);
            } else if (sentTick(index) == packet.tick) {
                // Any later update holds all that this one did, so only the loss of the latest matters.
                dirty.set(index);
            }
        }
    }

    private void leaveQueue(Channel channel, Channel.State state) {
        channel.state = state;
        queued--;
        delayingPlay -= channel.delaysPlay ? 1 : 0;
    }

    private void forget(Channel channel) {
        byActor.remove(channel.actor.id);
        slots.clear(channel.actor.slot);
    }
}
