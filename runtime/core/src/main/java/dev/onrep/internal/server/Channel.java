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

    long openedTick;

    /** The client is known to have the actor's state of this tick or a later one. NEVER until the spawn is acknowledged. */
    long baseline = Ticks.NEVER;

    /** The client will have the state of this tick before it reads anything that enters the stream from now on. */
    long streamedTick = Ticks.NEVER;

    long sentTick;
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

    void markDirty() {
        if (state == State.OPEN) {
            table.dirty.set(index);
        }
    }
}
