package dev.onrep;

import dev.onrep.internal.server.Position;
import dev.onrep.internal.server.RemoteClient;
import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.state.Faults;
import org.jspecify.annotations.Nullable;

/** One player on the authority, who outlasts levels and gets a new controller in each. */
final class Player implements Viewer {
    private static final int NAME_LENGTH = 64;

    final LoginRequest request;

    /** Null for the host. */
    final @Nullable RemoteClient client;

    final @Nullable NetConnection connection;

    @Nullable
    PlayerController controller;

    /** The state from the level before, until it has been copied. */
    @Nullable
    PlayerState carried;

    Player(LoginRequest request, @Nullable RemoteClient client) {
        this.request = request;
        this.client = client;
        connection = client == null ? null : new NetConnection(client.toString(), client::connection, () -> controller);
    }

    /** Every other player gets this, so it is short and holds nothing that steers a terminal. */
    String name() {
        String given = request.getOption("name");
        if (given == null || given.isBlank()) {
            return client == null ? "Host" : "Player " + client.number();
        }
        String name = Faults.printable(given.strip());
        return name.substring(
                0, name.offsetByCodePoints(0, Math.min(NAME_LENGTH, name.codePointCount(0, name.length()))));
    }

    String label() {
        return client == null ? name() : name() + " (Client " + client.number() + ")";
    }

    @Override
    public Position viewpoint() {
        return controller == null ? Position.ORIGIN : controller.viewpoint();
    }
}
