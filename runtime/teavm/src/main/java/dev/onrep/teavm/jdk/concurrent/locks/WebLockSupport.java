package dev.onrep.teavm.jdk.concurrent.locks;

/** A page must not sleep. */
public final class WebLockSupport {
    private WebLockSupport() {}

    @SuppressWarnings("DoNotCallSuggester") // It is called under the JDK's name.
    public static void parkNanos(long nanos) {
        throw new UnsupportedOperationException("A page cannot wait. Call tick in each frame, instead of run.");
    }

    public static void unpark(Thread thread) {
        // Nobody can be parked.
    }
}
