package dev.onrep;

/**
 * The part that a world plays in a game. Read it from {@link NetWorld#getNetMode}, for example to leave out effects on a
 * dedicated server.
 */
public enum NetMode {
    /** One local player, and no network. */
    STANDALONE,
    /** A server with no player of its own. */
    DEDICATED_SERVER,
    /** A server that also has a local player, the host. */
    LISTEN_SERVER,
    /** One player's copy of a server's world. */
    CLIENT
}
