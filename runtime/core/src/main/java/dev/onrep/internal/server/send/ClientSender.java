package dev.onrep.internal.server.send;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.interest.Relevancy;
import dev.onrep.internal.server.interest.View;
import dev.onrep.internal.state.FrameRecord;
import dev.onrep.wire.BitWriter;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Spends one client's allowance for a round on its frame and its packets. */
public final class ClientSender {
    /** The stream may always hold this much that is unsent, so that no budget is too small for a spawn. */
    private static final int LEAST_BACKLOG_BYTES = 64;

    /** What is used by all clients of a level, in turn. */
    record Shared(
            ChangeScanner changes,
            ActorTable actors,
            Relevancy relevancy,
            Round round,
            Holders holders,
            ChannelIndices indices,
            Snapshot.Source snapshots,
            UpdatePacker packer,
            PacketWriter packets) {}

    final Recipient client;
    final View view;
    public final Channels channels;

    /** How many of the round's calls were made before this client joined. */
    int callsMissed;

    private final Viewer viewer;
    private final Shared shared;
    public final FrameWriter frames;
    private final StreamedStates states;
    private final CallQueue calls;
    private final Guards guards;
    private final ArrayDeque<Consumer<BitWriter>> spawnVerdicts = new ArrayDeque<>(0);
    private boolean placedSynced;
    private boolean lastRound;

    ClientSender(Recipient client, Viewer viewer, Shared shared) {
        this.client = client;
        this.viewer = viewer;
        this.shared = shared;
        channels = new Channels(client, shared.round(), shared.holders(), shared.indices());
        view = new View(client, viewer, channels);
        frames = new FrameWriter(client, shared.round());
        guards = new Guards(viewer, channels, shared.changes(), shared.round());
        states = new StreamedStates(
                client, shared.round(), channels, frames, shared.snapshots(), guards, this::parentOf);
        calls = new CallQueue(client, channels, frames, states);
    }

    /** No more rounds will follow the next, so every call that waits must enter the stream in it. */
    public void hurry() {
        lastRound = true;
    }

    /** {@return whether the client has a channel for an actor, be it only in the queue} */
    public boolean wants(TrackedActor actor) {
        return view.holds(actor);
    }

    /** {@return whether the client has been sent an actor, and should go on holding it} */
    public boolean hasSent(TrackedActor actor) {
        return view.holds(actor) && channels.isOpen(actor);
    }

    /** {@return a bit for each of the latest rounds whose updates are not known to have come, the latest lowest} */
    public long unseenRounds() {
        return channels.baselines.unseenRounds(shared.round().number);
    }

    /** Has the next frame begin with the verdict on what the client has spawned in a predicted call. */
    public void settleSpawns(Consumer<BitWriter> verdict) {
        spawnVerdicts.add(verdict);
    }

    /** {@return whether the client may have an actor that it has predicted} That then goes ahead of the budget. */
    public boolean promise(TrackedActor actor) {
        boolean comes = actor.isTracked() && shared.relevancy().consider(view, actor);
        if (comes) {
            Channel channel = requireNonNull(channels.of(actor));
            channel.promised = true;
            channels.essential.add(channel);
        }
        return comes;
    }

    /**
     * Returns the channel of the actor that another is attached to, if the client may have that. A parent that is only
     * queued is asked about again, because its child is about to open it out of its turn.
     */
    private @Nullable Channel parentOf(TrackedActor child) {
        TrackedActor parent = shared.actors().parentOf(child);
        return parent != null
                        && (parent.isLeaving()
                                ? view.holds(parent)
                                : hasSent(parent) || shared.relevancy().consider(view, parent))
                ? channels.of(parent)
                : null;
    }

