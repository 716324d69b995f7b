package dev.onrep.internal.motion;

import org.jspecify.annotations.Nullable;

/**
 * A replica's path from one teleport or change of parent to the next. The legs that have arrived and are yet to be drawn form a queue.
 *
 * @param <P> the type of the actor's parent
 */
public final class Leg<P> {
    /** The frame of this leg's transforms, or null for the world. */
    public final @Nullable P parent;

    /** The server's time at the first transform. */
    public final double startSeconds;

    final InterpolationBuffer buffer;
    private @Nullable Leg<P> next;

    /** Starts a path. An actor at rest does not say how often it is sampled, so until it moves that is taken to be every tick. */
    public Leg(long segment, @Nullable P parent, double startSeconds, double tickSeconds) {
        this(new InterpolationBuffer(segment, tickSeconds), parent, startSeconds);
    }

    private Leg(InterpolationBuffer buffer, @Nullable P parent, double startSeconds) {
        this.buffer = buffer;
        this.parent = parent;
        this.startSeconds = startSeconds;
    }

    public long segment() {
        return buffer.segment;
    }

    public @Nullable Leg<P> next() {
        return next;
    }

    /** {@return a new leg that follows this one} */
    public Leg<P> append(long segment, @Nullable P nextParent, double seconds) {
        next = new Leg<>(buffer.successor(segment), nextParent, seconds);
        return next;
    }

    /** {@return how far behind the view time this actor is drawn} */
    public double delaySeconds() {
        return buffer.delaySeconds();
    }

    /** {@return a number that only keeps the loads from being optimized away} It prefetches what the next transform will need. */
    public int prefetch() {
        return buffer.prefetch();
    }
}
