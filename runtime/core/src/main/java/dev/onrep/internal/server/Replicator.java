package dev.onrep.internal.server;

import dev.onrep.NetFault;
import dev.onrep.internal.measure.Instruments;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.ActorEvents;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.PreReplication;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.channel.ChannelIndices;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.internal.server.channel.DirtyMarks;
import dev.onrep.internal.server.interest.Clearing;
import dev.onrep.internal.server.interest.Interest;
import dev.onrep.internal.server.interest.Viewer;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.server.send.SendBuffers;
import dev.onrep.internal.server.send.Translator;
import dev.onrep.internal.server.visibility.VisibilityGate;
import dev.onrep.internal.world.Seat;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/** The replication of one level. {@link #tick} lists the phases of a round, and each has a package of its own. */
public final class Replicator {
    public final ActorTable actors = new ActorTable();
    public final ActorEvents events;
    public final Round round = new Round();

    private final WorldContext context;
    private final Instruments instruments;
    private final ChangeScanner changes;
    private final PreReplication hooks;
    private final Interest interest;
    private final Clearing clearing;
    private final Channels.Shared shared;
    private final List<ProtocolGroup> groups = new ArrayList<>();
    private final IntConsumer preEncode = this::preEncode;
    private final List<ClientReplication> clients = new ArrayList<>();
    private final Map<RpcEndpoint, ClientReplication> byEndpoint = new HashMap<>();
    private final List<OutgoingCall> calls = new ArrayList<>();

    /** How many of the calls belong to this round. A call that is made after the round has taken its events waits for the next. */
    private int callCount;

    private final ObjIntConsumer<ClientReplication> acquire = this::acquire;
    private final ObjIntConsumer<ClientReplication> deliver = this::deliver;

    /** The replicator listens to the world's actors from now until {@link #abandon}. */
    public Replicator(WorldContext context, Instruments instruments) {
        this.context = context;
        this.instruments = instruments;
        changes = new ChangeScanner(context, actors, round);
        hooks = new PreReplication(actors, changes, round);
        events = new ActorEvents(actors, changes, hooks, round);
        VisibilityGate gate = new VisibilityGate(context.relevancy, changes, events, round);
        interest = new Interest(actors, gate, round);
        clearing = new Clearing(actors, changes, interest, gate);
        shared = new Channels.Shared(round, actors, changes, new DirtyMarks(), new ChannelIndices(), events.moves);

        context.addListener(events);
    }

