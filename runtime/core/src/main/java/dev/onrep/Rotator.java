package dev.onrep;

/**
 * A rotation in degrees. Use it to read and set how an actor is turned. The axes are the game's own, unless it attaches
 * actors. Then x is forward and z is up: yaw turns x towards y, pitch turns x towards z, and roll turns z towards y. Roll is
 * applied first and yaw last.
 *
 * @param pitch the angle up or down
 * @param yaw the angle left or right
 * @param roll the angle about the forward direction
 */
public record Rotator(float pitch, float yaw, float roll) {}
