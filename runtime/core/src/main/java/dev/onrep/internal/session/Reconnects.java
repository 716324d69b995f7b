package dev.onrep.internal.session;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.ResumeTicket;
import dev.onrep.internal.protocol.Message;
import dev.onrep.wire.BitWriter;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps seats, and matches a reconnecting client with its connection or its seat, or tells the client why that is gone. */
final class Reconnects {
    /** In a full server, one address may have this many seats kept for it. Any further ones go to newcomers. */
    private static final int SAFE_KEPT_SEATS = 4;

    private static final int REMEMBERED = 256;
    private static final CloseCause UNKNOWN = new CloseCause(
            DisconnectReason.TIMED_OUT, "The connection was lost, and the server no longer keeps its seat.");

    private record Ending(Secret secret, CloseCause closeCause) {}

    private static final class KeptSeat {
        final Secret token = Secret.random();

        /** The token with which this seat's client rejoined, if any. */
        final @Nullable Secret presented;

        int interruptionsReported;
        boolean reportedAway;
        boolean takenOver;

        KeptSeat(@Nullable Secret presented) {
            this.presented = presented;
        }
    }

    private final List<RemoteClient> clients;
    private final Limits limits;

    private final Map<RemoteClient, KeptSeat> seats = new HashMap<>();
    private final ArrayDeque<Ending> endings = new ArrayDeque<>();

    Reconnects(List<RemoteClient> clients, Limits limits) {

        this.clients = clients;
        this.limits = limits;
    }

    /** Returns the client that now has the newcomer's transport. That is the newcomer, unless it has resumed an earlier connection. */
    RemoteClient resume(RemoteClient newcomer, ResumeTicket ticket) {
        newcomer.connection().setResumeWindow(Math.min(limits.reconnectWindowNanos(), limits.timeoutNanos()));
        for (RemoteClient earlier : clients) {
            ResumeTicket known = earlier.connection().ticket();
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
                    .ended(new CloseCause(DisconnectReason.CLOSED, "Its client has gone on over a newer transport."));
            return newcomer;
        }
        if (ticket.resumes()) {
            newcomer.connection()
                    .closeNow(endings.stream()
                            .filter(ending -> ending.secret().matches(ticket.secret()))
                            .map(Ending::closeCause)
                            .findFirst()
                            .orElse(UNKNOWN));
        }
        return newcomer;
    }

    /**
     * Remembers why a connection is over, since its client may not have received the reason. Returns whether another client has taken its
     * seat.
     */
    boolean left(RemoteClient client) {
        Connection connection = client.connection();
        KeptSeat seat = seats.remove(client);
        if (connection.ticket() != null) {
            endings.add(new Ending(connection.ticket().secret(), requireNonNull(connection.closeCause())));
        }
        if (endings.size() > REMEMBERED) {
            endings.remove();
        }
        return seat != null && seat.takenOver;
    }

    /** Returns a client that is away, and whose seat a newcomer may have in a full server. */
    Optional<RemoteClient> evictableFor(RemoteClient newcomer) {
        List<RemoteClient> kept = LoginQueue.largestShare(clients.stream()
                .filter(client -> client.hasSeat()
                        && client.connection().isInterrupted()
                        && !client.addressGroup.equals(newcomer.addressGroup))
                .collect(toFixedList()));
        return kept.size() > SAFE_KEPT_SEATS ? Optional.of(kept.get(kept.size() - 1)) : Optional.empty();
    }

    @Nullable
    RemoteClient holderOf(@Nullable Secret token) {
        return token == null
                ? null
                : clients.stream()
                        .filter(client -> hasSeatOf(client, token))
                        .findFirst()
                        .orElse(null);
    }

    void seated(RemoteClient client, @Nullable Secret presented) {
        if (limits.reconnectWindowNanos() > 0) {
            KeptSeat seat = new KeptSeat(presented);
            seats.put(client, seat);
            client.connection().setResumeWindow(limits.reconnectWindowNanos());
            BitWriter out = Message.SEAT.begin();
            out.writeVar(limits.reconnectWindowNanos());
            out.writeString(seat.token.reveal());
            client.connection().link.sendReliably(out);
        }
    }

    /** Closes a connection whose seat another client has taken. The player stays, so the game sees no logout. */
    void takeFrom(RemoteClient predecessor) {
        requireNonNull(seats.get(predecessor)).takenOver = true;
        predecessor.connection().close(DisconnectReason.KICKED, "Another client has rejoined as this player.");
    }

    /** Reports interruptions and restorations to the game. An interruption is always reported first, even if it is already over. */
    void report(RemoteClient client) {
        Connection connection = client.connection();
        if (connection.interruptions() == 0 || !client.hasSeat()) {
            return;
        }
        KeptSeat seat = seats.computeIfAbsent(client, key -> new KeptSeat(null));
        if (connection.interruptions() > seat.interruptionsReported) {
            seat.interruptionsReported = connection.interruptions();
            seat.reportedAway = true;
            client.record("interrupted");
            client.announce(SessionEvent.INTERRUPTED);
        }
        if (seat.reportedAway && !connection.isInterrupted() && client.hasSeat()) {
            seat.reportedAway = false;
            client.record("restored");
            client.announce(SessionEvent.RESTORED);
        }
    }

    private boolean hasSeatOf(RemoteClient client, Secret token) {
        KeptSeat own = seats.get(client);
        // A client that vanished before it had the new token has only the old one to try again with.
        boolean lacksNewToken =
                client.connection().isInterrupted() && client.connection().link.acknowledgedBytes() == 0;
        return own != null
                && client.hasSeat()
                && (token.matches(own.token) || (lacksNewToken && token.matches(own.presented)));
    }
}
