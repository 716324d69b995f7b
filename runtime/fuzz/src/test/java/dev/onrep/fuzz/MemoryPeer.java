package dev.onrep.fuzz;

import dev.onrep.transport.Peer;
import java.util.Arrays;
import java.util.function.Consumer;

/** A peer that hands a copy of each datagram to a consumer. */
final class MemoryPeer implements Peer {
    private final Consumer<byte[]> sink;
    private boolean closed;

    MemoryPeer(Consumer<byte[]> sink) {
        this.sink = sink;
    }

    @Override
    public String address() {
        return "192.0.2.1";
    }

    @Override
    public void send(byte[] datagram, int length) {
        if (!closed) {
            sink.accept(Arrays.copyOf(datagram, length));
        }
    }

    @Override
    public void close() {
        closed = true;
    }
}
