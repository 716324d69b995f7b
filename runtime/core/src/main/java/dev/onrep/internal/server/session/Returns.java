package dev.onrep.internal.server.session;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.Closure;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.Ticket;
import java.util.ArrayDeque;
import java.util.List;

/** Matches a client that comes back on a new transport with its connection, or tells it what has become of that. */
final class Returns {
    private static final int REMEMBERED = 256;
    private static final Closure UNKNOWN =
            new Closure(Closure.Reason.TIMED_OUT, "The connection was lost, and the server no longer keeps its seat.");

    private record Ending(Secret secret, Closure closure) {}

    private final List<RemoteClient> clients;
    private final ArrayDeque<Ending> endings = new ArrayDeque<>();

    Returns(List<RemoteClient> clients) {
        this.clients = clients;
    }

    /** Returns the client that now has the newcomer's transport, which is the newcomer unless it has resumed another's connection. */
    RemoteClient match(RemoteClient newcomer, Ticket ticket) {
        for (RemoteClient earlier : clients) {
            Ticket known = earlier.connection().ticket();
            if (earlier == newcomer
                    || known == null
                    || earlier.connection().hasEnded()
                    || !known.secret().matches(ticket.secret())) {
                continue;
            } else if (ticket.attempt() > known.attempt()) {
                earlier.connection().takeOver(newcomer.connection());
                return earlier;
            }
            newcomer.connection()
                    .ended(new Closure(Closure.Reason.CLOSED, "Its client has gone on over a newer transport."));
            return newcomer;
        }
        if (ticket.resumes()) {
            newcomer.connection()
                    .closeNow(endings.stream()
                            .filter(ending -> ending.secret().matches(ticket.secret()))
                            .map(Ending::closure)
                            .findFirst()
                            .orElse(UNKNOWN));
        }
        return newcomer;
    }

    /** A connection that had logged in is over, and its client may not have heard why. */
    void remember(Connection connection) {
        if (connection.ticket() != null) {
            endings.add(new Ending(connection.ticket().secret(), requireNonNull(connection.closure())));
        }
        if (endings.size() > REMEMBERED) {
            endings.remove();
        }
    }
}
