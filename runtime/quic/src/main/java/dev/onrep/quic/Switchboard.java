package dev.onrep.quic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.TransportListener;
import io.netty.handler.codec.quic.QuicChannel;
import java.net.InetAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Where the I/O thread and the game thread meet: the first adds peers, and the second polls, flushes and closes. */
final class Switchboard {
    private record Failure(ConnectFailure kind, String message) {}

    private final IoThread io;
    private final int inboxDatagrams;
    private final List<QuicPeer> peers = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final AtomicBoolean writePending = new AtomicBoolean();
    private volatile boolean closed;

    Switchboard(IoThread io, int inboxDatagrams) {
        this.io = io;
        this.inboxDatagrams = inboxDatagrams;
    }

    /** {@return the peer for a finished handshake, or null if the transport has closed} */
    synchronized @Nullable QuicPeer add(QuicChannel channel, InetAddress host) {
        if (closed) {
            return null;
        }
        QuicPeer peer = new QuicPeer(host, new Outbox(channel, io), inboxDatagrams);
        peers.add(peer);
        return peer;
    }

    void connectFailed(ConnectFailure kind, String message) {
        failure.set(new Failure(kind, message));
    }

    /** {@return the number of peers, with those whose end is yet to be polled} */
    int size() {
        return peers.size();
    }

    void poll(TransportListener listener) {
        Failure failed = failure.getAndSet(null);
        if (failed != null && !closed) {
            listener.connectFailed(failed.kind(), failed.message());
        }
        for (QuicPeer peer : peers) {
            peer.poll(listener);
        }
        peers.removeIf(QuicPeer::isFinished);
    }

    void flush() {
        boolean released = false;
        for (QuicPeer peer : peers) {
            released |= peer.outbox().release();
        }
        // At most one task waits, however far the I/O thread falls behind.
        if (released && !writePending.getAndSet(true)) {
            io.execute(this::write);
        }
    }

    void close() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        peers.forEach(QuicPeer::close);
        long deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(Limits.SHUTDOWN_MILLIS);
        for (QuicPeer peer : peers) {
            peer.outbox().awaitClosed(deadlineNanos - System.nanoTime());
        }
        peers.clear();
        io.stop();
    }

    private void write() {
        writePending.set(false);
        for (QuicPeer peer : peers) {
            peer.outbox().write();
        }
    }
}
