package dev.onrep.internal.world;

import dev.onrep.internal.state.Transform;

/** The seam of smoothing: where to draw one actor. */
public interface Smoothing {
    interface Maker {
        Smoothing make(ActorCore core);
    }

    Transform drawn();
}
