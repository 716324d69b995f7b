package dev.onrep;

/**
 * A place, in the game's own units and axes. Use it to read and set where an actor is.
 *
 * @param x the first coordinate
 * @param y the second coordinate
 * @param z the third coordinate
 */
public record Vec3(float x, float y, float z) {}
