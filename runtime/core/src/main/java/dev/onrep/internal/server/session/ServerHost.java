package dev.onrep.internal.server.session;

import dev.onrep.internal.state.LevelOffer;
import java.util.Map;
import java.util.Optional;

/** The game's part in a login. */
public interface ServerHost {
    /** {@return the message that refuses a client, if it is refused} */
    Optional<String> admit(RemoteClient client, Map<String, String> options);

    LevelOffer level();

    /** An admitted client has loaded the current level. */
    void loaded(RemoteClient client);

    /** The connection of an admitted client is over. */
    void left(RemoteClient client);
}
