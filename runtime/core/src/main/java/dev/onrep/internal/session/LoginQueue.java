package dev.onrep.internal.session;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.protocol.Login;
import dev.onrep.internal.protocol.Protocols;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides who gets a seat, and bounds the pending logins, so that no address takes the share of another. */
final class LoginQueue {
    private static final int SPARE_PLACES = 16;

    private static final int SHOWN_VERSION_CHARS = 100;
    private static final String NO_SUCH_SEAT =
            "There is no seat to rejoin: the token is unknown, has been used, or has expired.";
    private static final CloseCause REPLACED =
            new CloseCause(DisconnectReason.KICKED, "This player has logged in from another client.");

    /** A login that the game has yet to decide on. The entry outlasts its connection, because the game's work on the login does. */
    private record PendingLogin(
            RemoteClient client,
            Awaited<LoginDecision> decision,
            @Nullable Secret token,
            long sinceNanos) {}

    private final List<RemoteClient> clients;
    private final BiFunction<RemoteClient, Map<String, String>, CompletionStage<LoginDecision>> preLogin;
    private final Faults faults;
    private final Reconnects reconnects;
    private final @Nullable ProcessShare share;
    private final Limits limits;
    private final String gameVersion;
    private final Protocols protocols;
    private final List<PendingLogin> waiting = new ArrayList<>();
    /** The logins that were evicted to make room. Until the game has decided on them, their addresses cannot log in again. */
    private final List<PendingLogin> evicted = new ArrayList<>();

    LoginQueue(
            List<RemoteClient> clients,
            Reconnects reconnects,
            @Nullable ProcessShare share,
            WorldContext context,
            String gameVersion,
            Protocols protocols,
            BiFunction<RemoteClient, Map<String, String>, CompletionStage<LoginDecision>> preLogin) {
        this.clients = clients;
        this.reconnects = reconnects;
        this.share = share;
        this.gameVersion = gameVersion;
        this.protocols = protocols;
        this.preLogin = preLogin;
        limits = context.limits;
        faults = context.faults;
    }

    /**
     * Returns why there is no room for another connection, if there is none. This may make room by evicting a connection of the address
     * with the most.
     */
    Optional<CloseCause> makeRoom(AddressGroup address) {
        long most = placesFor(limits.connections());
        if (clients.size() + waiting.size() < most) {
            return Optional.empty();
        }
        CloseCause busy = new CloseCause(
                DisconnectReason.REFUSED,
                "The server is busy: with those that are logging in or leaving, this would be connection " + (most + 1)
                        + ", over the limit of " + most + ".");
        List<RemoteClient> occupants = Stream.concat(
                        waiting.stream().map(PendingLogin::client),
                        clients.stream().filter(client -> !client.connection().hasEnded()))
                .distinct()
                .collect(toFixedList());
        if (occupants.size() < most) {
            return Optional.empty();
        }
        List<RemoteClient> unseated =
                occupants.stream().filter(client -> !client.hasSeat()).collect(toFixedList());
        List<RemoteClient> greediest = largestShare(unseated);
        if (greediest.size()
                < 2
                        + unseated.stream()
                                .filter(client -> client.addressGroup.equals(address))
                                .count()) {
            return Optional.of(busy);
        }
        RemoteClient loser = greediest.get(greediest.size() - 1);
        loser.connection().refuseAsBusy(busy);
        waiting.stream().filter(entry -> entry.client() == loser).forEach(evicted::add);
        withdraw(entry -> entry.client() == loser);
        return Optional.empty();
    }

    /** Returns how many connections go with some seats, counting those that are logging in or leaving. */
    static long placesFor(int seats) {
        return 2L * seats + SPARE_PLACES;
    }

    void freeEmptySeats() {
        if (share != null) {
            share.freeEmptySeats();
        }
    }

