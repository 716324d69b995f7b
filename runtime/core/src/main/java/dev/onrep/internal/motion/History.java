package dev.onrep.internal.motion;

import java.util.Arrays;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where one actor has lately been, for lag compensation, with an entry for each tick in which it moved.
 *
 * @param <P> the type of the actor's parent
 */
public final class History<P> {
    /** A pose in the frame of a parent, or in the world. */
    public record Moment<P>(Pose pose, @Nullable P parent) {}

    /**
     * When a client drew one actor, in game time.
     *
     * @param playhead the latest of the moments at whose mean the actor was drawn
     * @param blur the spacing of those three moments, or 0 if there is only one
     * @param skipped a bit for each recent tick whose update the client did not have, with the latest tick lowest
     */
    public record Timing(double playhead, double blur, long skipped, double now) {
        /**
         * {@return the timing of an actor in the frame that drew an ordinary actor at the past time {@code seconds}}
         *
         * @param intervalSeconds the time between the server's samples of the actor, or 0 for every tick
         * @param uneven whether the server moves the actor as its owner's calls arrive
         * @param unseen a bit for each recent tick whose updates the client has not received, with the latest tick lowest
         */
        public static Timing of(
                TickTimes ticks, double seconds, double now, double intervalSeconds, boolean uneven, long unseen) {
            double interval = ticks.tickSeconds == 0 ? 0 : Math.max(intervalSeconds, ticks.tickSeconds);
            return new Timing(
                    Math.max(seconds, now - ticks.rewindSeconds)
                            - ticks.speed * (Playback.delay(interval) - Playback.delay(ticks.tickSeconds)),
                    uneven ? ticks.speed * Playback.blur(interval) : 0,
                    interval > ticks.tickSeconds ? 0 : unseen,
                    now);
        }

        /** {@return the time that the drawn pose stands for} */
        public double drawnSeconds() {
            return playhead - blur;
        }
    }

    // An entry is a run of longs, so that a move touches little memory:
    // its tick, its segment, and three pairs of floats.
    private static final int STRIDE = 5;

    /** A client chooses what it acknowledges, so at most this many lost ticks in a row are believed. */
    static final int MOST_LOST = 4;

    private final TickTimes ticks;
    /** A ring buffer. */
    private long[] entries = new long[STRIDE];
    /** The parent for each entry. The array is null until the actor first has a parent. */
    private @Nullable Object @Nullable [] parents;

    private int capacity = 1;
    private int first;
    private int size;

    public History(TickTimes ticks) {
        this.ticks = ticks;
    }

    /** Records the actor's pose for the end of this tick. A later move in the same tick overwrites it. */
    public void note(float x, float y, float z, float pitch, float yaw, float roll, long segment, @Nullable P parent) {
        if (size == 0 || tickOf(size - 1) != ticks.open) {
            for (; size > 1 && tickOf(1) <= ticks.oldest; size--) {
                first = slot(1);
            }
            if (size == capacity) {
                grow();
            }
            size++;
        }
        int slot = slot(size - 1);
        entries[STRIDE * slot] = ticks.open;
        entries[STRIDE * slot + 1] = segment;
        entries[STRIDE * slot + 2] = pair(x, y);
        entries[STRIDE * slot + 3] = pair(z, pitch);
        entries[STRIDE * slot + 4] = pair(yaw, roll);
        if (parent != null || parents != null) {
            parents = parents == null ? new Object[capacity] : parents;
            parents[slot] = parent;
        }
    }

    /**
     * {@return where a client drew this actor} All of it comes from one leg of the path, between two teleports or changes of parent.
     *
     * @param drawnSecondsOf gives the time at which the client drew a parent
     */
    public Moment<P> asDrawn(Timing timing, ToDoubleFunction<P> drawnSecondsOf) {
        int start = 0;
        int end = endOfLeg(start);
        while (end < size) {
            P pacer = Playback.pacer(parentOf(start), parentOf(end));
            if (!hasReached(end, pacer == null ? timing.drawnSeconds() : drawnSecondsOf.applyAsDouble(pacer), timing)) {
                break;
            }
            start = end;
            end = endOfLeg(start);
        }
        Pose pose = at(timing.playhead(), timing, start, end);
        if (timing.blur() > 0) {
            pose = Playback.mean(
                    pose,
                    at(timing.playhead() - timing.blur(), timing, start, end),
                    at(timing.playhead() - 2 * timing.blur(), timing, start, end));
        }
        return new Moment<>(pose, parentOf(start));
    }

