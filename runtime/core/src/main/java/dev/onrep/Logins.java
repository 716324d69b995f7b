package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.session.LoginDecision;
import dev.onrep.internal.session.RemoteClient;
import dev.onrep.internal.session.Server;
import dev.onrep.internal.session.SessionEvent;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes each player through the game mode's hooks, from {@code preLogin} to {@code logout}. A player who has played gets exactly one
 * {@code logout}, from a game mode that has had its {@code postLogin}.
 */
final class Logins {
    /** A login that the game has been asked about, and its answer. */
    private record PendingLogin(LoginRequest request, CompletionStage<LoginDecision> decision, PlayerClaim claim) {}

    private final WorldCore world;
    private final AuthoritySide side;
    private final Map<RemoteClient, Player> guests = new LinkedHashMap<>();
    private final Map<RemoteClient, PendingLogin> pendingLogins = new HashMap<>();

    /** The connections, oldest first. A rejoin keeps a player's place. */
    private final List<NetConnection> connections = new ArrayList<>();

    private final @Nullable Player host;
    private @Nullable Player loggingIn;

    Logins(WorldCore world, AuthoritySide side) {
        this.world = world;
        this.side = side;
        host = world.context.netMode == NetMode.DEDICATED_SERVER
                ? null
                : new Player(
                        new LoginRequest(
                                world.settings.options,
                                "local",
                                world.settings.protocols().newest()),
                        null);
    }

    List<NetConnection> connections() {
        return List.copyOf(connections);
    }

    @Nullable
    PlayerController hostController() {
        return host == null ? null : host.controller();
    }

    /** Asks the game about a login. Any thread may complete the stage. */
    CompletionStage<LoginDecision> preLogin(RemoteClient client, Map<String, String> options) {
        LoginRequest request = new LoginRequest(options, client.address(), client.endpoint.protocol());
        request.earlier =
                client.predecessor() == null ? null : requireNonNull(guests.get(client.predecessor())).request;
        CompletionStage<Admission> answer = Guard.attempt(
                () -> requireNonNull(mode().preLoginAsync(request), "preLoginAsync returned null"), Awaited::failure);
        CompletionStage<LoginDecision> decision = answer.thenApply(admission -> {
            request.account = requireNonNull(admission, "the stage of preLoginAsync completed with null").account;
            return new LoginDecision(admission.refusal, admission.playerId);
        });
        PlayerClaim claim = new PlayerClaim(world, client);
        pendingLogins.put(client, new PendingLogin(request, decision, claim));
        return decision.thenCompose(claim::confirm);
    }

    void onSessionEvent(RemoteClient client, SessionEvent event) {
        switch (event) {
            case ADMITTED -> admit(client, requireNonNull(pendingLogins.remove(client)));
            case NOT_ADMITTED -> withdraw(requireNonNull(pendingLogins.remove(client)));
            case LOADED -> loaded(client);
            case INTERRUPTED -> notifyInterrupted(requireNonNull(guests.get(client)));
            case RESTORED -> restored(client);
            case LEFT -> left(client);
        }
    }

    private void admit(RemoteClient client, PendingLogin pending) {
        LoginRequest request = pending.request();
        RemoteClient predecessor = client.predecessor();
        Player guest = predecessor == null ? new Player(request, client) : requireNonNull(guests.remove(predecessor));
        guests.put(client, guest);
        if (predecessor == null) {
            guest.claim = pending.claim();
            connections.add(requireNonNull(guest.connection));
        } else {
            // The seat has a claim of its own.
            pending.claim().release();
            handOver(guest, request, client);
        }
        client.nameInProfile(guest.label());
    }

    /**
     * Tells the game of a login that it accepts but that gets no seat, however late, since it may have reserved something. A closed world
     * rejects the task.
     */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void withdraw(PendingLogin pending) {
        pending.claim().release();
        pending.decision().thenAccept(decision -> {
            if (decision.refusal() == null) {
                world.loop.execute(() -> mode().notifyPendingConnectionLost(pending.request()));
            }
        });
    }

    private void handOver(Player guest, LoginRequest request, RemoteClient client) {
        guest.request.earlier = null;
        guest.request = request;
        guest.setClient(client);
        PlayerController controller = guest.controller();
        if (controller != null) {
            seat(guest, controller);
        }
        notifyInterrupted(guest);
    }

    private void notifyInterrupted(Player guest) {
        PlayerController controller = guest.controller();
        if (controller != null && guest.interruptedController != controller) {
            guest.interruptedController = controller;
            world.context.faults.guard(() -> mode().notifyConnectionInterrupted(controller));
        }
    }

    /** Tells the game that a player is back. A client that has rejoined counts as back only once it has loaded the level. */
    private void restored(RemoteClient client) {
        Player guest = requireNonNull(guests.get(client));
        PlayerController controller = guest.controller();
        if (controller != null && guest.interruptedController == controller && client.replication() != null) {
            guest.interruptedController = null;
            world.context.faults.guard(() -> mode().notifyConnectionRestored(controller));
        }
    }

    private void loaded(RemoteClient client) {
        Player guest = requireNonNull(guests.get(client));
        PlayerController controller = guest.controller();
        if (!guest.checkCanHold(world.context.front.getGameState())
                || (controller != null && !checkCanHoldOwnActors(guest, controller))) {
            return;
        }
        client.joinLevel(guest.seat);
        if (controller == null) {
            login(guest);
        } else {
            reconsiderOwnActors(controller);
            restored(client);
        }
    }

    private static boolean checkCanHoldOwnActors(Player player, PlayerController controller) {
        return player.checkCanHold(controller)
                && player.checkCanHold(controller.getPlayerState())
                && player.checkCanHold(controller.getPawn());
    }