    void login(RemoteClient client, Login login, long nowNanos) {
        client.setPredecessor(reconnects.holderOf(login.rejoinToken()));
        client.endpoint.setProtocol(protocols.commonWith(login.protocols()));
        Optional<String> outdated = protocols.refusalOf(login.protocols());
        if (!login.gameVersion().equals(gameVersion)) {
            client.connection()
                    .close(
                            DisconnectReason.INCOMPATIBLE,
                            "The client has " + describe(login.gameVersion()) + " of the game, and the server "
                                    + describe(gameVersion) + ".");
        } else if (outdated.isPresent()) {
            client.connection().close(DisconnectReason.INCOMPATIBLE, outdated.get());
        } else if (evicted.stream()
                .anyMatch(entry -> entry.client().addressGroup.equals(client.addressGroup))) {
            refuse(client, Optional.of("The server is busy with too many logins from this address."));
        } else if (mayReplaceAPlayer(login) || !refuse(client, seatRefusal(client, login.rejoinToken(), null))) {
            PendingLogin entry = new PendingLogin(
                    client, new Awaited<>(preLogin.apply(client, login.options())), login.rejoinToken(), nowNanos);
            if (!tryDecide(entry, nowNanos)) {
                waiting.add(entry);
            }
        }
    }

    /** Returns why a login that waits for its decision could not be seated now as a player. */
    Optional<String> obstacleTo(RemoteClient client, String playerId) {
        return waiting.stream()
                .filter(entry -> entry.client() == client && !client.isLeaving())
                .findAny()
                .map(entry -> seatRefusal(client, entry.token(), playerId))
                .orElse(Optional.of("The client has given up its login."));
    }

    /** Only the game knows whose login this is, so it is asked even if there is no free seat. */
    private boolean mayReplaceAPlayer(Login login) {
        return login.rejoinToken() == null
                && clients.stream().anyMatch(client -> client.hasSeat() && client.playerId != null);
    }

    void poll(long nowNanos) {
        if (!evicted.isEmpty()) {
            evicted.removeIf(entry ->
                    entry.decision().isDone() || nowNanos - entry.sinceNanos() > limits.admissionTimeoutNanos());
        }
        if (!waiting.isEmpty()) {
            List.copyOf(waiting).stream()
                    .filter(entry -> tryDecide(entry, nowNanos))
                    .forEach(waiting::remove);
        }
    }

    void close() {
        withdraw(entry -> true);
    }

    private void withdraw(Predicate<PendingLogin> which) {
        waiting.stream().filter(which).forEach(entry -> entry.client().announce(SessionEvent.NOT_ADMITTED));
        waiting.removeIf(which);
    }

    /** Admits or refuses a login that has been decided on or has timed out, and returns whether it did. */
    private boolean tryDecide(PendingLogin entry, long nowNanos) {
        RemoteClient client = entry.client();
        if (!entry.decision().isDone()) {
            if (nowNanos - entry.sinceNanos() <= limits.admissionTimeoutNanos()) {
                return false;
            }
            refuse(
                    client,
                    Optional.of("The server did not decide on the login within "
                            + Connection.seconds(limits.admissionTimeoutNanos()) + "."));
            client.announce(SessionEvent.NOT_ADMITTED);
            return true;
        }
        LoginDecision decision = faults.guard(
                () -> requireNonNull(entry.decision().get()), new LoginDecision(Server.LOGIN_FAILED, null));
        if (decision.refusal() == null && !client.isLeaving() && isFinishingCalls(decision.playerId())) {
            return false;
        }
        if (refuse(client, Optional.ofNullable(decision.refusal()))
                || refuse(client, seatRefusal(client, entry.token(), decision.playerId()))
                || client.isLeaving()
                || refuse(client, takeSharedSeat(client, entry.token(), decision.playerId()))) {
            client.announce(SessionEvent.NOT_ADMITTED);
        } else {
            seat(client, entry.token(), decision.playerId());
        }
        return true;
    }

    private Optional<String> takeSharedSeat(RemoteClient client, @Nullable Secret token, @Nullable String playerId) {
        if (share == null) {
            return Optional.empty();
        }
        share.freeEmptySeats();
        return share.takeSeat(
                client,
                othersSeated(reconnects.holderOf(token), playerId).count()
                        < othersSeated(null, null).count());
    }

    /** The last calls of a player who has left may be a save, so the same player's next login waits for them. */
    private boolean isFinishingCalls(@Nullable String playerId) {
        return playerId != null
                && clients.stream().anyMatch(other -> playerId.equals(other.playerId) && other.isFinishingCalls());
    }

