package dev.onrep.internal.server;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.IntList;
import dev.onrep.internal.link.Limits;
import dev.onrep.internal.state.Ticks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each client's channels in line with the actors' verdicts, while asking for few of them. An event is dealt with in
 * its tick; gradual movement is found by scans of the grid, and game code's change of mind by polls, both spread over ticks.
 */
final class Relevancy {
    static final long SCAN_NANOS = Limits.SECOND / 5;
    static final long POLL_NANOS = Limits.SECOND / 2;
    private static final long GRACE_NANOS = Limits.SECOND;

    private final Actors actors;
    private final List<ServerActor> entering = new ArrayList<>();
    private final IntList nearList = new IntList();
    private final IndexSet near = new IndexSet();
    private long tick;
    private long nowNanos;

    Relevancy(Actors actors) {
        this.actors = actors;
    }

    void begin(long tick, long nowNanos) {
        this.tick = tick;
        this.nowNanos = nowNanos;
    }

    void update(View view) {
        float moved = view.moveToViewpoint();
        if (view.isNew) {
            for (ServerActor actor : actors.ungridded) {
                consider(view, actor);
            }
        }
        for (int i = 0; i < actors.reconsidered.size(); i++) {
            consider(view, actors.reconsidered.get(i));
        }
        if (!actors.grid.isEmpty()
                && (view.isNew || view.isDue(nowNanos, SCAN_NANOS) || moved > Actors.JUMP * actors.grid.finestCell())) {
            scan(view);
        }
        if (!actors.polled.isEmpty()) {
            poll(view);
        }
        IndexSet far = view.channels.far;
        for (int i = far.nextSetBit(0); i >= 0; i = far.nextSetBit(i + 1)) {
            Channel channel = requireNonNull(view.channels.at(i));
            if (nowNanos - channel.farSinceNanos >= GRACE_NANOS) {
                confirm(view, channel);
            }
        }
    }

    /** Returns the actor's channel, queued or open, if the client should have one. */
    @Nullable
    Channel consider(View view, ServerActor actor) {
        Channel channel = view.channels.of(actor);
        if (channel != null) {
            if (!confirm(view, channel)) {
                return null;
            }
        } else if (actor.comparedTick != Ticks.NEVER && actor.source.relevancyFor(view.viewer) == Verdict.RELEVANT) {
            channel = view.channels.enqueue(actor, nowNanos, view.isNew && actor.source.isBuiltByClients());
            channel.askedTick = tick;
        } else {
            return null;
        }
        if (channel.state == Channel.State.QUEUED && actor.source.isEssentialTo(view.client)) {
            view.channels.urgent.add(channel);
        }
        return channel;
    }

    /** Asks again about a channel, at most once a tick, and closes it or returns true. */
    boolean confirm(View view, Channel channel) {
        if (channel.askedTick != tick && channel.state != Channel.State.CLOSED) {
            channel.askedTick = tick;
            Verdict verdict = channel.actor.source.relevancyFor(view.viewer);
            boolean inGrace = verdict == Verdict.FAR && channel.state == Channel.State.OPEN;
            channel.farSinceNanos = inGrace ? Math.min(channel.farSinceNanos, nowNanos) : Channel.NOT_FAR;
            if (channel.state == Channel.State.OPEN) {
                view.channels.far.set(channel.index, inGrace);
            }
            if (inGrace ? nowNanos - channel.farSinceNanos >= GRACE_NANOS : verdict != Verdict.RELEVANT) {
                view.channels.close(channel);
            }
        }
        return channel.state != Channel.State.CLOSED;
    }

    /** Asks only about the actors that have crossed the edge of their range, one way or the other. */
    private void scan(View view) {
        Channels channels = view.channels;
        actors.grid.collectNear(view, nearList, entering);
        for (int i = 0; i < nearList.size(); i++) {
            near.set(nearList.get(i));
        }
        for (int i = 0; i < channels.indexLimit(); i++) {
            int slot = channels.slotAt(i);
            if (slot != ServerActor.NOWHERE && near.get(slot) == channels.far.get(i) && actors.grid.slots.get(slot)) {
                confirm(view, requireNonNull(channels.at(i)));
            }
        }
        for (int i = 0; i < entering.size(); i++) {
            consider(view, entering.get(i));
        }
        for (int i = 0; i < nearList.size(); i++) {
            near.clear(nearList.get(i));
        }
        nearList.clear();
        entering.clear();
    }

    private void poll(View view) {
        if (view.isDue(nowNanos, POLL_NANOS)) {
            for (ServerActor actor : actors.polled) {
                consider(view, actor);
            }
        }
        IndexSet dirty = view.channels.dirty;
        for (int i = dirty.nextSetBit(0); i >= 0; i = dirty.nextSetBit(i + 1)) {
            if (view.channels.actorAt(i).polled) {
                confirm(view, requireNonNull(view.channels.at(i)));
            }
        }
    }
}
