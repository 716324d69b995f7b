package dev.onrep.internal.client;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.Connection;
import dev.onrep.wire.BitReader;
import org.jspecify.annotations.Nullable;

/** What a client knows of its seat, and its judgement of when to reach for that over a new transport. */
final class Comeback {
    /** Pings alone bring two acks a second. */
    private static final long SILENCE_NANOS = 3 * Limits.SECOND;

    /** Any thread may read it. */
    volatile @Nullable Secret rejoinToken;

    private final @Nullable Redialer redialer;
    private long windowNanos;
    private boolean mayReconnect;
    private boolean reconnecting;
    private long largestAcked;
    private long ackedNanos;

    Comeback(@Nullable Redialer redialer) {
        this.redialer = redialer;
    }

    /** Until the server has said how long it keeps a seat, the client tries for as long as it would wait. */
    void begin(Connection connection, long timeoutNanos, long nowNanos) {
        ackedNanos = nowNanos;
        mayReconnect = redialer != null;
        if (mayReconnect) {
            connection.issueTicket();
            connection.keepFor(timeoutNanos);
        }
    }

    void readSeat(BitReader in) {
        windowNanos = Math.max(0, in.readVar());
        rejoinToken = new Secret(in.readString());
    }

    /** A server that keeps seats has said so before it names the level. */
    void admitted(Connection connection) {
        mayReconnect &= windowNanos > 0;
        connection.keepFor(mayReconnect ? windowNanos : 0);
    }

    /** Acks show that both directions work. */
    void watch(Connection connection, long nowNanos) {
        if (connection.link.largestAcked() > largestAcked) {
            largestAcked = connection.link.largestAcked();
            ackedNanos = nowNanos;
        }
        long patience = SILENCE_NANOS + 2 * Math.min(connection.link.roundTripNanos(), Limits.SECOND);
        // A login is not put at stake for a silence, since this server may keep no seats.
        reconnecting = mayReconnect
                && connection.closure() == null
                && (connection.isInterrupted() || (windowNanos > 0 && nowNanos - ackedNanos > patience));
        if (redialer != null) {
            redialer.steer(reconnecting, nowNanos, patience);
        }
    }

    boolean isReconnecting() {
        return reconnecting;
    }
}