    /** Runs one round. */
    public void tick(long tick, long nowNanos) {
        round.begin(tick, nowNanos);
        instruments.phase("relevancy");
        takeAcks();
        settleWhoHoldsWhat();
        instruments.phase("find changes");
        findChanges();
        instruments.phase("visibility");
        clearWhatMayBeSent();
        changes.freeze();
        instruments.phase("send");
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).buffers.beginSending();
        }
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).sender.send();
        }
        endRound();
    }

    /** Sends a call at the end of the tick. A reliable call flushes its actor, so that it arrives with this tick's state. */
    public void call(OutgoingCall outgoing) {
        if (outgoing.rpc().isReliable() || outgoing.actor().isPristine()) {
            events.flushForCall(outgoing.actor());
        }
        calls.add(outgoing);
    }

    /** Starts to replicate the level to a player's client. {@code number} is the connection's serial number on this server. */
    public ClientReplication join(Seat seat, int number) {
        ProtocolGroup group = groupOf(seat.protocol());
        group.clientCount++;
        ClientReplication client = new ClientReplication(seat, number, shared, group, interest, clearing);
        client.callsMissed = calls.size();
        clients.add(client);
        byEndpoint.put(client.client, client);
        return client;
    }

    public void leave(ClientReplication client) {
        clients.remove(client);
        byEndpoint.remove(client.client);
        client.abandon();
        if (--client.group.clientCount == 0) {
            groups.remove(client.group);
        }
    }

    /** {@return what rewrites this level's values and calls for a protocol} */
    public Translator translator(int protocol) {
        ProtocolGroup group = findGroup(protocol);
        return group == null ? new Translator(actors, protocol) : group.translator;
    }

    /** Stops listening and drops the queued calls, because the level has ended. */
    public void abandon() {
        context.removeListener(events);
        calls.forEach(OutgoingCall::abandon);
    }

    /** {@return the tick length that the server announces to clients} */
    public double tickSeconds() {
        return changes.tickSeconds();
    }

    public boolean hasCalls() {
        return !calls.isEmpty() || clients.stream().anyMatch(client -> client.sender.hasCalls());
    }

    public boolean isAtRest() {
        return calls.isEmpty() && events.isEmpty() && clients.stream().allMatch(ClientReplication::isAtRest);
    }

    /** {@return how long a change can go unnoticed} */
    public long slowestNoticeNanos() {
        return Math.max(
                changes.longestIntervalNanos(),
                actors.withVisibleIf.isEmpty() ? interest.slowestNoticeNanos() : Interest.POLL_NANOS);
    }

    private @Nullable ProtocolGroup findGroup(int protocol) {
        for (int i = 0; i < groups.size(); i++) {
            if (groups.get(i).translator.protocol == protocol) {
                return groups.get(i);
            }
        }
        return null;
    }

    private ProtocolGroup groupOf(int protocol) {
        ProtocolGroup known = findGroup(protocol);
        if (known != null) {
            return known;
        }
        Translator translator = new Translator(actors, protocol);
        ProtocolGroup group = new ProtocolGroup(
                translator, new SendBuffers(round, actors, shared.indices(), translator, instruments.isProfiling()));
        groups.add(group);
        return group;
    }

    private void preEncode(int slot) {
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).buffers.preEncode(slot);
        }
    }

    private void takeAcks() {
        for (int i = 0; i < clients.size(); i++) {
            ClientReplication client = clients.get(i);
            client.channels.baselines.takeAcks(client.client.link);
        }
    }

    /**
     * Runs {@code preReplication}, and gives each client its channels. The hook runs only for actors that some client holds, and may
     * itself change who should hold what, so the two take turns. The loop ends, because a round runs each actor's hook at most once.
     */
    private void settleWhoHoldsWhat() {
        hooks.runDue();
        callCount = 0;
        takeEvents(Interest::update);
        while (hooks.runForNewlyHeld()) {
            takeEvents(Interest::considerCandidates);
        }
    }

    private void takeEvents(BiConsumer<Interest, Viewer> updateViewer) {
        events.take();
        int firstNewCall = callCount;
        callCount = calls.size();
        interest.takeEvents(events, clients.size());
        for (int i = 0; i < clients.size(); i++) {
            updateViewer.accept(interest, clients.get(i).viewer);
        }
        forEachRecipient(firstNewCall, acquire);
    }

    private void findChanges() {
        changes.scan(preEncode);
        shared.marks().mark(changes.changed);
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).channels.takeDirtyMarks();
        }
    }

    /** Applies the game's rules to each state and call that could go in this round. This runs the last game code before sending. */
    private void clearWhatMayBeSent() {
        interest.takeChanges(changes.changed);
        for (int i = 0; i < clients.size(); i++) {
            interest.acquireCandidates(clients.get(i).viewer);
        }

        for (int i = 0; i < callCount; i++) {
            for (int each = 0; each < groups.size(); each++) {
                groups.get(each).add(calls.get(i));
            }
            reportIfUndeliverable(calls.get(i));
        }
        forEachRecipient(0, deliver);
        if (callCount > 0) {
            calls.subList(0, callCount).clear();
        }
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).clearStates();
        }
    }

    /** {@code onActorChannelOpen} may do anything, so it runs last, and what it does belongs to the next round. */
    private void endRound() {
        for (int i = 0; i < groups.size(); i++) {
            groups.get(i).endRound();
        }
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).endRound();
        }
        interest.endRound();
        changes.endRound();
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).announceOpened();
        }
    }

    /**
     * Goes through this round's calls from a position on, in order for each client. A run of multicasts is taken client by client, so
     * that one client's data stays in the processor's cache.
     */
    private void forEachRecipient(int from, ObjIntConsumer<ClientReplication> action) {
        for (int start = from, end; start < callCount; start = Math.max(end, start + 1)) {
            for (end = start; end < callCount && isMulticast(calls.get(end)); ) {
                end++;
            }
            OutgoingCall first = calls.get(start);
            ClientReplication target =
                    end > start || !first.actor().isTracked() ? null : byEndpoint.get(first.target());
            if (target != null) {
                action.accept(target, start);
            }
            for (int i = 0; end > start && i < clients.size(); i++) {
                ClientReplication client = clients.get(i);
                for (int position = Math.max(start, client.callsMissed); position < end; position++) {
                    action.accept(client, position);
                }
            }
        }
    }

    private static boolean isMulticast(OutgoingCall call) {
        return call.target() == null && call.actor().isTracked();
    }

    private void acquire(ClientReplication client, int position) {
        client.acquireFor(calls.get(position));
    }

    private void deliver(ClientReplication client, int position) {
        client.deliver(calls.get(position), position);
    }

    private void reportIfUndeliverable(OutgoingCall call) {
        if (call.actor().isTracked()) {
            if (call.target() != null && !byEndpoint.containsKey(call.target())) {
                call.reportNotHeld();
            }
        } else if (call.target() != null) {
            call.drop(call.target(), NetFault.Kind.GONE, "the actor is destroyed");
        } else {
            context.faults.report(
                    call.rpc().method().label(),
                    NetFault.Kind.GONE,
                    "A call was dropped, because the actor is destroyed.");
        }
    }
}
