package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.Closure;
import dev.onrep.internal.server.session.RemoteClient;
import dev.onrep.internal.server.session.ServerHost;
import dev.onrep.internal.state.LevelOffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes each player through the game mode's hooks, from {@code preLogin} to {@code logout}. */
final class Logins implements ServerHost {
    private static final String FAILED = "The server failed during the login.";

    private final WorldCore world;
    private final AuthoritySide side;
    private final Map<RemoteClient, Player> guests = new LinkedHashMap<>();
    private final @Nullable Player host;
    private @Nullable Player loggingIn;

    Logins(WorldCore world, AuthoritySide side) {
        this.world = world;
        this.side = side;
        host = world.netMode == NetMode.DEDICATED_SERVER
                ? null
                : new Player(new LoginRequest(world.settings.options, "local"), null);
    }

    List<NetConnection> connections() {
        return guests.values().stream()
                .map(guest -> requireNonNull(guest.connection))
                .toList();
    }

    @Nullable
    PlayerController hostController() {
        return host == null ? null : host.controller;
    }

    @Override
    public Optional<String> admit(RemoteClient client, Map<String, String> options) {
        LoginRequest request = new LoginRequest(options, client.address());
        Optional<String> refusal;
        try {
            refusal = requireNonNull(
                    mode().preLogin(request), "preLogin returned null; return Optional.empty() to admit a player");
        } catch (Throwable e) {
            world.faults.thrown(e);
            refusal = Optional.of(FAILED);
        }
        if (refusal.isEmpty()) {
            Player guest = new Player(request, client);
            guests.put(client, guest);
            client.admitted(guest.label());
        }
        return refusal;
    }

    @Override
    public LevelOffer level() {
        return side.offer();
    }

    @Override
    public void loaded(RemoteClient client) {
        Player guest = requireNonNull(guests.get(client));
        client.watch(guest);
        login(guest);
    }

    @Override
    public void left(RemoteClient client) {
        logout(requireNonNull(guests.remove(client)));
    }

    void levelStarted() {
        if (host != null) {
            login(host);
        }
    }

    void hostLeft() {
        if (host != null) {
            logout(host);
        }
    }

    void levelEnded() {
        Stream.concat(Stream.ofNullable(host), guests.values().stream()).forEach(player -> {
            if (player.controller != null) {
                player.carried = player.controller.getPlayerState();
                player.controller = null;
            }
        });
    }

    /** Gives a controller to the player who is logging in, unless that player has one. */
    void attach(PlayerController controller) {
        Player player = loggingIn;
        if (player == null) {
            throw new IllegalStateException(
                    "login is called by the runtime. To add a player without a client, spawn a Controller.");
        } else if (player.controller == controller) {
            return;
        } else if (player.controller != null || controller.player != null) {
            throw new IllegalStateException(
                    "login must return the controller from super.login, or else a new one instead of calling it.");
        }
        controller.core.requireUsableIn(world.context, "be a player's controller");
        player.controller = controller;
        controller.player = player;
        controller.core.setSeat(player);
        if (controller.getPawn() != null) {
            controller.getPawn().core.ownership.settingsChanged();
        }
        PlayerState previous = player.carried;
        player.carried = null;
        controller.spawnPlayerState(state -> {
            state.heldFor = controller;
            state.setPlayerName(previous == null ? player.name() : previous.getPlayerName());
            if (previous != null) {
                state.setSessionPlayerId(previous.getSessionPlayerId());
                world.faults.guard(() -> previous.copyProperties(state));
            }
        });
    }

    private void login(Player player) {
        GameMode mode = mode();
        loggingIn = player;
        try {
            attach(requireNonNull(
                    mode.login(player.request), "login returned null; refuse a player in preLogin, or kick it"));
        } catch (Throwable e) {
            world.faults.thrown(e);
            remove(player);
            if (player.client != null) {
                player.client.dismiss(Closure.Reason.REFUSED, FAILED);
            }
            return;
        } finally {
            loggingIn = null;
        }
        PlayerController controller = requireNonNull(player.controller);
        world.faults.guard(() -> mode.postLogin(controller));
        if (player.client == null || !player.client.isLeaving()) {
            world.faults.guard(() -> mode.restartPlayer(controller));
        }
    }

    private void logout(Player player) {
        PlayerController controller = player.controller;
        if (controller != null) {
            world.faults.guard(() -> mode().logout(controller));
        } else if (player.client != null) {
            world.faults.guard(() -> mode().notifyPendingConnectionLost(player.request));
        }
        remove(player);
    }

    private static void remove(Player player) {
        PlayerController controller = player.controller;
        player.controller = null;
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
