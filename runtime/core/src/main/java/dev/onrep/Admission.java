package dev.onrep;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The answer of {@link GameMode#preLoginAsync} to a login. Return one to let a client in or to turn it away. Immutable. */
public final class Admission {
    final @Nullable String refusal;
    final @Nullable Object account;

    private Admission(@Nullable String refusal, @Nullable Object account) {
        this.refusal = refusal;
        this.account = account;
    }

    /** {@return an answer that lets the client in} */
    public static Admission accept() {
        return new Admission(null, null);
    }

    /** {@return an answer that lets the client in, with an object for {@link LoginRequest#getAccount}} That stays on the server. */
    public static Admission accept(Object account) {
        return new Admission(null, requireNonNull(account));
    }

    /** {@return an answer that closes the client as {@link DisconnectReason#REFUSED}, with a message for the player} */
    public static Admission refuse(String message) {
        return new Admission(requireNonNull(message), null);
    }
}
