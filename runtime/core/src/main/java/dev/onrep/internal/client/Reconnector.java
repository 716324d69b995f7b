package dev.onrep.internal.client;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.Connection;
import dev.onrep.transport.ClientTransport;
import dev.onrep.wire.BitReader;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A client's side of reconnecting: what it knows of its seat, and when it tries a new transport. */
final class Reconnector {
    /** This long without an ack starts a reconnect. Even an idle connection gets two acks a second, for its pings. */
    private static final long SILENCE_NANOS = 3 * Limits.SECOND;

    private volatile @Nullable Secret rejoinToken;
    private final ClientTransport transport;

    private final @Nullable ReconnectingTransport reconnectingTransport;
    private long windowNanos;
    private boolean mayReconnect;
    private boolean reconnecting;
    private long largestAcked;
    private long ackedNanos;

    Reconnector(
            ClientTransport first,
            @Nullable Supplier<? extends ClientTransport> others,
            ClosingTransports closing,
            Faults faults) {
        reconnectingTransport = others == null ? null : new ReconnectingTransport(first, others, closing, faults);
        transport = reconnectingTransport == null ? first : reconnectingTransport;
    }

    ClientTransport transport() {
        return transport;
    }

    /** Gives up an attempt to reconnect and the rejoin token, since the seat is gone. */
    void forgetSeat() {
        rejoinToken = null;
        reconnecting = false;
        if (reconnectingTransport != null) {
            reconnectingTransport.dropCandidate();
        }
    }

    @Nullable
    Secret rejoinToken() {
        return rejoinToken;
    }

    /** Until the server has sent its reconnect window, the client tries to reconnect for as long as its own timeout. */
    void begin(Connection connection, long timeoutNanos, long nowNanos) {
        ackedNanos = nowNanos;
        mayReconnect = reconnectingTransport != null;
        if (mayReconnect) {
            connection.issueTicket(Secret.random());
            connection.setResumeWindow(timeoutNanos);
        }
    }

    void readSeat(BitReader in) {
        windowNanos = Math.max(0, in.readVar());
        rejoinToken = new Secret(in.readString());
    }

    /** Called when the server names a level. A server that keeps seats has sent its reconnect window by then. */
    void admitted(Connection connection) {
        mayReconnect &= windowNanos > 0;
        connection.setResumeWindow(mayReconnect ? windowNanos : 0);
    }

    /** Decides whether to reconnect. Only acks count as a sign of life, because they show that both directions work. */
    void watch(Connection connection, long nowNanos) {
        if (connection.link.largestAcked() > largestAcked) {
            largestAcked = connection.link.largestAcked();
            ackedNanos = nowNanos;
        }
        long responseTimeoutNanos = SILENCE_NANOS + 2 * Math.min(connection.link.roundTripNanos(), Limits.SECOND);
        // Silence alone starts no reconnect before the server has sent a window, since this server may keep no seats
        // and the login would be lost.
        reconnecting = mayReconnect
                && connection.closeCause() == null
                && (connection.isInterrupted() || (windowNanos > 0 && nowNanos - ackedNanos > responseTimeoutNanos));
        if (reconnectingTransport != null) {
            reconnectingTransport.update(reconnecting, nowNanos, responseTimeoutNanos);
        }
    }

    boolean isReconnecting() {
        return reconnecting;
    }
}
