package dev.onrep.internal.probe;

import dev.onrep.DisconnectReason;
import dev.onrep.ServerQuery;
import dev.onrep.internal.link.QueryClient;
import dev.onrep.transport.ClientTransport;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;

/** A query that the test kit steps in virtual time. */
public final class QueryProbe {
    private final QueryClient asker;

    public QueryProbe(
            ClientTransport transport, String room, BiFunction<DisconnectReason, String, RuntimeException> failures) {
        asker = new QueryClient(transport, room, failures);
    }

    public CompletableFuture<ServerQuery.Answer> future() {
        return asker.future;
    }

    /** {@return whether it needs another step} */
    public boolean step(long nowNanos) {
        return asker.step(nowNanos);
    }
}
