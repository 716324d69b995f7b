package dev.onrep.internal.client;

/** This client's classes or levels are not the server's. The message is for the player. */
public final class IncompatibleException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public IncompatibleException(String message) {
        super(message);
    }
}
