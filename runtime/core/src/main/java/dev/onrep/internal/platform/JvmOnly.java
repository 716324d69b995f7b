package dev.onrep.internal.platform;

/**
 * Marks code that only the JVM needs. The build's check against Android's API passes over it, and in a browser each of its methods
 * does nothing but return null, false or zero.
 */
public @interface JvmOnly {}
