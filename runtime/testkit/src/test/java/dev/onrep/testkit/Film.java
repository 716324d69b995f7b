package dev.onrep.testkit;

import dev.onrep.Actor;
import dev.onrep.Vec3;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;

/** Where one actor was drawn, frame by frame. */
final class Film {
    final List<Vec3> places = new ArrayList<>();
    private final List<Double> times = new ArrayList<>();

    /** Records an actor after each frame of its world, from now on. */
    Film(Rig rig, Actor actor) {
        rig.afterEachFrame(actor.getWorld(), () -> {
            places.add(actor.getSmoothedLocation());
            times.add(rig.seconds());
        });
    }

    void cut() {
        places.clear();
        times.clear();
    }

    DoubleSummaryStatistics steps() {
        return IntStream.range(1, places.size())
                .mapToDouble(i -> distance(places.get(i - 1), places.get(i)))
                .summaryStatistics();
    }

    /** The delay, to 5 ms, at which the film fits best on a {@link Runner}'s path that began at a given time. */
    double delay(double start) {
        return IntStream.range(0, 200)
                .mapToObj(i -> i * 0.005)
                .min(Comparator.comparingDouble(delay -> errors(start + delay).getSum()))
                .orElseThrow();
    }

    DoubleSummaryStatistics errors(double start) {
        return IntStream.range(0, places.size())
                .mapToDouble(i -> distance(places.get(i), Runner.pathAt(times.get(i) - start)))
                .summaryStatistics();
    }

    static double distance(Vec3 from, Vec3 to) {
        return Math.hypot(to.x() - from.x(), to.y() - from.y());
    }
}
