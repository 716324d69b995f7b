package dev.onrep.transport;

/**
 * A pipe for datagrams that may lose, duplicate, delay and reorder them, but never alters one or mixes up its sender.
 * The runtime adds everything else.
 *
 * <p>A world owns its transport, calls it from one thread at a time, and closes it. No method but {@link #close} blocks.
 */
public interface Transport extends AutoCloseable {
    /** The longest datagram that the runtime sends or accepts. */
    int MAX_DATAGRAM_BYTES = 1150;

    /** Reports what has happened since the last poll, in order and on the calling thread. Called once a tick. */
    void poll(TransportListener listener);

    /** Starts whatever {@link Peer#send} has held back on its way. Called at the end of each tick. */
    void flush();

    /** Sends what has been flushed, then closes every peer and releases all threads and sockets. Idempotent. */
    @Override
    void close();
}
