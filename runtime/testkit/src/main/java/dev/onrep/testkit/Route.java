package dev.onrep.testkit;

import java.util.SplittableRandom;
import java.util.function.LongConsumer;

/** One direction of a connection, which decides whether, when and how often each datagram arrives. */
final class Route {
    private static final long SECOND = 1_000_000_000;
    private static final long QUEUE_NANOS = 2 * SECOND;

    private long bottleneckFreeNanos;
    private long lastArrivalNanos;

    /** Tells the time of arrival of each copy of a datagram. */
    void carry(int bytes, long nowNanos, NetConditions conditions, SplittableRandom random, LongConsumer arrivals) {
        long departure = nowNanos;
        if (conditions.bytesPerSecond > 0) {
            if (bottleneckFreeNanos - departure > QUEUE_NANOS) {
                return;
            }
            bottleneckFreeNanos = Math.max(bottleneckFreeNanos, departure) + bytes * SECOND / conditions.bytesPerSecond;
            departure = bottleneckFreeNanos;
        }
        if (random.nextDouble() < conditions.loss) {
            return;
        }
        for (int copies = random.nextDouble() < conditions.duplication ? 2 : 1; copies > 0; copies--) {
            long arrival = departure + conditions.latencyNanos + random.nextLong(conditions.jitterNanos + 1);
            lastArrivalNanos = Math.max(lastArrivalNanos, arrival);
            arrivals.accept(arrival);
        }
    }

    /** When the end of the connection arrives, which is after every datagram. */
    long endNanos(long nowNanos, NetConditions conditions) {
        return Math.max(lastArrivalNanos, nowNanos + conditions.latencyNanos);
    }
}
