package dev.onrep.internal.server.change;

import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.state.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The fields with a {@code visibleIf} method that one client may see of one actor and its components. Immutable. */
public record Grants(Set<Long> keys) {
    public static final Grants NONE = new Grants(Set.of());

    /**
     * Asks the game. Its answer is about the live actor, and a row may still hold what was meant for others. So a field that the
     * client could not see before waits for the next round if its row is out of date.
     */
    public static Grants of(TrackedActor actor, Viewer viewer, Grants told, ChangeScanner changes) {
        Set<Long> keys = new HashSet<>();
        List<TrackedActor> members = actor.added == null ? List.of() : actor.added.members;
        for (int i = -1; i < members.size(); i++) {
            TrackedActor holder = i < 0 ? actor : members.get(i);
            for (Field field : holder.page.layout.guarded()) {
                if (holder.state.shows(field, viewer)
                        && (told.has(holder.slot, field.index()) || changes.isCurrent(holder, field))) {
                    keys.add(key(holder.slot, field.index()));
                }
            }
        }
        return keys.equals(told.keys) ? told : new Grants(keys);
    }

    public boolean isEmpty() {
        return keys.isEmpty();
    }

    boolean has(int slot, int field) {
        return keys.contains(key(slot, field));
    }

    private static long key(int slot, int field) {
        return ((long) slot << Integer.SIZE) | field;
    }
}
