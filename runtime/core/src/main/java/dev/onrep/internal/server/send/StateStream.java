package dev.onrep.internal.server.send;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.LongMap;
import dev.onrep.internal.protocol.FrameRecord;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channel;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Puts actors' states into one client's stream, only while that has room. A newer state replaces one that is waiting, and never queues up
 * behind it. A large state goes in parts, so that other records can pass between them.
 */
final class StateStream {
    /** A state up to this size goes whole if there is any room. */
    private static final int WHOLE_BYTES = 1000;

    private static final int LEAST_PART_BYTES = 200;

    /** A large state that is entering the stream in parts. */
    private static final class Transfer {
        final Channel channel;
        final StreamState state;
        int bitsWritten;

        Transfer(Channel channel, StreamState state) {
            this.channel = channel;
            this.state = state;
        }

        int bitsLeft() {
            return state.bits().length() - bitsWritten;
        }
    }

    /** The actors that this round's frame has opened. */
    final List<TrackedActor> opened = new ArrayList<>();

    private final RpcEndpoint client;
    private final Channels channels;
    private final FrameWriter frames;
    private final Round round;
    private final StateCache cache;

    /** By actor id, each channel's queued state that has not begun to enter the stream. */
    private final LongMap<StreamState> waiting = new LongMap<>();

    /** The transfers in progress, oldest first. */
    private final Map<Channel, Transfer> transfers = new LinkedHashMap<>();

    StateStream(RpcEndpoint client, Channels channels, FrameWriter frames, SendBuffers shared) {
        this.client = client;
        this.channels = channels;
        this.frames = frames;
        round = shared.round;
        cache = shared.states;
    }

    boolean anyInParts() {
        return !transfers.isEmpty();
    }

    boolean isInParts(Channel channel) {
        return transferOf(channel) != null;
    }

    /** The round whose state the client will have, once it has read all that is in the stream. */
    long writtenRound(Channel channel) {
        return channel.isOpen() ? channels.baselines.streamed(channel.index()) : Round.NEVER;
    }

    /** Like {@link #writtenRound}, but counts a state that is only partly in the stream. */
    long startedRound(Channel channel) {
        Transfer transfer = transferOf(channel);
        return transfer == null ? writtenRound(channel) : transfer.state.round();
    }

    /** How many bits of a large state have yet to enter the stream. */
    int bitsLeft(Channel channel) {
        Transfer transfer = transferOf(channel);
        return transfer == null ? 0 : transfer.bitsLeft();
    }

    /** How many bits are being kept for a channel. */
    long keptBits(Channel channel) {
        StreamState next = waiting.get(channel.actor.id);
        return bitsLeft(channel) + (next == null ? 0L : next.bits().length());
    }

    /** Queues this round's state for a channel, in place of any that is waiting. Every state in the stream starts here. */
    void queueState(Channel channel) {
        if (!channels.isCleared(channel)) {
            throw new IllegalStateException(
                    "The state of actor " + channel.actor.id + " was about to be sent without being cleared.");
        }
        channels.markUnderWay(channel);
        long started = startedRound(channel);
        if (started != round.number()) {
            long baseline = channel.isOpen() ? Math.max(started, channels.baselines.of(channel.index())) : started;
            waiting.put(
                    channel.actor.id,
                    cache.find(channel.actor.slot, baseline, channel.clearance().filterSince(baseline)));
        }
    }

    /** Goes on with the oldest large state, so that none starves. */
    void continueOldest(long backlogBytes) {
        if (anyInParts()) {
            writePart(transfers.values().iterator().next(), backlogBytes);
        }
    }

    /** Goes on with the large states that are nearest to their ends. */
    void continueShortest(long backlogBytes) {
        while (anyInParts() && frames.waitingBytes() < backlogBytes) {
            writePart(Collections.min(transfers.values(), Comparator.comparingInt(Transfer::bitsLeft)), backlogBytes);
        }
    }

    /** Drops a closing channel's queued state, and has the client discard the parts that it has received. */
    void withdraw(Channel channel) {
        waiting.remove(channel.actor.id);
        if (isInParts(channel)) {
            transfers.remove(channel);
            BitWriter out = frames.record(FrameRecord.PART);
            out.writeVar(channel.actor.id);
            out.writeVar(0);
        }
    }

    private @Nullable Transfer transferOf(Channel channel) {
        return transfers.isEmpty() ? null : transfers.get(channel);
    }

