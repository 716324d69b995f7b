package dev.onrep.rooms;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The rooms by their names. Any thread may use it. */
final class Directory {
    private final Map<String, Room> byName = new ConcurrentHashMap<>();

    /** Also those that are closing, and have already left their names to successors. */
    private final Set<Room> all = new HashSet<>();

    private volatile boolean isClosing;
    private int most = 10_000;

    synchronized void setMost(int count) {
        most = count;
    }

    @Nullable
    Room get(String name) {
        return byName.get(name);
    }

    List<Room> named() {
        return List.copyOf(byName.values());
    }

    /** Enters a room, and returns when it may be built. Throws {@link IllegalStateException} if it cannot be opened. */
    synchronized CompletableFuture<?> add(Room room) {
        Room earlier = byName.get(room.name);
        if (isClosing) {
            throw new IllegalStateException("The rooms have been closed.");
        } else if (earlier != null && !earlier.isClosing()) {
            throw new IllegalStateException("The room \"" + room.name + "\" is open already.");
        } else if (earlier == null && byName.size() >= most) {
            throw new IllegalStateException("This would be room " + (most + 1) + ", over the limit of " + most + ".");
        }
        byName.put(room.name, room);
        all.add(room);
        return earlier == null ? CompletableFuture.completedFuture(null) : earlier.gone;
    }

    void remove(Room room) {
        synchronized (this) {
            byName.remove(room.name, room);
            all.remove(room);
        }
        room.gone.complete(null);
    }

    /** Returns whether this is the first call. */
    synchronized boolean beginClosing() {
        boolean isFirst = !isClosing;
        isClosing = true;
        return isFirst;
    }

    boolean isClosing() {
        return isClosing;
    }

    synchronized boolean isFinished() {
        return isClosing && all.isEmpty();
    }
}
