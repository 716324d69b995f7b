package dev.onrep.processor.model;

/** The values of a {@code @Range}. */
public record Bounds(long min, long max) {}
