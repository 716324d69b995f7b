package dev.onrep.internal.link;

/** Why a connection ended. */
public record Closure(Reason reason, String message) {
    /** Mirrors {@code DisconnectReason}. The order is part of every wire version, so add only at the end. */
    public enum Reason {
        UNREACHABLE,
        UNTRUSTED,
        REFUSED,
        KICKED,
        TIMED_OUT,
        INCOMPATIBLE,
        SERVER_CLOSED,
        OVERFLOW,
        INVALID_CALL,
        CLOSED
    }
}
