package dev.onrep;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The answer of {@link GameMode#preLoginAsync} to a login. Return one to let a client in or to turn it away. Immutable. */
public final class Admission {
    final @Nullable String refusal;
    final @Nullable Object account;
    final @Nullable String playerId;

    private Admission(@Nullable String refusal, @Nullable Object account, @Nullable String playerId) {
        this.refusal = refusal;
        this.account = account;
        this.playerId = playerId;
    }

    /** {@return an answer that lets the client in} */
    public static Admission accept() {
        return new Admission(null, null, null);
    }

    /** {@return an answer that lets the client in, with an object for {@link LoginRequest#getAccount}} That stays on the server. */
    public static Admission accept(Object account) {
        return new Admission(null, requireNonNull(account), null);
    }

    /** {@return an answer that closes the client as {@link DisconnectReason#REFUSED}, with a message for the player} */
    public static Admission refuse(String message) {
        return new Admission(requireNonNull(message), null, null);
    }

    /**
     * {@return this answer with the id of the player's account, which stays on the server} An older player with that id is kicked, and
     * logged out before this one's {@link GameMode#login}. That frees a seat even in a full server. A client that rejoins is refused
     * if the id is not the seat's own. On a refusal the id has no effect.
     *
     * @throws IllegalArgumentException if the id is empty
     */
    public Admission withPlayerId(String id) {
        requireNonNull(id, "A player id cannot be null. For a player without an account, leave withPlayerId out.");
        if (id.isEmpty()) {
            throw new IllegalArgumentException(
                    "A player id cannot be empty. For a player without an account, leave withPlayerId out.");
        }
        return new Admission(refusal, account, id);
    }
}
