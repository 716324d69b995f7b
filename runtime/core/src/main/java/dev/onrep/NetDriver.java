package dev.onrep;

import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A world's connections. Get it from {@link NetWorld#getNetDriver} to list them, as for a display of the network. For the
 * ticking thread.
 */
public final class NetDriver {
    private final @Nullable NetConnection server;
    private final Supplier<List<NetConnection>> clients;

    NetDriver(@Nullable NetConnection server, Supplier<List<NetConnection>> clients) {
        this.server = server;
        this.clients = clients;
    }

    /** {@return on a client its connection, and on a server null} */
    public @Nullable NetConnection getServerConnection() {
        return server;
    }

    /** {@return a snapshot of the clients that have passed {@code preLogin}, oldest first; on a client, none} */
    public List<NetConnection> getClientConnections() {
        return clients.get();
    }
}
