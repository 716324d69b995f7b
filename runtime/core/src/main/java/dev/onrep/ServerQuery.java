package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.link.QueryClient;
import dev.onrep.internal.platform.Poller;
import dev.onrep.transport.ClientTransport;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Asks a server how it is doing, without joining it. Use it for a list of servers or matches. A query takes no seat, runs no hook and
 * leaves nothing in the server's log, and a full server answers it too.
 *
 * <pre>{@code
 * ServerQuery.ask(QuicClient.to(invite)).thenAcceptAsync(answer -> list.show(answer.status().get("map"), answer.players()), uiThread);
 * }</pre>
 */
public final class ServerQuery {
    /**
     * What a server has said of itself. It can claim anything, so escape its text before you show or log it.
     *
     * @param status what its {@link NetWorld.Builder#status} gave, in that order; unmodifiable
     * @param players the seats that are taken or kept, and a listen server's host
     * @param maxPlayers the most that {@code players} can be
     * @param roundTrip from the question to its answer, which includes the wait for the server's next tick
     */
    public record Answer(Map<String, String> status, int players, int maxPlayers, Duration roundTrip) {
        /** Copies the status. */
        public Answer {
            status = Collections.unmodifiableMap(new LinkedHashMap<>(status));
        }

        /** {@return the figures and the status, with control characters replaced, for a log or a terminal} */
        @Override
        public String toString() {
            return players + " of " + maxPlayers + " players, " + roundTrip.toMillis() + " ms, "
                    + Faults.printable(status.toString());
        }
    }

    /** Why a query has no answer. Test {@link #reason} to decide what to show. The message may be the server's own text. */
    public static final class Failure extends RuntimeException {
        private static final long serialVersionUID = 1;

        /** The kind of cause. */
        private final DisconnectReason reason;

        /** Replaces the control characters in the message. */
        public Failure(DisconnectReason reason, String message) {
            super(Faults.printable(message));
            this.reason = reason;
        }

        /** {@return the kind of cause} An unknown room is {@code REFUSED}, and another wire version is {@code INCOMPATIBLE}. */
        public DisconnectReason reason() {
            return reason;
        }
    }

    private ServerQuery() {}

    /** {@return a future of the answer of a server's only world, or of its rooms as a whole} It is as for a room without a name. */
    public static CompletableFuture<Answer> ask(ClientTransport transport) {
        return ask(transport, "");
    }

    /**
     * {@return a future of a room's answer} The query asks again for five seconds, and then fails with a {@link Failure}. It owns the
     * transport, and closes it however it ends, also if the future is cancelled.
     *
     * <p>The future completes on a thread that all queries share, so what follows from it must not wait there. In a page it completes
     * from a timer.
     *
     * @throws IllegalArgumentException if no room can have the name
     */
    public static CompletableFuture<Answer> ask(ClientTransport transport, String room) {
        QueryClient asker = new QueryClient(requireNonNull(transport), room, Failure::new);
        Poller.start(asker::step);
        return asker.future;
    }
}
