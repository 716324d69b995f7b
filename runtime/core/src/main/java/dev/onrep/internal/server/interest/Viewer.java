package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Movement;
import dev.onrep.internal.world.Seat;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One client in interest management: its viewpoint, its schedule of scans and polls, and the actors that it holds beyond their range. */
public final class Viewer {

    final Seat seat;
    final RpcEndpoint client;
    final Channels channels;

    /** The held actors that are out of range, and in their grace period. */
    final IndexSet far = new IndexSet();

    /** Of the held actors, those that stay relevant at any distance because the player owns them. A change of owner is an event. */
    final IndexSet owned = new IndexSet();

    /** When the grace period of each {@link #far} actor ends. All last equally long, so the earliest end is first. */
    private final Map<TrackedActor, Long> graceEnds = new LinkedHashMap<>();

    /** The slot at which the next poll resumes its pass over the actors with an override. */
    int pollCursor;

    float x;
    float y;
    float z;

    private final double phase;
    private long previousNanos;
    private long nowNanos;

    /** {@code number} is the connection's serial number on this server. */
    public Viewer(Seat seat, RpcEndpoint client, Channels channels, int number) {
        this.seat = seat;
        this.client = client;
        this.channels = channels;
        // Multiples of the golden ratio spread any number of clients evenly over a period.
        phase = number * 0.6180339887 % 1;
    }

    public boolean isAtRest() {
        return graceEnds.isEmpty();
    }

    /** Returns how far the viewpoint has moved since the last round. */
    float beginRound(long nanos) {
        previousNanos = nowNanos;
        nowNanos = nanos;
        ActorCore controller = seat.controller();
        if (controller == null) {
            return 0;
        }
        Movement now = controller.viewpoint().place();
        float moved = Math.abs(now.x() - x) + Math.abs(now.y() - y) + Math.abs(now.z() - z);
        x = now.x();
        y = now.y();
        z = now.z();
        channels.priorities.viewFrom(x, y, z);
        return moved;
    }

    /** Whether this client's turn, which comes once a period, has come since the last round. */
    boolean isDue(long periodNanos) {
        long offset = (long) (phase * periodNanos);
        return (nowNanos + offset) / periodNanos != (previousNanos + offset) / periodNanos;
    }

    /** Returns when an actor's grace period ends, which is at the given time if it starts now. */
    long graceEnd(TrackedActor actor, long ifNew) {
        far.set(actor.slot);
        return graceEnds.computeIfAbsent(actor, key -> ifNew);
    }

    /** Returns an actor whose grace period is over, or null. */
    @Nullable
    TrackedActor graceOver() {
        if (graceEnds.isEmpty()) {
            return null;
        }
        Map.Entry<TrackedActor, Long> first = graceEnds.entrySet().iterator().next();
        return nowNanos >= first.getValue() ? first.getKey() : null;
    }

    void endGrace(TrackedActor actor) {
        if (far.get(actor.slot)) {
            far.clear(actor.slot);
            graceEnds.remove(actor);
        }
    }
}
