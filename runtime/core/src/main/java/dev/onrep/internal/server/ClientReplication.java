package dev.onrep.internal.server;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.protocol.CallOutcome;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channel;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.internal.server.interest.Clearing;
import dev.onrep.internal.server.interest.Interest;
import dev.onrep.internal.server.interest.Viewer;
import dev.onrep.internal.server.send.ClientSender;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.server.send.Reports;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.CallerSight;
import dev.onrep.internal.world.Seat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/** One client's part in the replication of one level. It joins that client's interest, channels and sender. */
public final class ClientReplication {
    public final Channels channels;
    public final ClientSender sender;
    public final Reports reports;

    final RpcEndpoint client;
    final Viewer viewer;
    final ProtocolGroup group;

    /** How many of the round's calls were made before this client joined. */
    int callsMissed;

    private final Seat seat;

    private final Interest interest;
    private final Clearing clearing;
    private final Consumer<TrackedActor> announceOpened = this::announceOpened;
    private final CallOutcomes outcomes;

    ClientReplication(
            Seat seat, int number, Channels.Shared level, ProtocolGroup group, Interest interest, Clearing clearing) {
        this.group = group;
        this.seat = seat;
        this.interest = interest;
        this.clearing = clearing;
        client = requireNonNull(seat.client());
        outcomes = new CallOutcomes(this, level, clearing);
        channels = new Channels(level);
        viewer = new Viewer(seat, client, channels, number);
        sender = new ClientSender(client, channels, group.buffers);
        reports = sender.reports;
    }

    /** Has the next frame tell the client what a predicted call of its own has spawned and played. */
    public void sendOutcome(long callerId, CallOutcome outcome) {
        outcomes.add(callerId, outcome);
    }

    /** {@return what this client's screen lacks, for a call of its own that rewinds} */
    public CallerSight sight() {
        channels.baselines.noteRewinding();
        return new CallerSight(
                channels.baselines.unseenRounds(client.link),
                actor -> {
                    Channel channel = channels.withId(actor.id);
                    return channel != null && channel.clearance().hidesParent();
                },
                actor -> {
                    Channel channel = channels.withId(actor.id);
                    return channel == null ? 0 : reports.aheadSeconds(channel, actor.isResimulated());
                });
    }

    /** Opens channels for the relevant actors that a call needs. For an unreliable call, only a polled actor is checked. */
    void acquireFor(OutgoingCall call) {
        if (call.rpc().isReliable() || call.actor().isPolled()) {
            interest.acquire(viewer, call.actor());
        }
        if (call.rpc().isReliable() && channels.holds(call.actor())) {
            for (int i = 0; i < call.mentioned().size(); i++) {
                interest.acquire(viewer, call.mentioned().get(i));
            }
        }
    }

    /** Queues the call at a position in the round, if its actor passes the gate. An argument that does not pass arrives as null. */
    void deliver(OutgoingCall made, int position) {
        int sharedNumber = group.sharedNumber(position);
        if (sharedNumber >= 0 && sender.addSharedCall(sharedNumber)) {
            return;
        }
        OutgoingCall call = group.call(position);
        if (call == null) {
            if (channels.holds(made.actor())) {
                made.dropAsTooNew(client);
            }
            return;
        }

        Channel channel = clearing.clear(viewer, call.actor());
        if (channel == null) {
            call.reportNotHeld();
            return;
        }
        List<Channel> arguments = !call.rpc().isReliable() || call.mentioned().isEmpty()
                ? List.of()
                : call.mentioned().stream()
                        .map(each -> clearing.clear(viewer, each))
                        .filter(Objects::nonNull)
                        .collect(toFixedList());
        sender.addCall(call, channel, arguments);
    }

    /** Clears the predicted spawns and the states that this round may send. */
    void clearStates() {
        outcomes.clear();
        clearing.clearStates(viewer, sender.mostSpawns());
    }

    void endRound() {
        outcomes.endRound();
        channels.endRound();
        callsMissed = 0;
    }

    /** Runs {@code onActorChannelOpen} for the actors that the round has sent. */
    void announceOpened() {
        sender.takeOpened(announceOpened);
    }

    void abandon() {
        sender.abandon();
        channels.abandon();
    }

    /** A client whose link is suspended counts as at rest, because nothing is sent to it. */
    boolean isAtRest() {
        return client.link.isSuspended() || (sender.isAtRest() && channels.isAtRest() && viewer.isAtRest());
    }

    private void announceOpened(TrackedActor opened) {
        ActorCore actor = opened.actor();
        if (!actor.isDestroyed()) {
            actor.context.faults.guard(
                    () -> actor.context.api.onActorChannelOpen().accept(actor, seat));
        }
    }
}
