package dev.onrep;

import dev.onrep.internal.base.Limits;

/** The limits that a builder has collected so far, with their defaults. {@link NetWorld.Builder} describes and checks each. */
final class LimitSettings {
    int stateBytes = 1 << 20;
    int clientCallBytes = 1 << 16;
    int nesting = 32;
    int backlogBytes = 4 << 20;
    int bytesPerSecond = 100_000;
    int callsPerSecond = 600;
    int clientBytesPerSecond = 100_000;
    int totalBackgroundBytes = 128 << 20;
    int connections = 256;
    int connectionsPerAddress = 16;
    long timeoutNanos = 15 * Limits.SECOND;
    long loadingTimeoutNanos = 60 * Limits.SECOND;
    long admissionTimeoutNanos = 10 * Limits.SECOND;
    long reconnectWindowNanos;
    long rewindNanos = Limits.SECOND;
    int backgroundCallBytes = 64 << 20;
    int backgroundBytesPerSecond = 2_000_000;

    Limits toLimits() {
        return new Limits(
                stateBytes,
                clientCallBytes,
                nesting,
                backlogBytes,
                bytesPerSecond,
                callsPerSecond,
                clientBytesPerSecond,
                totalBackgroundBytes,
                connections,
                connectionsPerAddress,
                timeoutNanos,
                loadingTimeoutNanos,
                admissionTimeoutNanos,
                reconnectWindowNanos,
                backgroundCallBytes,
                backgroundBytesPerSecond,
                rewindNanos);
    }
}
