package dev.onrep.internal.server.channel;

import dev.onrep.internal.base.Limits;

/**
 * Decides how many of an actor's earlier states one client's updates must suit. Fewer take fewer bits, but then more lost packets in a
 * row leave the client unable to read on. So the depth rises with loss, and is full from the moment that an ack is overdue.
 */
public final class DeltaDepth {
    /** An update suits every state since the client's baseline. */
    public static final int FULL = 0;

    /** An update suits the actor's last state, and if the actor is moving, the one before too. */
    private static final int LEAST = 1;

    /** An update suits the actor's last two states. */
    public static final int TWO = 2;

    /** The share of lost packets is a mean over about this many. */
    private static final float MEMORY = 128;

    /** A link is not trusted until this many packets have arrived. */
    private static final float LEAST_PACKETS = 24;

    /** One loss takes about 200 packets to fade below this share. */
    private static final float CLEAN = 0.0015f;

    private static final float LIGHT_LOSS = 0.02f;

    /** After this many lost packets in a row, a client can read on at most {@link #MOST_STALL_NANOS} later than at full depth. */
    private static final int BURST = 3;

    private static final long MOST_STALL_NANOS = 150 * Limits.MILLI;

    /** A guess needs two states, so it takes this many rounds at full depth to set a client going again. */
    private static final int REFRESH_ROUNDS = 2;

    private float packets;
    private float losses;
    private int depth = FULL;
    private long previousNanos;
    private long refreshedNanos;
    private int refreshRoundsLeft;
    private int onCleanLink = LEAST;

    int depth() {
        return depth;
    }

    /** From now on, one lost packet never makes the client skip an update in a later one. */
    void surviveOneLoss() {
        onCleanLink = TWO;
    }

    void resolved(boolean delivered) {
        packets += 1 - packets / MEMORY;
        losses += (delivered ? 0 : 1) - losses / MEMORY;
    }

    /** Sets the depth for a round, given when the oldest unacknowledged packet was sent. */
    void beginRound(long nowNanos, long oldestSentNanos, long usualAckNanos) {
        long tickNanos = nowNanos - previousNanos;
        previousNanos = nowNanos;
        long overdueNanos = usualAckNanos - tickNanos / 2;
        // On a long path the missing ack would tell of a burst too late, so some rounds have full depth in any case.
        if (usualAckNanos - BURST * tickNanos > MOST_STALL_NANOS + Limits.MILLI
                && nowNanos - refreshedNanos > MOST_STALL_NANOS) {
            refreshRoundsLeft = REFRESH_ROUNDS;
        }
        boolean refreshes = refreshRoundsLeft > 0;
        refreshRoundsLeft -= refreshes ? 1 : 0;
        refreshedNanos = refreshes ? nowNanos : refreshedNanos;
        boolean isOverdue = oldestSentNanos < nowNanos && nowNanos - oldestSentNanos >= overdueNanos;
        if (refreshes || isOverdue || packets < LEAST_PACKETS || losses > LIGHT_LOSS * packets) {
            depth = FULL;
        } else {
            depth = losses < CLEAN * packets ? onCleanLink : TWO;
        }
    }
}