    /** {@return the parent at the time when a client drew this actor, whenever it drew that parent} */
    public @Nullable P parentAtOwnTime(Timing timing) {
        int start = 0;
        for (int end = endOfLeg(0); end < size && hasReached(end, timing.drawnSeconds(), timing); end = endOfLeg(end)) {
            start = end;
        }
        return parentOf(start);
    }

    /** Returns the index of the first entry after the leg that begins at {@code start}. */
    private int endOfLeg(int start) {
        int end = start + 1;
        while (end < size && segmentOf(end) == segmentOf(start)) {
            end++;
        }
        return end;
    }

    /** Returns whether a client that drew a given time had an update with an entry, or with a later one. */
    private boolean hasReached(int index, double seconds, Timing timing) {
        return lastSeen((long) ticks.tickAt(Playback.reach(seconds), timing.now()), timing) >= tickOf(index);
    }

    private long lastSeen(long tick, Timing timing) {
        long earliest =
                Math.max(tick - MOST_LOST, (long) ticks.tickAt(timing.now() - ticks.rewindSeconds, timing.now()));
        long seen = tick;
        while (seen > earliest && ticks.isAmong(seen, timing.skipped())) {
            seen--;
        }
        return seen;
    }

    /**
     * Interpolates within a leg as a client does: in a straight line across lost updates, which starts at the last lost tick if the actor
     * was at rest before.
     */
    private Pose at(double seconds, Timing timing, int start, int end) {
        long firstTick = start == 0 ? Long.MIN_VALUE : firstSeen(tickOf(start), timing);
        long endTick = end == size ? Long.MAX_VALUE : tickOf(end);
        double tick = Math.min(Math.max(ticks.tickAt(seconds, timing.now()), (double) firstTick), (double) endTick - 1);
        long to = (long) tick + 1;
        while (ticks.isAmong(to, timing.skipped())) {
            to++;
        }
        // With no later update the client extrapolated. The true path matches that better than a line to the present.
        to = to == ticks.open ? (long) tick + 1 : to;
        long from = Math.max(firstTick, lastSeen((long) tick, timing));
        Pose before = atEndOf(from, start, end);
        if (to >= endTick) {
            return before;
        }
        from = to - from > 1 && from > firstTick && before.equals(atEndOf(from - 1, start, end)) ? to - 1 : from;
        return before.towards(atEndOf(to, start, end), Math.max(0, tick - from) / (to - from));
    }

    private long firstSeen(long tick, Timing timing) {
        long seen = tick;
        while (seen < tick + MOST_LOST && ticks.isAmong(seen, timing.skipped())) {
            seen++;
        }
        return seen;
    }

    private Pose atEndOf(long tick, int start, int end) {
        int index = end - 1;
        while (index > start && tickOf(index) > tick) {
            index--;
        }
        int at = STRIDE * slot(index);
        return new Pose(part(at, 0), part(at, 1), part(at, 2), part(at, 3), part(at, 4), part(at, 5));
    }

    @SuppressWarnings("unchecked") // Only note() writes to the array of parents.
    private @Nullable P parentOf(int index) {
        return parents == null ? null : (P) parents[slot(index)];
    }

    private long segmentOf(int index) {
        return entries[STRIDE * slot(index) + 1];
    }

    private static long pair(float low, float high) {
        return ((long) Float.floatToRawIntBits(high) << Float.SIZE)
                | Integer.toUnsignedLong(Float.floatToRawIntBits(low));
    }

    private float part(int entry, int number) {
        return Float.intBitsToFloat((int) (entries[entry + 2 + number / 2] >> (number % 2 * Float.SIZE)));
    }

    /** Doubles the ring. A full ring that is copied twice in a row is in order from any start, so {@code first} stays valid. */
    private void grow() {
        capacity *= 2;
        entries = Arrays.copyOf(entries, STRIDE * capacity);
        System.arraycopy(entries, 0, entries, STRIDE * size, STRIDE * size);
        if (parents != null) {
            parents = Arrays.copyOf(parents, capacity);
            System.arraycopy(parents, 0, parents, size, size);
        }
    }

    private long tickOf(int index) {
        return entries[STRIDE * slot(index)];
    }

    private int slot(int index) {
        return (first + index) & (capacity - 1);
    }
}
