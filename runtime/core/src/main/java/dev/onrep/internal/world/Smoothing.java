package dev.onrep.internal.world;

/** The seam of smoothing: where to draw one actor. */
public interface Smoothing {
    interface Maker {
        Smoothing make(ActorCore core);
    }

    /** Takes the name of the method that asks. */
    Transform drawn(String method);
}
