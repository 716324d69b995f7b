package dev.onrep.internal.world;

import dev.onrep.internal.server.Position;

/** The methods of an actor or component that only its own package can call. They let through what game code throws, unless they say not. */
public interface ActorHooks {
    /** Mirrors {@code EndPlayReason}, which this package may not name. */
    enum Ending {
        DESTROYED,
        LEVEL_TRANSITION,
        REMOVED_FROM_WORLD,
        QUIT
    }

    /** Tells the world's listeners too, and throws nothing. */
    void beginPlay(NetCore core);

    /** Tells the world's listeners too, and throws nothing. */
    void endPlay(NetCore core, Ending reason);

    void tick(NetCore core, float seconds);

    void preReplication(NetCore core);

    boolean isNetRelevantFor(ActorCore core, ActorCore controller);

    void channelOpened(ActorCore core, Seat player);

    /** {@return whether the destruction goes ahead now} */
    boolean prepareToBeDestroyed(ActorCore core);

    Position viewpoint(ActorCore controller);
}