    /**
     * Writes a channel's queued state until so many bytes wait in the stream, and returns whether that was all. The parts of a large state
     * take only a quarter of that here, and later what all else has left.
     */
    boolean write(Channel channel, long backlogBytes) {
        Transfer earlier = transferOf(channel);
        if (earlier != null && !writePart(earlier, backlogBytes / 4)) {
            return false;
        }
        StreamState next = waiting.get(channel.actor.id);
        if (next == null) {
            return true;
        }
        long room = backlogBytes - frames.waitingBytes();
        if (!channel.isClosing() && !opensParent(channel, backlogBytes)) {
            return false;
        }
        boolean whole = next.bits().length() / 8 <= Math.max(WHOLE_BYTES, room);
        if (next.bits().length() > 0 && (room <= 0 || (!whole && transfers.size() == FrameRecord.MOST_IN_PARTS))) {
            return false;
        }
        waiting.remove(channel.actor.id);
        if (channel.isOpen()) {
            channels.baselines.enteringStream(
                    channel.index(),
                    next.round(),
                    next.components() != null || next.bits().length() > UpdateCache.LARGEST_BITS);
        }
        if (whole) {
            finish(channel, next, false);
            return true;
        }
        if (!channel.isOpen()) {
            channels.beginOpening(channel);
        }
        Transfer transfer = new Transfer(channel, next);
        transfers.put(channel, transfer);
        return writePart(transfer, backlogBytes / 4);
    }

    /**
     * Returns whether a child need not wait for its parent. A child's transform is relative, so the parent's spawn goes first if the client
     * may have it.
     */
    private boolean opensParent(Channel child, long backlogBytes) {
        // The row's parent, because queued states from different rounds can name each other.
        long parentId = child.actor.parentId();
        Channel parent = parentId == 0 ? null : channels.withId(parentId);
        if (parent == null || parent.isClosing() || parent.isOpen()) {
            return true;
        }
        if (parent.isQueued() && channels.isCleared(parent)) {
            queueState(parent);
        }
        channels.markUnderWay(parent);
        write(parent, backlogBytes);
        return parent.isOpen();
    }

    /** Returns whether the transfer is complete. */
    private boolean writePart(Transfer transfer, long backlogBytes) {
        long room = backlogBytes - frames.waitingBytes();
        if (room <= 0) {
            return false;
        }
        int count = (int) Math.min(transfer.bitsLeft(), 8 * Math.max(room, LEAST_PART_BYTES));
        BitWriter out = frames.record(FrameRecord.PART);
        out.writeVar(transfer.channel.actor.id);
        out.writeVar(count);
        append(out, transfer.state, transfer.bitsWritten, count);
        transfer.bitsWritten += count;
        if (transfer.bitsLeft() == 0) {
            transfers.remove(transfer.channel);
            finish(transfer.channel, transfer.state, true);
        }
        return transfer.bitsLeft() == 0;
    }

    private void finish(Channel channel, StreamState state, boolean inParts) {
        boolean opens = !channel.isOpen();
        TrackedActor actor = channel.actor;
        if (opens) {
            channels.open(channel, state.round());
            opened.add(actor);
        } else {
            channels.baselines.sentInFrame(channel.index(), state.round());
        }
        if (state.bits().length() == 0) {
            return;
        }
        BitWriter out = frames.record(opens ? FrameRecord.OPEN : FrameRecord.UPDATE);
        int start = out.length();
        out.writeVar(channel.index());
        if (opens) {
            out.writeVar(actor.id);
            client.classes.write(out, actor.layout);
        }
        out.writeVar(round.tick() - state.tick());
        out.writeBoolean(inParts);
        writeComponents(out, state.components());
        int values = append(out, state, 0, inParts ? 0 : state.bits().length());
        if (client.meter != null) {
            client.meter.stream().header(actor.layout, opens, out.length() - start - values);
        }
    }

    private void writeComponents(BitWriter out, @Nullable List<StreamState.Component> components) {
        out.writeSmall(components == null ? 0 : 1 + components.size());
        for (int i = 0; components != null && i < components.size(); i++) {
            StreamState.Component component = components.get(i);
            out.writeVar(component.id());
            client.classes.write(out, component.layout());
            out.writeBoolean(component.ends());
        }
    }

    /** Returns the bits that the profiler has counted for fields. */
    private int append(BitWriter out, StreamState state, int from, int count) {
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
