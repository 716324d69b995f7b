package dev.onrep.teavm;

import dev.onrep.internal.peer.Outlet;

/** One attempt to reach a server through the browser, and then the connection that comes of it. */
interface Call extends Outlet {
    /** Hears what becomes of a call. After its end it hears nothing more. */
    interface Listener {
        void opened();

        /** In place of {@link #opened}: the connection stands, but could not carry a game. */
        void unusable(String cause);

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
