package dev.onrep.internal.server.send;

import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.Grants;
import dev.onrep.internal.server.change.TrackedActor;
import org.jspecify.annotations.Nullable;

/** One actor's stay on one client, from being found relevant to being removed. */
public final class Channel {
    private static final int UNOPENED = -1;

    final TrackedActor actor;

    /** Small and reused, so that a packet can name channels by the gaps between them. */
    public int index = UNOPENED;

    /** A placed actor that was relevant at the join, which must not begin play on the client before its first update. */
    boolean delaysPlay;

    /** The client is to lose the actor, once all that it is owed has entered the stream. */
    boolean closing;

    /** The actor was relevant when it was destroyed. */
    boolean sawDestruction;

    /** The client has predicted the actor and has been told its id, so it must hear of its end even if it never opens. */
    boolean promised;

    /** The calls that wait to enter the stream and need the actor. */
    int waitingCalls;

    /** A state that waits to enter the stream. A newer one takes its place. */
    @Nullable
    Snapshot waiting;

    /** A large state that is entering the stream in parts, and how many of its bits have. */
    @Nullable
    Snapshot inParts;

    int bitsWritten;

    /** The client will have the state of this round before it reads anything that enters the stream from now on. */
    public long writtenRound = ActorTable.NEVER;

    /** The guarded fields that the game last allowed, and the round in which it was asked. */
    Grants grants = Grants.NONE;

    long askedRound;

    /** Those that the client will know of, once it has read what has begun to enter the stream. */
    Grants told = Grants.NONE;

    // For Baselines.
    long ownBaseline = ActorTable.NEVER;
    long missedRound = ActorTable.FIRST_ROUND;

    /** Until this round's state is acknowledged, updates go in the stream: the spawn, or a state too large for a packet. */
    long streamOnlyUntil;

    /** All that changed up to this round has been sent. It is kept up only where that is in doubt. */
    public long sentRound;

    /** Its latest update was lost, and no other has been sent. */
    public boolean lost;

    Channel(TrackedActor actor) {
        this.actor = actor;
    }

    boolean isOpen() {
        return index != UNOPENED;
    }

    boolean isQueued() {
        return !isOpen() && inParts == null && !closing;
    }

    public long startedRound() {
        return inParts == null ? writtenRound : inParts.round();
    }

    /** {@return how much of a large state has yet to enter the stream} */
    public int bitsLeft() {
        return inParts == null ? 0 : inParts.bits().length() - bitsWritten;
    }

    void sent(long round) {
        sentRound = Math.max(sentRound, round);
        lost = false;
    }
}
