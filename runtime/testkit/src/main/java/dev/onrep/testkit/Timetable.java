package dev.onrep.testkit;

import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Things that wait for their time. Those with the same time keep their order. */
final class Timetable<T> {
    private record Entry<T>(long dueNanos, long order, T item) {}

    private final PriorityQueue<Entry<T>> entries = new PriorityQueue<>(
            Comparator.<Entry<T>>comparingLong(Entry::dueNanos).thenComparingLong(Entry::order));
    private long added;

    void add(long dueNanos, T item) {
        entries.add(new Entry<>(dueNanos, added++, item));
    }

    void takeDue(long nowNanos, Consumer<T> taker) {
        while (!entries.isEmpty() && entries.element().dueNanos() <= nowNanos) {
            taker.accept(entries.remove().item());
        }
    }

    int size() {
        return entries.size();
    }

    void clear() {
        entries.clear();
    }
}
