package dev.onrep.fuzz;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;

/** A transport whose datagrams are handed in and out by method calls. */
final class MemoryTransport implements ServerTransport, ClientTransport {
    private final Queue<Consumer<TransportListener>> events = new ArrayDeque<>();

    /** {@return a new connection, which the world hears of in its next tick} */
    Port open() {
        Port port = new Port();
        events.add(listener -> listener.connected(port.peer));
        return port;
    }

    @Override
    public void poll(TransportListener listener) {
        while (!events.isEmpty()) {
            events.remove().accept(listener);
        }
    }

    @Override
    public long awaitDatagrams() {
        return 0;
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    /** One connection of the world that owns the transport. */
    final class Port {
        private Consumer<byte[]> sink = datagram -> {};
        private final Peer peer = new MemoryPeer(datagram -> sink.accept(datagram));

        void onSent(Consumer<byte[]> next) {
            sink = next;
        }

        void deliver(byte[] datagram) {
            events.add(listener -> listener.received(peer, datagram, datagram.length));
        }
    }
}
