package dev.onrep.internal.server;

/** A place in the world. */
public interface Position {
    /** Where a player without a controller looks from. */
    Position ORIGIN = new Fixed(0, 0, 0);

    /** A place that does not move. */
    record Fixed(float x, float y, float z) implements Position {}

    float x();

    float y();

    float z();
}
