package dev.onrep;

/** Hears of levels and actors in every net mode, on the ticking thread. A renderer attaches here. */
public interface WorldListener {
    /** The world's {@linkplain NetWorld#getLevel level} has been built, and none of its actors has begun play yet. */
    default void levelLoaded(NetWorld world) {}

    /** An actor's {@code beginPlay} has run. */
    default void actorBeganPlay(Actor actor) {}

    /** An actor's {@code endPlay} has run. */
    default void actorEndedPlay(Actor actor, EndPlayReason reason) {}
}
