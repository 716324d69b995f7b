package dev.onrep.testkit;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** One world's transport: the events on their way to it, each with its time of arrival. */
final class SimulatedEndpoint implements ServerTransport, ClientTransport {
    private record Event(long dueNanos, long order, Consumer<TransportListener> report) {}

    final List<SimulatedPeer> peers = new ArrayList<>();

    private final SimulatedNetwork network;
    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::dueNanos).thenComparingLong(Event::order));
    private long posted;
    private boolean closed;

    SimulatedEndpoint(SimulatedNetwork network) {
        this.network = network;
    }

    void post(long dueNanos, Consumer<TransportListener> report) {
        if (!closed) {
            events.add(new Event(dueNanos, posted++, report));
        }
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void poll(TransportListener listener) {
        while (!events.isEmpty() && events.element().dueNanos() <= network.nowNanos) {
            events.remove().report().accept(listener);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        List.copyOf(peers).forEach(SimulatedPeer::close);
        closed = true;
        events.clear();
    }
}