    private void seat(RemoteClient client, @Nullable Secret token, @Nullable String playerId) {
        RemoteClient predecessor = reconnects.holderOf(token);
        client.playerId = playerId;
        if (predecessor != null) {
            reconnects.takeFrom(predecessor);
            client.succeed(predecessor);
        } else if (othersSeated(null, playerId).count() >= limits.connections()) {
            reconnects
                    .evictableFor(client)
                    .orElseThrow(IllegalStateException::new)
                    .connection()
                    .close(DisconnectReason.TIMED_OUT, "The server was full, and gave the seat to another player.");
        }

        client.setPredecessor(predecessor);
        client.announce(SessionEvent.ADMITTED);
        client.setPredecessor(null);
        client.record("opened");
        reconnects.seated(client, token);
        client.sendLevel();
        if (playerId != null) {
            dismissOlder(client, playerId);
        }
    }

    /** Logs out a player who has logged in to another world. One who is leaving already keeps their reason and their last calls. */
    void dismissForOtherWorld(String playerId) {
        for (RemoteClient client : clients) {
            if (client.hasSeat() && playerId.equals(client.playerId)) {
                client.dismissNow(REPLACED);
            }
        }
    }

    /**
     * Logs out whoever else has a player id, also one who is leaving already. That cannot wait for the end of the tick, because the
     * newcomer may claim to have loaded the level in the very datagram of its login. It comes after the admission, so that a game which
     * closes when it is empty does not.
     */
    private void dismissOlder(RemoteClient newcomer, String playerId) {
        for (RemoteClient other : clients) {
            if (other != newcomer && playerId.equals(other.playerId)) {
                other.dismissNow(REPLACED);
            }
        }
    }

    /**
     * Returns why a client can get no seat, if it cannot. Seats are taken only at login, because a client that retries a slow handshake can
     * leave a silent connection behind.
     */
    private Optional<String> seatRefusal(RemoteClient client, @Nullable Secret token, @Nullable String playerId) {
        RemoteClient predecessor = reconnects.holderOf(token);
        if (token != null && predecessor == null) {
            return Optional.of(NO_SUCH_SEAT);
        } else if (predecessor != null && playerId != null && !playerId.equals(predecessor.playerId)) {
            return Optional.of("The seat to rejoin belongs to another player.");
        }
        long seated = othersSeated(predecessor, playerId).count();
        if (seated >= limits.connections() && !reconnects.evictableFor(client).isPresent()) {
            return Optional.of("The server is full: this would be connection " + (seated + 1) + ", over the limit of "
                    + limits.connections() + ".");
        }
        long neighbours = othersSeated(predecessor, playerId)
                .filter(other -> other.addressGroup.equals(client.addressGroup))
                .count();
        return client.addressGroup.isRemote() && neighbours >= limits.connectionsPerAddress()
                ? Optional.of("Too many players share this address: this would be connection " + (neighbours + 1)
                        + ", over the server's maxConnectionsPerAddress of " + limits.connectionsPerAddress() + ".")
                : Optional.empty();
    }

    /** Returns the clients that have a seat, and would keep it after a login that rejoins a seat or has a player id. */
    private Stream<RemoteClient> othersSeated(@Nullable RemoteClient predecessor, @Nullable String playerId) {
        return clients.stream()
                .filter(other -> other.hasSeat()
                        && other != predecessor
                        && (playerId == null || !playerId.equals(other.playerId)));
    }

    /** Returns the clients that have the commonest address. */
    static List<RemoteClient> largestShare(List<RemoteClient> some) {
        return some.stream()
                .collect(Collectors.groupingBy(client -> client.addressGroup, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .max(Comparator.comparingInt(List::size))
                .orElse(List.of());
    }

    private static boolean refuse(RemoteClient client, Optional<String> refusal) {
        refusal.ifPresent(message -> client.connection().close(DisconnectReason.REFUSED, message));
        return refusal.isPresent();
    }

    private static String describe(String version) {
        return version.isEmpty()
                ? "no named version"
                : "version " + Faults.printable(version.substring(0, Math.min(version.length(), SHOWN_VERSION_CHARS)));
    }
}
