package dev.onrep;

/**
 * Hears of levels, actors and components in every net mode, on the ticking thread. Give one to
 * {@link NetWorld.Builder#listener} to attach a renderer, so that the actors need not know of it.
 */
public interface WorldListener {
    /** The world's {@linkplain NetWorld#getLevel level} has been built, and none of its actors has begun play yet. */
    default void levelLoaded(NetWorld world) {}

    /** An actor's {@code beginPlay} has run. */
    default void actorBeganPlay(Actor actor) {}

    /** An actor's {@code endPlay} has run. */
    default void actorEndedPlay(Actor actor, EndPlayReason reason) {}

    /** A component's {@code beginPlay} has run. For one that arrives with its actor, that is before {@link #actorBeganPlay}. */
    default void componentBeganPlay(ActorComponent component) {}

    /** A component's {@code endPlay} has run. For one that ends with its actor, that is after {@link #actorEndedPlay}. */
    default void componentEndedPlay(ActorComponent component, EndPlayReason reason) {}
}
