package dev.onrep.internal.link;

/**
 * The bytes of an outgoing stream so far.
 *
 * @param written those put into it
 * @param cut those of them that have been cut into segments and sent
 * @param resent further copies of these
 */
public record StreamCounts(long written, long cut, long resent) {}
