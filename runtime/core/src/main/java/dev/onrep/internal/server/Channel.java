package dev.onrep.internal.server;

import dev.onrep.internal.state.Ticks;

/** One actor's stay on one client, from being found relevant to being removed. It holds ticks, never values. */
final class Channel {
    static final long NOT_FAR = Long.MAX_VALUE;

    enum State {
        QUEUED,
        OPEN,
        CLOSED
    }

    final ServerActor actor;
    final Channels table;
    State state = State.QUEUED;

    /** Small and reused, so that a packet can name channels by the gaps between them. */
    int index = ServerActor.NOWHERE;

    /** The client will have the state of this tick before it reads anything that enters the stream from now on. */
    long streamedTick = Ticks.NEVER;

    long askedTick;
    long farSinceNanos = NOT_FAR;
    long admitByNanos;

    /** A placed actor that was relevant at the join, which must not begin play on the client before its first update. */
    boolean delaysPlay;

    /** It was open when its actor was destroyed. */
    boolean sawDestruction;

    Channel(ServerActor actor, Channels table) {
        this.actor = actor;
        this.table = table;
    }

    /** See {@link Channels#baseline}. */
    long baseline() {
        return state == State.OPEN ? table.baseline(index) : Ticks.NEVER;
    }
}
