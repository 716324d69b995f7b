package dev.onrep.internal.server;

import dev.onrep.internal.profile.Recorder;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The replication of one level: its actors, a view for each client that plays in it, and the steps of a tick. */
public final class Replicator {
    private final Actors actors;
    private final Relevancy relevancy;
    private final UpdateCache cache = new UpdateCache();
    private final ViewSender sender;
    private final Faults faults;
    private final Recorder recorder;
    private final List<View> views = new ArrayList<>();
    private final List<OutgoingCall> calls = new ArrayList<>();

    Replicator(ChangeDetector detector, Answers answers, Faults faults, Recorder recorder) {
        this.recorder = recorder;
        this.faults = faults;
        actors = new Actors(detector, answers, cache, faults);
        relevancy = new Relevancy(actors);
        sender = new ViewSender(actors, relevancy, cache);
    }

    public ServerActor add(Replicable source) {
        return actors.add(source);
    }

    /** Sends a call at the end of the tick, to one client or else to all that hold the actor. */
    public void call(
            ServerActor actor,
            RemoteMethod method,
            Bits arguments,
            @Nullable RemoteClient target,
            List<ServerActor> mentioned) {
        if (method.rpc().isReliable() || actor.pristine) {
            actor.force();
        }
        calls.add(new OutgoingCall(
                actor, method, new Call(actor.source.id(), method.index(), arguments), target, mentioned));
    }

    @Nullable
    ServerActor actor(long id) {
        return actors.get(id);
    }

    View join(RemoteClient client, Viewer viewer) {
        View view = new View(client, viewer, new Channels(actors.changes), cache);
        view.callsMissed = calls.size();
        views.add(view);
        return view;
    }

    void leave(View view) {
        views.remove(view);
        view.channels.abandon();
    }

    boolean hasCalls() {
        return !calls.isEmpty();
    }

    void tick(long tick, long nowNanos) {
        recorder.phase("find changes");
        actors.preReplicate(tick, nowNanos);
        // Hooks that run from here on may make more calls, whose actors have been compared already, so those wait a
        // tick.
        int callCount = calls.size();
        cache.begin(tick);
        relevancy.begin(tick, nowNanos);
        actors.refresh(tick);
        actors.changes.detect(nowNanos);
        recorder.phase("relevancy");
        for (int i = 0; i < views.size(); i++) {
            relevancy.update(views.get(i));
        }
        for (int i = 0; i < callCount; i++) {
            distribute(calls.get(i), i);
        }
        if (callCount > 0) {
            calls.subList(0, callCount).clear();
        }
        recorder.phase("send");
        for (int i = 0; i < views.size(); i++) {
            sender.send(views.get(i), tick);
            views.get(i).endTick(nowNanos);
        }
        actors.endTick();
        for (int i = 0; i < views.size(); i++) {
            views.get(i).frames.announceOpened(views.get(i).viewer);
        }
    }

    private void distribute(OutgoingCall outgoing, int position) {
        RemoteClient target = outgoing.target();
        if (actors.get(outgoing.call().actorId()) != outgoing.actor()) {
            faults.report(
                    outgoing.method().label(), Faults.Kind.GONE, "A call was dropped, because the actor is destroyed.");
        } else if (target == null) {
            for (int i = 0; i < views.size(); i++) {
                if (position >= views.get(i).callsMissed) {
                    deliver(outgoing, views.get(i));
                }
            }
        } else if (target.view != null) {
            deliver(outgoing, target.view);
        } else {
            outgoing.reportNotHeld();
        }
    }

    private void deliver(OutgoingCall outgoing, View view) {
        ServerActor actor = outgoing.actor();
        Channel channel =
                outgoing.isReliable() || actor.polled ? relevancy.consider(view, actor) : view.channels.of(actor);
        if (channel == null || (channel.state == Channel.State.QUEUED && !relevancy.confirm(view, channel))) {
            outgoing.reportNotHeld();
            return;
        }
        view.calls.add(outgoing, channel);
        if (outgoing.isReliable()) {
            view.channels.urgent.add(channel);
            for (ServerActor argument : outgoing.mentioned()) {
                Channel needed = actors.get(argument.id) == argument ? relevancy.consider(view, argument) : null;
                if (needed != null && needed.state == Channel.State.QUEUED) {
                    view.channels.urgent.add(needed);
                }
            }
        }
    }

    boolean isAtRest() {
        return calls.isEmpty() && !actors.hasUntoldEvents() && views.stream().allMatch(View::isAtRest);
    }

    /** How long a change can go unnoticed. */
    long slowestNoticeNanos() {
        long scan = actors.grid.isEmpty() ? 0 : Relevancy.SCAN_NANOS;
        return Math.max(actors.changes.longestIntervalNanos(), actors.polled.isEmpty() ? scan : Relevancy.POLL_NANOS);
    }
}
