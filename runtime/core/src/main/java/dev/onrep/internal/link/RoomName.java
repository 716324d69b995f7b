package dev.onrep.internal.link;

import dev.onrep.DisconnectReason;
import dev.onrep.internal.peer.UntrustedText;
import java.nio.charset.StandardCharsets;

/** The name by which a client asks for one of a server's worlds. The empty name is that of a server's only world. */
public final class RoomName {
    /** At three bytes of UTF-8 for each char, the length still fits in the one byte that a hello has for it. */
    private static final int MOST_CHARS = 64;

    private RoomName() {}

    /** {@return the name} Throws {@link IllegalArgumentException} if no room can have it. */
    public static String checked(String name) {
        if (name.length() > MOST_CHARS) {
            throw new IllegalArgumentException(
                    "A room's name has at most " + MOST_CHARS + " characters, but this one has " + name.length() + ".");
        }
        boolean survives = new String(name.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8).equals(name);
        for (int i = 0; i < name.length(); i++) {
            if (!survives || Character.isISOControl(name.charAt(i))) {
                throw new IllegalArgumentException(
                        "A room's name cannot have control characters or half of a surrogate pair, as "
                                + UntrustedText.quote(name) + " does.");
            }
        }
        return name;
    }

    /** {@return what a client is told that asks for a room which is not there} */
    public static CloseCause unknown(String name) {
        return new CloseCause(
                DisconnectReason.REFUSED,
                name.isEmpty()
                        ? "This server has only rooms with names. Name one with room(...) on the client's builder."
                        : "This server has no room named " + UntrustedText.quote(name) + ".");
    }
}
