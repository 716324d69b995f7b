package dev.onrep.internal.world;

import dev.onrep.internal.base.Features;
import dev.onrep.internal.state.Transform;

/** The seam of rewinding: where the actors of one world have lately been. */
public interface Rewinding {
    interface Maker {
        Rewinding make(ActorLifecycle lifecycle);
    }

    default void keepHistory(ActorCore core, boolean on) {}

    /** Takes what clients are told of the time between two ticks, or 0, and the game's seconds to each of the network's. */
    default void endTick(double gameSeconds, double tickSeconds, double gameSpeed) {}

    /** {@return where the player who made the running call, or else any client, drew an actor at a time of the game's} */
    default Transform poseAt(ActorCore core, double seconds, String method) {
        throw Features.missing(Rewinding.class);
    }
}
