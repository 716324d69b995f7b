package dev.onrep.internal.server.change;

import dev.onrep.internal.server.Viewer;
import java.util.Set;

/** The fields with a {@code visibleIf} method that one client may see of one actor and its components. Immutable. */
public record Grants(Set<Long> keys) {
    /** The seam of {@code visibleIf}. */
    public interface Source {
        /** Asks the game, given what the client has been told so far. */
        Grants ask(TrackedActor actor, Viewer viewer, Grants told, ChangeScanner changes);
    }

    public static final Grants NONE = new Grants(Set.of());

    public boolean isEmpty() {
        return keys.isEmpty();
    }

    public boolean has(int slot, int field) {
        return keys.contains(key(slot, field));
    }

    public static long key(int slot, int field) {
        return ((long) slot << Integer.SIZE) | field;
    }
}
