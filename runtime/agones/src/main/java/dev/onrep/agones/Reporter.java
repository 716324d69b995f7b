package dev.onrep.agones;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Brings what Agones knows in line with the world. Each round starts from the sidecar's own answer, because the sidecar only
 * queues a change, and forgets the queue if it restarts.
 */
final class Reporter {
    private static final System.Logger LOG = System.getLogger("dev.onrep.agones");

    /** A second "ready" that crossed an allocation would put a running match back on offer, so the first gets time to show. */
    private static final int ROUNDS_BETWEEN_READIES = 10;

    private static final int ROUNDS_FOR_AN_ADDRESS = 10;
    private static final int LONGEST_LINE = 400;

    private final Pulse pulse;
    private final Sidecar sidecar;
    private final BiFunction<String, Integer, String> invites;
    private volatile @Nullable GameServer latest;
    private int roundsUntilReady;
    private long roundsWithoutAddress;
    private boolean toldOfCounter;
    private String trouble = "";

    Reporter(Pulse pulse, Sidecar sidecar, BiFunction<String, Integer, String> invites) {
        this.pulse = pulse;
        this.sidecar = sidecar;
        this.invites = invites;
    }

    Optional<GameServer> latest() {
        return Optional.ofNullable(latest);
    }

    /** Says nothing for a world that has not ticked, so that Agones notices one that hangs. */
    void round() throws InterruptedException {
        OptionalInt players = pulse.take();
        if (players.isEmpty()) {
            return;
        }
        try {
            sidecar.health();
            GameServer server = sidecar.gameServer();
            latest = server;
            offer(server);
            count(server, players.getAsInt());
            if (!trouble.isEmpty()) {
                trouble = "";
                LOG.log(System.Logger.Level.INFO, "Agones: the sidecar answers.");
            }
        } catch (IOException e) {
            complain(String.valueOf(e.getMessage()));
        }
    }

    /** A world that runs its last hooks ticks no more, but is not hung. */
    void stillClosing() throws InterruptedException {
        try {
            sidecar.health();
        } catch (IOException e) {
            complain(String.valueOf(e.getMessage()));
        }
    }

    /** Returns whether the sidecar has taken the request. */
    boolean shutDown() throws InterruptedException {
        try {
            sidecar.shutdown();
            return true;
        } catch (IOException e) {
            complain(String.valueOf(e.getMessage()));
            return false;
        }
    }

    /** The invite comes first, so that every allocation carries it. */
    private void offer(GameServer server) throws IOException, InterruptedException {
        if (server.address().isEmpty()) {
            if (++roundsWithoutAddress == ROUNDS_FOR_AN_ADDRESS) {
                LOG.log(
                        System.Logger.Level.WARNING,
                        "Agones: the server cannot be ready, because it has no address and port yet. Does the fleet declare a port?");
            }
            return;
        }
        String invite = inviteTo(server.address().get());
        if (!invite.equals(server.invite())) {
            sidecar.setInvite(invite);
        } else if (server.awaitsReady() && --roundsUntilReady < 0) {
            roundsUntilReady = ROUNDS_BETWEEN_READIES;
            sidecar.ready();
        }
    }

    private String inviteTo(InetSocketAddress address) throws IOException {
        try {
            return requireNonNull(invites.apply(address.getHostString(), address.getPort()));
        } catch (RuntimeException e) {
            throw new IOException("there is no invite to " + address.getHostString() + ": " + e, e);
        }
    }

    private void count(GameServer server, int players) throws IOException, InterruptedException {
        if (server.players().isPresent()) {
            GameServer.Counter counter = server.players().get();
            long count = Math.min(players, counter.capacity());
            if (count != counter.count()) {
                sidecar.setPlayers(count);
            }
        } else if (server.address().isPresent() && !toldOfCounter) {
            toldOfCounter = true;
            LOG.log(
                    System.Logger.Level.INFO,
                    "Agones: players are not counted, because the fleet declares no counter named " + GameServer.PLAYERS
                            + ".");
        }
    }

    private void complain(String cause) {
        if (!cause.equals(trouble)) {
            trouble = cause;
            String line =
                    cause.substring(0, Math.min(cause.length(), LONGEST_LINE)).replaceAll("\\p{Cc}", " ");
            LOG.log(System.Logger.Level.WARNING, () -> "Agones: " + line + ". Repeats are not logged.");
        }
    }
}
