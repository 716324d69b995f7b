package dev.onrep.internal.motion;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * The interpolation buffer of one smoothed field: its latest values with their times. A client draws from it, and the server rewinds in
 * one of its own.
 */
public final class FieldTrail {
    private record Point(double seconds, long tick, FieldSample value) {}

    private static final int MOST_POINTS = 1024;

    private final List<Point> points = new ArrayList<>();
    private final double wrap;
    private boolean moving;

    public FieldTrail(double wrap) {
        this.wrap = wrap;
    }

    public boolean isEmpty() {
        return points.isEmpty();
    }

    public double lastSeconds() {
        return points.isEmpty() ? Double.NEGATIVE_INFINITY : points.get(points.size() - 1).seconds;
    }

    /**
     * Adds a value, and forgets those that are no longer needed for {@code keptSeconds}.
     *
     * @param interval the time between two samples
     * @param goesOn whether the next sample will be added too, unless it is lost. Otherwise a gap is a rest.
     */
    public void add(double seconds, long tick, FieldSample value, double interval, boolean goesOn, double keptSeconds) {
        while (lastSeconds() >= seconds) {
            points.remove(points.size() - 1);
        }
        if (!moving && !points.isEmpty() && lastSeconds() < seconds - 1.5 * interval) {
            Point last = points.get(points.size() - 1);
            points.add(new Point(seconds - interval, last.tick, last.value));
        }
        points.add(new Point(seconds, tick, value));
        moving = goesOn;
        while (points.size() > MOST_POINTS || (points.size() > 2 && points.get(1).seconds < seconds - keptSeconds)) {
            points.remove(0);
        }
    }

    /** {@return the value that is drawn at a moment, by a client that lacks the updates of some ticks} */
    public FieldSample at(DrawnMoment moment, LongPredicate lacks) {
        FieldSample reals = on(moment.playhead(), lacks);
        if (moment.blur() > 0) {
            reals = reals.towards(on(moment.playhead() - moment.blur(), lacks), 0.5, wrap)
                    .towards(on(moment.playhead() - 2 * moment.blur(), lacks), 1.0 / 3, wrap);
        }
        return points.get(lastUpTo(Playback.reach(moment.reached()), lacks))
                .value
                .withRealsOf(reals);
    }

    /** Beyond the last point only an angle is extrapolated, as a pose's are. Any other number could leave its valid range. */
    private FieldSample on(double seconds, LongPredicate lacks) {
        int from = lastUpTo(seconds, lacks);
        int to = from + 1;
        while (to < points.size() - 1 && lacks.test(points.get(to).tick)) {
            to++;
        }
        if (to == points.size() && moving && wrap > 0 && from > 0) {
            to = from--;
        } else if (to == points.size() || seconds <= points.get(from).seconds) {
            return points.get(from).value;
        }
        Point first = points.get(from);
        Point second = points.get(to);
        double reached = Math.min(seconds, second.seconds + InterpolationBuffer.MOST_EXTRAPOLATION);
        return first.value.towards(second.value, (reached - first.seconds) / (second.seconds - first.seconds), wrap);
    }

    private int lastUpTo(double seconds, LongPredicate lacks) {
        int last = points.size() - 1;
        while (last > 0 && points.get(last).seconds > seconds) {
            last--;
        }
        int seen = last;
        while (seen > Math.max(0, last - History.MOST_LOST) && lacks.test(points.get(seen).tick)) {
            seen--;
        }
        return seen;
    }
}
