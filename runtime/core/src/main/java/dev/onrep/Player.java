package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.platform.Platform;
import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.session.RemoteClient;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Seat;
import org.jspecify.annotations.Nullable;

/** What the game knows of a {@link Seat}: its request, its connection and its controller. */
final class Player implements Seat {
    private static final int NAME_LENGTH = 64;

    final @Nullable NetConnection connection;

    /** It and the client change when the player rejoins. */
    LoginRequest request;
    /** Null for the host. */
    @Nullable
    RemoteClient client;

    /** The controller of which the game has been told that its player is away. */
    @Nullable
    PlayerController away;

    @Nullable
    PlayerController controller;

    /** The state from the level before, until it has been copied. */
    @Nullable
    PlayerState carried;

    Player(LoginRequest request, @Nullable RemoteClient client) {
        this.request = request;
        this.client = client;
        connection = client == null
                ? null
                : new NetConnection(
                        () -> String.valueOf(this.client),
                        () -> this.request,
                        () -> requireNonNull(this.client).connection(),
                        () -> controller);
    }

    /** Every other player gets this, so it is short and holds nothing that steers a terminal. */
    String name() {
        String given = request.getOption("name");
        if (given == null || Platform.strip(given).isEmpty()) {
            return client == null ? "Host" : "Player " + client.number();
        }
        String name = Faults.printable(Platform.strip(given));
        return name.substring(
                0, name.offsetByCodePoints(0, Math.min(NAME_LENGTH, name.codePointCount(0, name.length()))));
    }

    @Override
    public @Nullable RemoteClient client() {
        return client;
    }

    @Override
    public @Nullable ActorCore controllerCore() {
        return controller == null ? null : controller.core;
    }

    @Override
    public String label() {
        return client == null ? name() : name() + " (Client " + client.number() + ")";
    }

    @Override
    public Position viewpoint() {
        return controller == null ? Position.ORIGIN : controller.viewpoint();
    }
}
