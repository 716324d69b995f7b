package dev.onrep.internal.link;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.MalformedException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A link from hello to goodbye: checks the peer's version, notices its silence, and tells it why the link ends. */
public final class Connection {
    private static final long SECOND = Limits.SECOND;
    private static final long HELLO_NANOS = SECOND / 10;
    private static final long DRAIN_NANOS = 3 * SECOND;
    private static final long LINGER_NANOS = SECOND;
    private static final int LAST_GOODBYES = 5;

    private enum Phase {
        OPEN,
        DRAINING,
        LINGERING,
        ENDED
    }

    public final Link link;

    private final Pipe pipe;
    private final Limits limits;
    private final boolean isClient;
    private final BitReader in = new BitReader();
    private Phase phase = Phase.OPEN;
    private @Nullable Closure closure;
    private boolean greeted;
    private boolean gaveUpCalls;
    private long nowNanos;
    private long heardNanos;
    private long nextHelloNanos;
    private long deadlineNanos;

    public Connection(Peer peer, Limits limits, boolean isClient, long nowNanos) {
        this.limits = limits;
        this.isClient = isClient;
        this.nowNanos = nowNanos;
        heardNanos = nowNanos;
        pipe = new Pipe(peer);
        link = new Link(pipe, limits, isClient, nowNanos);
    }

    /** Takes one datagram. Throws {@link MalformedException} for one that no honest peer sends. */
    public void receive(byte[] datagram, int length, long nowNanos, Link.PayloadReader payloads) {
        this.nowNanos = nowNanos;
        pipe.bytesReceived += length;
        if (length == 0 || length > Transport.MAX_DATAGRAM_BYTES) {
            throw new MalformedException(
                    "a datagram has " + length + " bytes, outside the range 1 to " + Transport.MAX_DATAGRAM_BYTES);
        }
        if (datagram[0] == ControlDatagrams.GOODBYE) {
            ended(ControlDatagrams.closureOf(datagram, length));
        } else if ((datagram[0] & 1) != 0) {
            greet(ControlDatagrams.versionOf(datagram, length));
        } else if ((greeted || isClient) && (phase == Phase.OPEN || phase == Phase.DRAINING)) {
            greeted = true;
            heardNanos = nowNanos;
            in.load(datagram, length);
            link.receive(in, nowNanos, payloads);
        }
    }

    private void greet(int version) {
        if (version == ControlDatagrams.VERSION) {
            greeted = true;
        } else {
            close(
                    Closure.Reason.INCOMPATIBLE,
                    "The client speaks OnRep wire version " + version + " and the server version "
                            + ControlDatagrams.VERSION + ". Build both with the same OnRep release.");
        }
    }

    /** Closes the connection if the peer has been silent for too long. Call it after receiving, so a hitch here is forgiven. */
    public void checkSilence(long nowNanos, boolean loading) {
        this.nowNanos = nowNanos;
        long limit = loading ? limits.loadingTimeoutNanos() : limits.timeoutNanos();
        if (nowNanos - heardNanos > limit) {
            close(
                    Closure.Reason.TIMED_OUT,
                    "Nothing was heard from the " + (isClient ? "server" : "client") + " for "
                            + seconds(nowNanos - heardNanos) + ", over the limit of " + seconds(limit) + ".");
        }
    }

    public void beginTick(long nowNanos) {
        this.nowNanos = nowNanos;
        if (isClient && !greeted && nowNanos >= nextHelloNanos) {
            nextHelloNanos = nowNanos + HELLO_NANOS;
            byte[] hello = ControlDatagrams.hello();
            pipe.send(hello, hello.length);
        }
        link.beginTick(nowNanos, nowNanos - heardNanos > SECOND + 2 * link.roundTripNanos());
    }

    /** Sends what is left of the stream within the allowance, then acks, or else takes the next step in closing. */
    public void endTick() {
        if (phase == Phase.DRAINING && (link.backlogBytes() == 0 || nowNanos >= deadlineNanos)) {
            gaveUpCalls = link.owesCalls();
            linger();
        }
        if (phase == Phase.DRAINING) {
            link.writeStream(link.allowance());
        }
        if (phase == Phase.LINGERING) {
            sayGoodbye(1);
            if (nowNanos >= deadlineNanos) {
                end();
            }
        } else if (phase != Phase.ENDED && (greeted || isClient)) {
            link.endTick();
        }
        if (pipe.failure != null) {
            ended(new Closure(Closure.Reason.CLOSED, "The transport failed to send: " + pipe.failure));
        } else if (link.backlogBytes() > limits.backlogBytes()) {
            close(
                    Closure.Reason.OVERFLOW,
                    link.backlogBytes() + " reliable bytes wait for the " + (isClient ? "server" : "client")
                            + ", over the limit of " + limits.backlogBytes() + ".");
        } else if (link.pathVerdict() != null) {
            close(
                    Closure.Reason.TIMED_OUT,
                    "The path to the " + (isClient ? "server " : "client ") + link.pathVerdict());
        }
    }

    /** Stops the link, and repeats a goodbye over the next ticks. The first cause of closing is the one that counts. */
    public void close(Closure.Reason reason, String message) {
        if (closure == null) {
            closure = new Closure(reason, message);
            linger();
        }
    }

    /** Like {@link #close}, but first gives the stream a moment to arrive. */
    public void closeAfterStream(Closure why) {
        if (closure == null) {
            closure = why;
            phase = Phase.DRAINING;
            deadlineNanos = nowNanos + DRAIN_NANOS;
        }
    }

    /** {@return whether it is closing, and still waits for a reliable call to be acknowledged} */
    boolean awaitsCalls() {
        return phase == Phase.DRAINING && link.owesCalls();
    }

    /** Counts it, once, if closing has left reliable calls unacknowledged. */
    public void reportLostCalls(Faults faults, Object peer) {
        if (gaveUpCalls) {
            gaveUpCalls = false;
            faults.report(
                    "A reliable call",
                    Faults.Kind.CLOSING,
                    "It may not have reached " + peer + ", which had not acknowledged it " + seconds(DRAIN_NANOS)
                            + " after the connection began to close.");
        }
    }

    /** Closes when no more ticks will come, so the goodbye goes out several times at once. */
    public void closeNow(Closure why) {
        close(why.reason(), why.message());
        if (phase != Phase.ENDED) {
            sayGoodbye(LAST_GOODBYES);
            end();
        }
    }

    /** The other side, or the transport, has ended the connection. */
    public void ended(Closure why) {
        if (closure == null) {
            closure = why;
        }
        end();
    }

    /** {@return why the connection is closing or closed, or null while it is open} */
    public @Nullable Closure closure() {
        return closure;
    }

    public boolean hasEnded() {
        return phase == Phase.ENDED;
    }

    /** {@return whether the transport has thrown, after which nothing more is sent} */
    public boolean hasFailed() {
        return pipe.failure != null;
    }

    public long bytesSent() {
        return pipe.bytesSent;
    }

    public long bytesReceived() {
        return pipe.bytesReceived;
    }

    /** {@return a duration for a message} */
    public static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%.2f s", (double) nanos / SECOND);
    }

    private void linger() {
        phase = Phase.LINGERING;
        deadlineNanos = nowNanos + LINGER_NANOS;
    }

    private void sayGoodbye(int copies) {
        byte[] goodbye = ControlDatagrams.goodbye(requireNonNull(closure));
        for (int i = 0; i < copies; i++) {
            pipe.send(goodbye, goodbye.length);
        }
    }

    private void end() {
        if (phase != Phase.ENDED) {
            phase = Phase.ENDED;
            pipe.close();
        }
    }
}
