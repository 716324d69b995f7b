package dev.onrep.quic;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.TransportListener;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where the I/O threads and the game thread meet: the first add peers, and the second polls, flushes and closes. */
final class Switchboard {
    private static final long AWAIT_NANOS = MILLISECONDS.toNanos(5);

    private record Failure(ConnectFailure kind, String message) {}

    private final int inboxDatagrams;
    private final Supplier<List<IoThread>> release;
    private final List<QuicPeer> peers = new CopyOnWriteArrayList<>();
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final Set<Engine> toWrite = new HashSet<>();
    private volatile @Nullable Thread waiting;
    private volatile boolean closed;
    private long deadlineNanos;
    private @Nullable List<IoThread> stopping;

    /** @param release is called once, starts to free the sockets and threads, and returns the threads that will end */
    Switchboard(int inboxDatagrams, Supplier<List<IoThread>> release) {
        this.inboxDatagrams = inboxDatagrams;
        this.release = release;
    }

    /** {@return the peer for a finished handshake, or null if the transport has closed} */
    synchronized @Nullable QuicPeer add(Outbox outbox, String address) {
        if (closed) {
            return null;
        }
        QuicPeer peer = new QuicPeer(address, outbox, inboxDatagrams);
        peers.add(peer);
        return peer;
    }

    void connectFailed(ConnectFailure kind, String message) {
        failure.set(new Failure(kind, message));
    }

    /** Tells a game thread that waits for datagrams that one has come. */
    void wake() {
        LockSupport.unpark(waiting);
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
        for (QuicPeer peer : peers) {
            if (peer.outbox().release()) {
                toWrite.add(peer.outbox().engine);
            }
        }
        toWrite.forEach(Engine::writeSoon);
        toWrite.clear();
    }

    long awaitDatagrams() {
        if (peers.stream().allMatch(QuicPeer::isClosed)) {
            return 0;
        }
        long start = System.nanoTime();
        boolean interrupted = Thread.interrupted();
        waiting = Thread.currentThread();
        LockSupport.parkNanos(AWAIT_NANOS);
        waiting = null;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return Math.max(1, System.nanoTime() - start);
    }

    /** Takes each step of closing that needs no wait. */
    boolean closesAtOnce() {
        closePeers();
        boolean ended = peers.stream().allMatch(peer -> peer.outbox().hasEnded());
        return (ended || System.nanoTime() - deadlineNanos >= 0)
                && stopThreads().stream().allMatch(IoThread::hasStopped);
    }

    void close() {
        closePeers();
        for (QuicPeer peer : peers) {
            peer.outbox().awaitEnd(deadlineNanos - System.nanoTime());
        }
        stopThreads().forEach(IoThread::awaitStopped);
    }

    private void closePeers() {
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
        }
        deadlineNanos = System.nanoTime() + MILLISECONDS.toNanos(Limits.SHUTDOWN_MILLIS);
        peers.forEach(QuicPeer::close);
    }

    private List<IoThread> stopThreads() {
        if (stopping == null) {
            peers.clear();
            stopping = release.get();
        }
        return stopping;
    }
}
