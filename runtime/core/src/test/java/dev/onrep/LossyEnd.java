package dev.onrep;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.Random;

/** One end of a network of two that loses a fifth of all datagrams. The test kit is built later, on the whole runtime. */
final class LossyEnd implements ServerTransport, ClientTransport, Peer {
    final LossyEnd other;

    private final Random chance = new Random(1);
    private final Queue<byte[]> arrived = new ArrayDeque<>();
    private boolean announced;

    LossyEnd() {
        other = new LossyEnd(this);
    }

    private LossyEnd(LossyEnd other) {
        this.other = other;
    }

    @Override
    public void poll(TransportListener listener) {
        if (!announced) {
            announced = true;
            listener.connected(this);
        }
        for (byte[] datagram; (datagram = arrived.poll()) != null; ) {
            listener.received(this, datagram, datagram.length);
        }
    }

    @Override
    public void send(byte[] datagram, int length) {
        if (chance.nextInt(5) != 0) {
            other.arrived.add(Arrays.copyOf(datagram, length));
        }
    }

    @Override
    public String address() {
        return "memory";
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
