package dev.onrep.internal.link;

import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/** A peer, with a count of the bytes each way. A peer that throws is broken from then on, and troubles nobody else. */
final class Pipe {
    private final Peer peer;
    private final byte[] buffer = new byte[Transport.MAX_DATAGRAM_BYTES];
    long bytesSent;
    long bytesReceived;

    @Nullable
    RuntimeException failure;

    Pipe(Peer peer) {
        this.peer = peer;
    }

    void send(BitWriter packet) {
        packet.copyTo(buffer);
        send(buffer, packet.byteLength());
    }

    void send(byte[] datagram, int length) {
        if (failure != null) {
            return;
        }
        bytesSent += length;
        try {
            peer.send(datagram, length);
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    void close() {
        try {
            peer.close();
        } catch (RuntimeException e) {
            failure = e;
        }
    }
}
