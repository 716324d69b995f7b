package dev.onrep.testkit;

import dev.onrep.transport.Peer;
import dev.onrep.transport.TransportListener;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** One direction of a simulated connection, which is the peer that the sending endpoint sees. */
final class SimulatedPeer implements Peer {
    private static final long SECOND = 1_000_000_000;
    private static final long QUEUE_NANOS = 2 * SECOND;

    private final SimulatedNetwork network;
    private final SimulatedEndpoint from;
    private final SimulatedEndpoint to;
    private SimulatedPeer reverse = this;
    private long bottleneckFreeNanos;
    private long lastArrivalNanos;
    private boolean closed;

    private SimulatedPeer(SimulatedNetwork network, SimulatedEndpoint from, SimulatedEndpoint to) {
        this.network = network;
        this.from = from;
        this.to = to;
        from.peers.add(this);
        from.post(network.nowNanos, listener -> listener.connected(this));
    }

    static void join(SimulatedNetwork network, SimulatedEndpoint client, SimulatedEndpoint server) {
        SimulatedPeer up = new SimulatedPeer(network, client, server);
        SimulatedPeer down = new SimulatedPeer(network, server, client);
        up.reverse = down;
        down.reverse = up;
    }

    @Override
    public String address() {
        return "127.0.0.1";
    }

    @Override
    public void send(byte[] datagram, int length) {
        NetConditions conditions = network.conditions;
        long departure = network.nowNanos;
        if (closed) {
            return;
        } else if (conditions.bytesPerSecond > 0) {
            if (bottleneckFreeNanos - departure > QUEUE_NANOS) {
                return;
            }
            bottleneckFreeNanos =
                    Math.max(bottleneckFreeNanos, departure) + length * SECOND / conditions.bytesPerSecond;
            departure = bottleneckFreeNanos;
        }
        if (network.random.nextDouble() < conditions.loss) {
            return;
        }
        for (int copies = network.random.nextDouble() < conditions.duplication ? 2 : 1; copies > 0; copies--) {
            byte[] copy = Arrays.copyOf(datagram, length);
            long arrival = departure + conditions.latencyNanos + network.random.nextLong(conditions.jitterNanos + 1);
            lastArrivalNanos = Math.max(lastArrivalNanos, arrival);
            deliver(arrival, listener -> listener.received(reverse, copy, length));
        }
    }

    @Override
    public void close() {
        if (!closed) {
            long arrival = Math.max(lastArrivalNanos, network.nowNanos + network.conditions.latencyNanos);
            deliver(arrival, listener -> listener.disconnected(reverse, "The other side closed the connection."));
            shut();
        }
    }

    /** Breaks the connection now: what is on its way is lost, and both sides are told. */
    void cut() {
        for (SimulatedPeer end : List.of(this, reverse)) {
            end.shut();
            end.from.post(network.nowNanos, listener -> listener.disconnected(end, "The connection was dropped."));
        }
    }

    private void shut() {
        closed = true;
        from.peers.remove(this);
    }

    private void deliver(long arrivalNanos, Consumer<TransportListener> report) {
        to.post(arrivalNanos, listener -> {
            if (!reverse.closed) {
                report.accept(listener);
            }
        });
    }
}
