package dev.onrep.internal.server.interest;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.server.change.TrackedActor;
import java.util.ArrayList;
import java.util.List;

/** Which actors of the level one client should hold, and where it looks from. */
public final class View {
    /** Hears what relevancy decides. */
    public interface Listener {
        /** The client should hold the actor, and perhaps does. */
        void relevant(TrackedActor actor);

        void irrelevant(TrackedActor actor);

        /** {@return whether the client has been sent the actor, without which there is no grace} */
        boolean isOpen(TrackedActor actor);
    }

    record Grace(int slot, long endNanos) {}

    final Recipient client;
    final Viewer viewer;
    final Listener listener;
    final IndexSet held = new IndexSet();

    /** Those that are out of range and in their grace. */
    final IndexSet far = new IndexSet();

    /** The same, with the earliest end first. */
    final List<Grace> inGrace = new ArrayList<>();

    /** The slot at which its turns through the actors with an override go on. */
    int pollCursor;

    boolean isNew = true;
    long previousNanos;
    public float x;
    public float y;
    public float z;

    private final double phase;

    public View(Recipient client, Viewer viewer, Listener listener) {
        this.client = client;
        this.viewer = viewer;
        this.listener = listener;
        // Multiples of the golden ratio spread any number of clients evenly over a period.
        phase = client.number * 0.6180339887 % 1;
    }

    public boolean holds(TrackedActor actor) {
        return held.get(actor.slot);
    }

    public boolean isAtRest() {
        return inGrace.isEmpty();
    }

    /** The client should no longer hold an actor. */
    public void release(TrackedActor actor) {
        endGrace(actor);
        held.clear(actor.slot);
        listener.irrelevant(actor);
    }

    /** Returns when an actor's grace ends, which is at the given time if it starts now. */
    long graceEnd(TrackedActor actor, long ifNew) {
        if (far.get(actor.slot)) {
            return inGrace.get(indexInGrace(actor)).endNanos();
        }
        far.set(actor.slot);
        inGrace.add(new Grace(actor.slot, ifNew));
        return ifNew;
    }

    private int indexInGrace(TrackedActor actor) {
        int index = 0;
        while (inGrace.get(index).slot() != actor.slot) {
            index++;
        }
        return index;
    }

    void endGrace(TrackedActor actor) {
        if (far.get(actor.slot)) {
            far.clear(actor.slot);
            inGrace.remove(indexInGrace(actor));
        }
    }

    /** Returns how far the viewpoint has moved since the last tick. */
    float moveToViewpoint() {
        Position now = viewer.viewpoint();
        float moved = Math.abs(now.x() - x) + Math.abs(now.y() - y) + Math.abs(now.z() - z);
        x = now.x();
        y = now.y();
        z = now.z();
        return moved;
    }

    /** Whether this client's turn, which comes once a period, has come since the last tick. */
    boolean isDue(long nowNanos, long periodNanos) {
        long offset = (long) (phase * periodNanos);
        return (nowNanos + offset) / periodNanos != (previousNanos + offset) / periodNanos;
    }
}
