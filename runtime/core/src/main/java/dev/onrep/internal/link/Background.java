package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;

/** The seam of the background: a second reliable stream of one connection, for large messages. */
public interface Background {
    interface Maker {
        Background make(Pipe pipe, Link link, Limits limits, boolean isClient);
    }

    // The first bytes of its two kinds of datagram.
    byte CHUNK = 5;
    byte ACK = 7;

    /** {@return the bytes that have yet to be sent or acknowledged} */
    default long backlogBytes() {
        return 0;
    }

    /** Counts what the caller keeps for later as a part of the backlog. */
    default void setHeldBackBytes(long bytes) {}

    /** {@return the bytes that have come since the peer last had nothing more to send, and if asked those that are to follow} */
    default long receivedBytes(boolean withFollowing) {
        return 0;
    }

    default void receive(byte[] datagram, int length, long nowNanos) {}

    default void changePath() {}

    /** It comes after the game's own packets. */
    default void endTick(long nowNanos) {}
}
