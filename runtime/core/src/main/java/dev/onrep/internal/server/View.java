package dev.onrep.internal.server;

/** What one client holds of the current level, and where it looks from. */
final class View {
    final RemoteClient client;
    final Viewer viewer;
    final Channels channels;
    final Frames frames;
    final ViewCalls calls;

    /** How many of the tick's calls were made before this client joined. */
    int callsMissed;

    boolean isNew = true;
    boolean placedSynced;
    float x;
    float y;
    float z;

    private final double phase;
    private long previousNanos;

    View(RemoteClient client, Viewer viewer, Channels channels, UpdateCache cache) {
        this.channels = channels;
        this.client = client;
        this.viewer = viewer;
        frames = new Frames(client, channels, cache);
        calls = new ViewCalls(client);
        // Multiples of the golden ratio spread any number of clients evenly over a period.
        phase = client.number() * 0.6180339887 % 1;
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

    void endTick(long nowNanos) {
        previousNanos = nowNanos;
        isNew = false;
        callsMissed = 0;
        channels.endTick();
    }

    boolean isAtRest() {
        return placedSynced && !channels.hasQueued() && channels.dirty.isEmpty() && channels.far.isEmpty();
    }
}
