package dev.onrep.internal.server.send;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.Stateful;
import dev.onrep.internal.server.change.AddedComponents;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.state.FrameRecord;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Puts actors' states into one client's stream, only while that has room. So a state that waits is replaced by a newer one and
 * never queues up behind it, and a large one goes in parts, between which all else passes.
 */
final class StreamedStates {
    /** A state up to this size goes whole if there is any room. */
    private static final int WHOLE_BYTES = 1000;

    private static final int LEAST_PART_BYTES = 200;

    /** The actors that this round's frame has opened. */
    final List<TrackedActor> opened = new ArrayList<>();

    private final Recipient client;
    private final Round round;
    private final Channels channels;
    private final FrameWriter frames;
    private final Snapshot.Source snapshots;
    private final Guards guards;
    private final Function<TrackedActor, @Nullable Channel> parents;

    /** The channels with a state in parts, oldest first. */
    private final List<Channel> underWay = new ArrayList<>();

    StreamedStates(
            Recipient client,
            Round round,
            Channels channels,
            FrameWriter frames,
            Snapshot.Source snapshots,
            Guards guards,
            Function<TrackedActor, @Nullable Channel> parents) {
        this.parents = parents;
        this.guards = guards;
        this.client = client;
        this.round = round;
        this.channels = channels;
        this.frames = frames;
        this.snapshots = snapshots;
    }

    boolean anyUnderWay() {
        return !underWay.isEmpty();
    }

    /** Makes this round's state the one that waits for a channel. */
    void owe(Channel channel) {
        long started = channel.startedRound();
        if (started != round.number) {
            long baseline = channel.isOpen() ? Math.max(started, channels.baselines.of(channel)) : started;
            guards.ask(channel);
            channel.waiting = snapshots.of(channel, baseline, channel.actor.audienceOf(client));
        }
    }

    /**
     * Writes what a channel is owed until so many bytes wait in the stream, and returns whether that was all. Parts take
     * only a quarter of that here, and later what all else has left.
     */
    boolean write(Channel channel, long backlogBytes) {
        writePart(channel, backlogBytes / 4);
        Snapshot next = channel.waiting;
        if (channel.inParts != null || next == null) {
            return channel.inParts == null;
        }
        long room = backlogBytes - frames.waitingBytes();
        if (!channel.closing && !opensParent(channel, backlogBytes)) {
            return false;
        }
        boolean whole = next.bits().length() / 8 <= Math.max(WHOLE_BYTES, room);
        if (next.bits().length() > 0 && (room <= 0 || (!whole && underWay.size() == FrameRecord.MOST_IN_PARTS))) {
            return false;
        }
        channel.waiting = null;
        channel.told = next.grants();
        if (!channel.isOpen()
                || next.components() != null
                || next.bits().length() > UpdateCache.LARGEST_BITS
                || channel.streamOnlyUntil == Long.MAX_VALUE) {
            channel.streamOnlyUntil = next.round();
        }
        if (channel.isOpen()) {
            channels.baselines.fallBehind(channel, round.number);
            channels.dirty.set(channel.index, next.round() < round.number && channels.dirty.get(channel.index));
        }
        // A state that has waited may tell of grants that are revoked by now, and this round's packets are yet to be
        // made.
        guards.keepToStream(channel);
        if (whole) {
            finish(channel, next, false);
        } else {
            channel.inParts = next;
            channel.bitsWritten = 0;
            underWay.add(channel);
            writePart(channel, backlogBytes / 4);
        }
        return channel.inParts == null;
    }

    /** A child's transform means nothing without its parent, so that goes first. Returns whether it has gone. */
    private boolean opensParent(Channel child, long backlogBytes) {
        Channel parent = parents.apply(child.actor);
        if (parent != null && parent.isQueued()) {
            owe(parent);
            write(parent, backlogBytes);
        }
        return parent == null || parent.isOpen() || (parent.inParts != null && write(parent, backlogBytes));
    }

    /** Goes on with the oldest large state, so that none starves. */
    void continueOldest(long backlogBytes) {
        if (anyUnderWay()) {
            writePart(underWay.get(0), backlogBytes);
        }
    }

    /** Goes on with the large states that are nearest to their ends. */
    void continueShortest(long backlogBytes) {
        while (anyUnderWay() && frames.waitingBytes() < backlogBytes) {
            writePart(Collections.min(underWay, Comparator.comparingInt(Channel::bitsLeft)), backlogBytes);
        }
    }

    /** The channel closes, so the client has no use for the parts that it has. */
    void withdraw(Channel channel) {
        if (channel.inParts != null) {
            underWay.remove(channel);
            BitWriter out = frames.record(FrameRecord.PART);
            out.writeVar(channel.actor.state.id());
            out.writeVar(0);
        }
    }

    private void writePart(Channel channel, long backlogBytes) {
        Snapshot state = channel.inParts;
        long room = state == null ? 0 : backlogBytes - frames.waitingBytes();
        if (state == null || room <= 0) {
            return;
        }
        int count = (int) Math.min(channel.bitsLeft(), 8 * Math.max(room, LEAST_PART_BYTES));
        BitWriter out = frames.record(FrameRecord.PART);
        out.writeVar(channel.actor.state.id());
        out.writeVar(count);
        append(out, state, channel.bitsWritten, count);
        channel.bitsWritten += count;
        if (channel.bitsLeft() == 0) {
            underWay.remove(channel);
            channel.inParts = null;
            finish(channel, state, true);
        }
    }

    private void finish(Channel channel, Snapshot state, boolean inParts) {
        boolean opens = !channel.isOpen();
        Stateful source = channel.actor.state;
        channel.writtenRound = state.round();
        channel.sent(state.round());
        frames.carries(channel);
        if (state.bits().length() == 0) {
            return;
        } else if (opens) {
            channels.open(channel);
            opened.add(channel.actor);
        }
        BitWriter out = frames.record(opens ? FrameRecord.OPEN : FrameRecord.UPDATE);
        int start = out.length();
        out.writeVar(channel.index);
        if (opens) {
            out.writeVar(source.id());
            client.writeClass(out, source.layout());
        }
        out.writeVar(round.tick - state.tick());
        out.writeBoolean(inParts);
        writeComponents(out, state.components());
        int values = append(out, state, 0, inParts ? 0 : state.bits().length());
        if (client.meter != null) {
            client.meter.stream().header(source.layout(), opens, out.length() - start - values);
        }
    }

    private void writeComponents(BitWriter out, @Nullable List<AddedComponents.Entry> components) {
        out.writeSmall(components == null ? 0 : 1 + components.size());
        for (AddedComponents.Entry component : components == null ? List.<AddedComponents.Entry>of() : components) {
            out.writeVar(component.id());
            client.writeClass(out, component.layout());
            out.writeBoolean(component.ends());
        }
    }

    /** Returns the bits that a profile has booked to fields. */
    private int append(BitWriter out, Snapshot state, int from, int count) {
        out.append(state.bits(), from, count);
        return client.meter == null
                ? 0
                : client.meter.stream()
                        .fields(
                                requireNonNull(state.spans()),
                                from - state.maskLength(),
                                from + count - state.maskLength());
    }
}
