package side;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.Arrays;
import java.util.Queue;

/** A transport with a single peer, at the far end of two queues. */
final class Queues implements ServerTransport, ClientTransport, Peer {
    private final Queue<byte[]> in;
    private final Queue<byte[]> out;
    private boolean connected;

    Queues(Queue<byte[]> in, Queue<byte[]> out) {
        this.in = in;
        this.out = out;
    }

    @Override
    public void poll(TransportListener listener) {
        if (!connected) {
            connected = true;
            listener.connected(this);
        }
        for (byte[] datagram = in.poll(); datagram != null; datagram = in.poll()) {
            listener.received(this, datagram, datagram.length);
        }
    }

    @Override
    public String address() {
        return "queue";
    }

    @Override
    public void send(byte[] datagram, int length) {
        out.add(Arrays.copyOf(datagram, length));
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
