package dev.onrep.internal.loop;

import dev.onrep.ConnectionState;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.world.RpcRouter;
import org.jspecify.annotations.Nullable;

/** What differs in a tick between a world with authority, a client and a staged world. */
public interface NetworkSide extends RpcRouter.Network {
    /** Loads the first level, on a side that chooses its own. */
    default void start() {}

    void receive();

    /** Runs the fixed steps that a tick has made due. Those after {@code lastStep} pass without running. */
    void step(long elapsedNanos, long lastStep);

    /** Finds and sends the tick's changes. */
    void send();

    /** Does what had to wait until the tick's data was out. */
    default void afterSend() {}

    /** Makes the next tick the last, so that it sends every waiting call. */
    default void prepareLastTick() {}

    /** Tells the game that the level is about to end, unless it has been told. */
    default void startToClose() {}

    /** Begins to end the connections, after the data of this tick. */
    void disconnect();

    /** {@return why the world must close, once it must} */
    @Nullable
    CloseCause closeCause();

    /** Waits for the last calls, tells the peers, and closes the transport. This runs no game code, so any thread may call it. */
    void closeNetwork();

    /** Logs the players out and ends what waits on the connections, before the level ends. */
    void closeGame();

    ConnectionState state();

    /** {@return whether nothing is known to be waiting or in flight} */
    boolean isAtRest();
}
