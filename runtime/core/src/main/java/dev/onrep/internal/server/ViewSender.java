package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.FrameRecord;

/** Spends one client's allowance for a tick on its frame and its packets. One serves all clients, in turn. */
final class ViewSender {
    /** The stream may always hold this much that is unsent, so that no budget is too small for a spawn. */
    private static final int LEAST_BACKLOG_BYTES = 64;

    private final Actors actors;
    private final Relevancy relevancy;
    private final UpdatePlan plan;
    private final Payloads payloads;

    ViewSender(Actors actors, Relevancy relevancy, UpdateCache cache) {
        this.actors = actors;
        this.relevancy = relevancy;
        plan = new UpdatePlan(cache);
        payloads = new Payloads(cache);
    }

    void send(View view, long tick) {
        Link link = view.client.connection().link;
        view.frames.begin(tick);
        writeUrgent(view);
        // Unreliable calls go first, but leave half of the allowance whenever anything else is waiting.
        int total = link.allowance();
        boolean contested = view.frames.waitingBytes() > 0
                || view.calls.anyReliable()
                || view.channels.hasQueued()
                || !view.channels.dirty.isEmpty();
        int reserved = contested && total > 0 ? (total + 1) / 2 : 0;
        int allowance = Math.max(reserved, total - view.calls.writeFrame(view.frames, total - reserved));
        writeDestroyed(view);

        // Updates keep half of the allowance however much the stream wants, and the other way round.
        long streamWants = view.channels.hasQueued() ? allowance : view.frames.waitingBytes();
        int forUpdates = allowance - (int) Math.min(streamWants, allowance / 2);
        int forStream = Math.max(Math.min(allowance, 1), allowance - plan.make(view, tick, forUpdates));
        writeOptional(view, Math.max(forStream, LEAST_BACKLOG_BYTES));
        writeClosed(view);
        view.frames.end();

        link.writeStream(forStream);
        payloads.begin(tick);
        view.calls.writePackets(payloads);
        payloads.addUpdates(view.client, plan, view.channels);
        payloads.end(link);
    }

    private static void writeUrgent(View view) {
        for (int i = 0; i < view.channels.urgent.size(); i++) {
            Channel channel = view.channels.urgent.get(i);
            if (channel.state == Channel.State.QUEUED) {
                view.frames.open(channel);
            } else if (channel.state == Channel.State.OPEN) {
                view.frames.flush(channel);
            }
        }
    }

    private void writeDestroyed(View view) {
        for (int i = 0; i < actors.destroyed.size(); i++) {
            Channel channel = view.channels.of(actors.destroyed.get(i));
            if (channel == null) {
                continue;
            }
            if (channel.state == Channel.State.OPEN && (!channel.actor.polled || relevancy.confirm(view, channel))) {
                view.frames.flush(channel);
                channel.sawDestruction = true;
            }
            view.channels.close(channel);
        }
        for (int i = 0; i < actors.destroyed.size(); i++) {
            ServerActor actor = actors.destroyed.get(i);
            if (actor.source.isBuiltByClients() && actor.everReplicated && view.channels.of(actor) == null) {
                view.frames.record(FrameRecord.DESTROY).writeVar(actor.source.id());
            }
        }
        if (view.isNew) {
            actors.destroyedPlacedIds.forEach(
                    id -> view.frames.record(FrameRecord.DESTROY).writeVar(id));
        }
    }

    /** Adds stream updates and spawns while the backlog is small, so that they delay no later call. */
    private void writeOptional(View view, int backlogBytes) {
        Frames frames = view.frames;
        Channels channels = view.channels;
        boolean spawnOwed = frames.waitingBytes() < backlogBytes;
        int forUpdates = channels.hasQueued() ? backlogBytes / 2 : backlogBytes;
        for (int i = 0; i < plan.inStream.size() && frames.waitingBytes() < forUpdates; i++) {
            frames.flush(requireNonNull(channels.at(plan.inStream.get(i))));
        }
        while (channels.hasQueued() && (spawnOwed || frames.waitingBytes() < backlogBytes)) {
            Channel channel = channels.nextQueued();
            if (relevancy.confirm(view, channel)) {
                frames.open(channel);
                spawnOwed = false;
            }
        }
        if (!view.placedSynced && !channels.delaysPlay()) {
            view.placedSynced = true;
            frames.record(FrameRecord.PLACED_SYNCED);
        }
    }

    private static void writeClosed(View view) {
        for (int i = 0; i < view.channels.closed.size(); i++) {
            Channel channel = view.channels.closed.get(i);
            // Even the end of a spawned actor is news, which is not for a client that may no longer see it.
            boolean destroyed =
                    channel.sawDestruction || (channel.actor.leaving && channel.actor.source.isBuiltByClients());
            view.frames
                    .record(destroyed ? FrameRecord.DESTROY : FrameRecord.CLOSE)
                    .writeVar(channel.actor.source.id());
        }
    }
}
