package dev.onrep.internal.server;

import dev.onrep.internal.link.Limits;
import dev.onrep.internal.link.SentPacket;
import dev.onrep.internal.state.LongMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The channels of one client: the queue of those that wait to open, the numbering of the open ones, and their acks. */
final class Channels {
    /** Open channels that may have something to send. */
    final BitSet dirty = new BitSet();

    /** Open channels that are out of range and in their grace. */
    final BitSet far = new BitSet();

    /** Channels that the next frame must open, or bring up to date, however large the backlog. */
    final List<Channel> urgent = new ArrayList<>();

    /** Channels whose actors were destroyed in this tick. */
    final List<Channel> doomed = new ArrayList<>();

    /** Channels that were open until this tick. They stay in the table until the frame is written, so none reopens in it. */
    final List<Channel> closed = new ArrayList<>();

    private final LongMap<Channel> byActor = new LongMap<>();
    private final List<@Nullable Channel> byIndex = new ArrayList<>();
    private final BitSet indicesInUse = new BitSet();
    private final PriorityQueue<Channel> queue =
            new PriorityQueue<>(Comparator.<Channel>comparingLong(channel -> channel.admitByNanos)
                    .thenComparingLong(channel -> channel.actor.source.id()));
    private int queued;
    private int delayingPlay;

    @Nullable
    Channel of(ServerActor actor) {
        return byActor.get(actor.source.id());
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
        byActor.put(actor.source.id(), channel);
        actor.channels.add(channel);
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

    void open(Channel channel, long tick) {
        leaveQueue(channel, Channel.State.OPEN);
        channel.openedTick = tick;
        channel.index = indicesInUse.nextClearBit(0);
        indicesInUse.set(channel.index);
        if (channel.index == byIndex.size()) {
            byIndex.add(channel);
        } else {
            byIndex.set(channel.index, channel);
        }
    }

    void close(Channel channel) {
        if (channel.state == Channel.State.QUEUED) {
            leaveQueue(channel, Channel.State.CLOSED);
            forget(channel);
        } else if (channel.state == Channel.State.OPEN) {
            channel.state = Channel.State.CLOSED;
            dirty.clear(channel.index);
            far.clear(channel.index);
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
        doomed.clear();
        urgent.clear();
        if (queue.size() > 2 * queued) {
            queue.removeIf(channel -> channel.state != Channel.State.QUEUED);
        }
    }

    /** The client has left, so no actor may point here any more. */
    void abandon() {
        queue.stream().filter(channel -> channel.state == Channel.State.QUEUED).forEach(this::forget);
        byIndex.stream().filter(Objects::nonNull).forEach(this::forget);
    }

    void resolved(SentPacket packet, boolean delivered) {
        for (int i = 0; i < packet.channels.size(); i++) {
            int index = packet.channels.get(i);
            Channel channel = index < byIndex.size() ? byIndex.get(index) : null;
            // A packet from before the channel opened was about an earlier holder of its index.
            if (channel == null || packet.tick < channel.openedTick) {
                continue;
            }
            if (delivered) {
                channel.baseline = Math.max(channel.baseline, packet.tick);
            } else if (channel.sentTick == packet.tick) {
                // Any later update holds all that this one did, so only the loss of the latest matters.
                channel.markDirty();
            }
        }
    }

    private void leaveQueue(Channel channel, Channel.State state) {
        channel.state = state;
        queued--;
        delayingPlay -= channel.delaysPlay ? 1 : 0;
    }

    private void forget(Channel channel) {
        byActor.remove(channel.actor.source.id());
        channel.actor.channels.remove(channel);
    }
}
