package dev.onrep.transport;

/**
 * Why a client transport could not connect. A game uses it only in its own {@link ClientTransport}, to call {@link
 * TransportListener#connectFailed}.
 */
public enum ConnectFailure {
    /** The host is unknown, or nothing answered. */
    UNREACHABLE,
    /** Something answered, but could not prove that it is the server that was asked for. */
    UNTRUSTED
}
