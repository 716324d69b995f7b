package dev.onrep;

/**
 * A rotation in degrees, about whichever axes the game chooses.
 *
 * @param pitch the angle up or down
 * @param yaw the angle left or right
 * @param roll the angle about the forward direction
 */
public record Rotator(float pitch, float yaw, float roll) {}