    private void left(RemoteClient client) {
        Player guest = requireNonNull(guests.get(client));
        finishTravel(guest);
        guests.remove(client);
        connections.remove(guest.connection);
        logout(guest);
    }

    void levelStarted() {
        players().forEach(player -> player.canLogIn = true);
        if (host != null) {
            login(host);
        }
    }

    void hostLeft() {
        if (host != null) {
            finishTravel(host);
            logout(host);
        }
    }

    void levelEnded() {
        players().forEach(player -> {
            player.canLogIn = false;
            PlayerController controller = player.controller();
            if (controller != null) {
                player.carried = new Player.Carried(mode(), controller);
                player.seat.setController(null);
            }
        });
    }

    private Stream<Player> players() {
        return Stream.concat(host == null ? Stream.empty() : Stream.of(host), guests.values().stream());
    }

    /** Gives a controller to the player who is logging in, unless that player has one. */
    void attach(PlayerController controller) {
        Player player = loggingIn;
        if (player == null) {
            throw new IllegalStateException(
                    "login is called by the runtime. To add a player without a client, spawn a Controller.");
        } else if (player.controller() == controller) {
            return;
        } else if (player.controller() != null || controller.player != null) {
            throw new IllegalStateException(
                    "login must return the controller from super.login, or else a new one instead of calling it.");
        }
        controller.core.requireUsableIn(world.context, "be a player's controller");
        player.seat.setController(controller.core);
        controller.player = player;
        seat(player, controller);
        PlayerState previous =
                player.carried == null ? null : player.carried.controller().getPlayerState();
        controller.spawnPlayerState(state -> {
            state.heldFor = controller;
            state.setPlayerName(previous == null ? player.name() : previous.getPlayerName());
            if (previous != null) {
                state.setSessionPlayerId(previous.getSessionPlayerId());
                world.context.faults.guard(() -> previous.copyProperties(state));
            }
        });
    }

    private static void seat(Player player, PlayerController controller) {
        controller.core.setSeat(player.seat);
        reconsiderOwnActors(controller);
    }

    /**
     * Has the server look again at what is relevant to a player at any distance: the pawn, the view target, and all that these and the
     * controller own or carry. A client that joins a level is otherwise only offered what is near.
     */
    private static void reconsiderOwnActors(PlayerController controller) {
        for (Actor own : new Actor[] {controller, controller.getPawn(), controller.getViewTarget()}) {
            if (own != null) {
                own.core.ownership.settingsChanged();
            }
        }
    }

    /**
     * Logs a player who leaves during a travel in to the new level, as if its client had loaded that just before. So {@code logout} gets
     * what it always does: live actors of this level's classes, which {@code copyProperties} and {@code postLogin} have set up.
     */
    private void finishTravel(Player player) {
        if (player.carried != null && player.canLogIn) {
            login(player);
        }
    }

    private void login(Player player) {
        GameMode mode = mode();
        boolean hasLeft = player.isLeaving();
        loggingIn = player;
        Throwable error = Guard.attempt(() -> spawnController(player, mode));
        loggingIn = null;
        if (error != null) {
            world.context.faults.thrown(error);
            player.canLogIn = false;
            PlayerController failed = player.controller();
            if (failed != null) {
                // Modules hear of a logout first, or a save would record these actors as destroyed in play.
                world.modules.tell(module -> module.loggingOut(failed));
                world.modules.tell(module -> module.loggedOut(failed));
            }
            remove(player);
            world.context.lifecycle.beginHeld();
            if (player.client != null) {
                player.client.dismiss(DisconnectReason.REFUSED, Server.LOGIN_FAILED);
            }
            return;
        }
        player.carried = null;
        PlayerController controller = requireNonNull(player.controller());
        checkCanHoldOwnActors(player, controller);
        world.context.faults.guard(() -> mode.postLogin(controller));
        boolean wasKicked = player.isLeaving() && !hasLeft;
        if (!wasKicked) {
            world.context.faults.guard(() -> mode.restartPlayer(controller));
        }
    }

    private void spawnController(Player player, GameMode mode) {
        String playerId = player.claim == null ? null : player.claim.playerId();
        world.modules.hooks.forEach(module -> module.loggingIn(playerId, player == host));
        PlayerController controller = requireNonNull(
                mode.login(player.request), "login returned null; refuse a player in preLogin, or kick it");
        attach(controller);
        world.modules.hooks.forEach(module -> module.loggedIn(controller));
        world.context.lifecycle.beginHeld();
    }

    private void logout(Player player) {
        PlayerController controller = player.controller();
        Player.Carried carried = player.carried;
        if (controller != null) {
            world.modules.tell(module -> module.loggingOut(controller));
            world.context.faults.guard(() -> mode().logout(controller));
            world.modules.tell(module -> module.loggedOut(controller));
        } else if (carried != null) {
            // The new level has failed to start or to log the player in, so only the old game mode
            // knows these classes.
            world.context.faults.guard(() -> carried.mode().logout(carried.controller()));
        } else if (player.client != null) {
            world.context.faults.guard(() -> mode().notifyPendingConnectionLost(player.request));
        }
        remove(player);
        if (player.claim != null) {
            player.claim.release();
        }
    }

    private static void remove(Player player) {
        PlayerController controller = player.controller();
        player.seat.setController(null);
        if (controller != null) {
            Pawn pawn = controller.getPawn();
            if (pawn != null) {
                pawn.destroy();
            }
            controller.loggedOut = true;
            controller.destroy();
        }
    }

    private GameMode mode() {
        return requireNonNull(side.gameMode);
    }
}
