package dev.onrep.internal.platform;

/** Marks code that uses what Android lacks, and that never runs there. The build's check against Android's API passes over it. */
public @interface JvmOnly {}