    void deliver(OutgoingCall outgoing) {
        TrackedActor actor = outgoing.actor();
        Relevancy relevancy = shared.relevancy();
        boolean asks = outgoing.isReliable() || actor.isPolled() || (view.holds(actor) && !channels.isOpen(actor));
        if (!(asks ? relevancy.consider(view, actor) : view.holds(actor))) {
            outgoing.reportNotHeld();
            return;
        }
        List<Channel> arguments = !outgoing.isReliable() || outgoing.mentioned().isEmpty()
                ? List.of()
                : outgoing.mentioned().stream()
                        .filter(each -> each.isTracked() && relevancy.consider(view, each))
                        .map(each -> requireNonNull(channels.of(each)))
                        .collect(toFixedList());
        calls.add(outgoing, shared.round().number, requireNonNull(channels.of(actor)), arguments);
    }

    void send() {
        channels.baselines.advance(shared.round().number);
        frames.begin();
        while (!spawnVerdicts.isEmpty()) {
            spawnVerdicts.remove().accept(frames.record(FrameRecord.SPAWNS));
        }
        confirmOverrides();
        guards.askDue();
        int total = client.link.allowance();
        long urgentBacklog = lastRound ? Integer.MAX_VALUE : Math.max(total, LEAST_BACKLOG_BYTES);
        writeEssential(urgentBacklog);

        // Unreliable calls go first, but leave half of the allowance whenever anything else is waiting.
        boolean contested =
                frames.waitingBytes() > 0 || calls.anyReliable() || hasMoreToStream() || !channels.dirty.isEmpty();
        int reserved = contested && total > 0 ? (total + 1) / 2 : 0;
        int allowance = Math.max(reserved, total - calls.writeFrame(urgentBacklog, total - reserved));
        noteDestroyed(urgentBacklog);

        // Updates keep half of the allowance however much the stream wants, and the other way round.
        long streamWants = hasMoreToStream() ? allowance : frames.waitingBytes();
        int forUpdates = allowance - (int) Math.min(streamWants, allowance / 2);
        int forStream =
                Math.max(Math.min(allowance, 1), allowance - shared.packer().pack(channels, client, forUpdates));
        writeOptional(Math.max(forStream, LEAST_BACKLOG_BYTES));
        calls.writeWaiting(0);
        client.link.setHeldBackBytes(calls.waitingBytes() + writeClosed(urgentBacklog));
        client.postbox.connection().background.setHeldBackBytes(calls.backgroundBytes());
        frames.end();
        client.link.writeStream(forStream);
        calls.writePackets(shared.packets());
        shared.packets().finish(client.link, shared.packer(), channels);
        for (int i = channels.dirty.next(0); i >= 0; i = channels.dirty.next(i + 1)) {
            channels.baselines.fallBehind(channels.at(i), shared.round().number);
        }
        channels.isNew = false;
        callsMissed = 0;
    }

    /** Runs the hooks of the actors that the last frame opened. They wait until all is sent, as they may do anything. */
    void announceOpened() {
        for (int i = 0; i < states.opened.size(); i++) {
            states.opened.get(i).source.channelOpened(viewer);
        }
        states.opened.clear();
    }

    void abandon() {
        calls.abandon();
        channels.abandon();
        client.postbox.connection().background.setHeldBackBytes(0);
        client.link.setHeldBackBytes(0);
    }

    public boolean hasCalls() {
        return calls.anyReliable();
    }

    /** Nothing will move for a client that is away. */
    boolean isAtRest() {
        return client.link.isSuspended()
                || (placedSynced
                        && !hasCalls()
                        && !hasMoreToStream()
                        && channels.dirty.isEmpty()
                        && channels.closing.isEmpty()
                        && view.isAtRest());
    }

    private boolean hasMoreToStream() {
        return channels.nextQueued() != null || states.anyUnderWay();
    }

    /** An override is asked before anything of its actor is sent. */
    private void confirmOverrides() {
        IndexSet dirty = channels.dirty;
        for (int i = shared.relevancy().anyPolled() ? dirty.next(0) : -1; i >= 0; i = dirty.next(i + 1)) {
            if (shared.relevancy().isPolled(channels.slotAt(i))) {
                shared.relevancy().confirm(view, shared.actors().at(channels.slotAt(i)));
            }
        }
    }

