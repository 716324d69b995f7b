package dev.onrep.internal.server;

/** A player, as relevancy sees one. */
public interface Viewer {
    /** {@return the place that distances are measured from} */
    Position viewpoint();
}
