package dev.onrep.internal.motion;

/** An actor, as its smoothing sees it. */
public interface Body {
    Pose pose();

    /** {@return a count that changes with each jump that is not to be seen as travel} */
    int teleports();

    /** {@return the time of the actor's world} */
    double seconds();

    /** {@return whether it moves when a client's calls happen to arrive} */
    boolean isMovedFromAfar();
}
