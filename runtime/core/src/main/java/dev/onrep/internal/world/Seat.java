package dev.onrep.internal.world;

import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.server.session.RemoteClient;
import org.jspecify.annotations.Nullable;

/** One player on the authority, who outlasts levels and gets a new controller in each. */
public interface Seat extends Viewer {
    /** {@return the player's connection, or null for the host} */
    @Nullable
    RemoteClient client();

    @Nullable
    ActorCore controllerCore();

    String label();
}
