package dev.onrep.rooms;

import org.jspecify.annotations.Nullable;

/** A thread that runs the game code of rooms. It is a daemon, so that one which hangs does not keep the process. */
class RoomThread extends Thread {
    /** The most threads of one pool that are replaced at a time, counting those that hang for good. */
    static final int MOST_REPLACED = 64;

    private final Thread dispatcher;

    RoomThread(Thread dispatcher, @Nullable Runnable work, String name) {
        super(work, name);
        this.dispatcher = dispatcher;
        setDaemon(true);
    }

    /** Returns whether the caller is inside one of a dispatcher's rooms, and so must not wait for them. */
    static boolean isCurrentOf(Thread dispatcher) {
        return currentThread() instanceof RoomThread own && own.dispatcher.equals(dispatcher);
    }
}