    private void writeEssential(long backlogBytes) {
        for (int i = 0; i < channels.essential.size(); i++) {
            Channel channel = channels.essential.get(i);
            if (channel.isQueued()) {
                states.owe(channel);
                states.write(channel, Math.max(backlogBytes, frames.waitingBytes() + 1));
            }
        }
        channels.essential.clear();
    }

    private void noteDestroyed(long backlogBytes) {
        List<TrackedActor> destroyed = shared.actors().destroyed;
        for (int i = 0; i < destroyed.size(); i++) {
            TrackedActor actor = destroyed.get(i);
            if (view.holds(actor) && (!actor.isPolled() || shared.relevancy().confirm(view, actor))) {
                Channel channel = requireNonNull(channels.of(actor));
                channel.sawDestruction = channel.isOpen() || channel.waitingCalls > 0;
                if (channel.sawDestruction) {
                    states.owe(channel);
                    states.write(channel, backlogBytes);
                }
                view.release(actor);
            } else if (actor.isKnownToAll() && channels.of(actor) == null) {
                frames.record(FrameRecord.DESTROY).writeVar(actor.state.id());
            }
        }
        if (channels.isNew) {
            shared.actors()
                    .destroyedPlacedIds
                    .forEach(id -> frames.record(FrameRecord.DESTROY).writeVar(id));
        }
    }

    /** Adds stream updates, spawns and parts while the backlog is small, so that they delay no later call. */
    private void writeOptional(int backlogBytes) {
        boolean spawnOwed = frames.waitingBytes() < backlogBytes;
        states.continueOldest(backlogBytes / 2);
        List<Channel> inStream = shared.packer().inStream;
        long forUpdates = channels.nextQueued() == null ? backlogBytes : (backlogBytes + frames.waitingBytes()) / 2;
        for (int i = 0; i < inStream.size() && frames.waitingBytes() < forUpdates; i++) {
            if (inStream.get(i).inParts == null) {
                states.owe(inStream.get(i));
                states.write(inStream.get(i), forUpdates);
            }
        }
        for (Channel next;
                (spawnOwed || frames.waitingBytes() < backlogBytes) && (next = channels.nextQueued()) != null; ) {
            if (shared.relevancy().confirm(view, next.actor)) {
                states.owe(next);
                states.write(next, Math.max(backlogBytes, frames.waitingBytes() + 1));
                spawnOwed = false;
                if (next.isQueued()) {
                    break;
                }
            }
        }
        states.continueShortest(backlogBytes);
        if (!placedSynced && !channels.delaysPlay()) {
            placedSynced = true;
            frames.record(FrameRecord.PLACED_SYNCED);
        }
    }

    /** Returns the bytes of the states that are kept for channels which cannot close yet. */
    private long writeClosed(long backlogBytes) {
        List<Channel> closing = channels.closing;
        long keptBits = 0;
        int kept = 0;
        for (int i = 0; i < closing.size(); i++) {
            Channel channel = closing.get(i);
            if (channel.waitingCalls > 0 || (channel.sawDestruction && !states.write(channel, backlogBytes))) {
                closing.set(kept++, channel);
                keptBits += channel.bitsLeft()
                        + (channel.waiting == null ? 0 : channel.waiting.bits().length());
                continue;
            }
            states.withdraw(channel);
            // Even the end of a spawned actor is news, which is not for a client that may no longer see it.
            boolean destroyed = channel.sawDestruction || (channel.actor.isLeaving() && channel.actor.isKnownToAll());
            if (destroyed || channel.isOpen() || channel.promised) {
                frames.record(destroyed ? FrameRecord.DESTROY : FrameRecord.CLOSE)
                        .writeVar(channel.actor.state.id());
            }
            channels.forget(channel);
        }
        while (closing.size() > kept) {
            closing.remove(closing.size() - 1);
        }
        return keptBits / 8;
    }
}
