package dev.onrep.internal.base;

/** The bounds that a world puts on sizes, rates and waiting. {@code NetWorld.Builder} describes each. */
public record Limits(
        int stateBytes,
        int clientCallBytes,
        int nesting,
        int backlogBytes,
        int bytesPerSecond,
        int callsPerSecond,
        int connections,
        long timeoutNanos,
        long loadingTimeoutNanos) {
    /** Nanoseconds in a second. */
    public static final long SECOND = 1_000_000_000L;

    /** The most that a client's options may take, encoded. */
    public static final int LOGIN_BYTES = 8192;

    private static final int ENVELOPE_BYTES = 64;

    public int messageBytesFromClient() {
        return Math.max(clientCallBytes, LOGIN_BYTES) + ENVELOPE_BYTES;
    }
}
