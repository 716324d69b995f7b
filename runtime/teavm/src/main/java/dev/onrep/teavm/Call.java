package dev.onrep.teavm;

import dev.onrep.internal.peer.Outlet;

/** One attempt to reach a server through the browser, and then the connection that comes of it. */
interface Call extends Outlet {
    /** Hears what becomes of a call. After its end it hears nothing more. */
    interface Listener {
        void opened();

        void received(byte[] datagram);

        void ended(String cause);
    }

    /** The browser finishes sending and closing by itself. */
    @Override
    default boolean hasEnded() {
        return true;
    }

    @Override
    default void awaitEnd(long timeoutNanos) {
        // A page cannot wait.
    }
}
