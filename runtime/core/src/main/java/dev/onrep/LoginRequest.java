package dev.onrep;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a player presents on joining. The options come from the client, so they are not to be trusted. Immutable. */
public final class LoginRequest {
    private final Map<String, String> options;
    private final String address;

    LoginRequest(Map<String, String> options, String address) {
        this.options = options;
        this.address = address;
    }

    /** {@return the value given to {@link NetWorld.Builder#option}, or null} */
    public @Nullable String getOption(String key) {
        return options.get(key);
    }

    /** {@return the client's host without a port, or {@code local} for the server's own player} */
    public String getAddress() {
        return address;
    }
}
