package dev.onrep.internal.state;

/** A place, and a rotation in degrees. */
public record Transform(float x, float y, float z, float pitch, float yaw, float roll) {}
