package dev.onrep.teavm.jdk.concurrent.locks;

import java.util.concurrent.TimeUnit;

/** On a page's one thread, nobody else could signal. */
public interface WebCondition {
    default boolean await(long time, TimeUnit unit) {
        return false;
    }

    default void signalAll() {
        // Nobody can be waiting.
    }
}
