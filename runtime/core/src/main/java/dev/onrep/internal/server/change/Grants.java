package dev.onrep.internal.server.change;

import dev.onrep.internal.server.Viewer;
import dev.onrep.internal.state.Field;
import java.util.HashSet;
import java.util.Set;

/** The fields with a {@code visibleIf} method that one client may see of one actor and its components. Immutable. */
public record Grants(Set<Long> keys) {
    public static final Grants NONE = new Grants(Set.of());

    /** Asks the game. */
    public static Grants of(TrackedActor actor, Viewer viewer) {
        Set<Long> keys = new HashSet<>();
        ask(actor, viewer, keys);
        if (actor.added != null) {
            actor.added.members.forEach(member -> ask(member, viewer, keys));
        }
        return keys.isEmpty() ? NONE : new Grants(keys);
    }

    private static void ask(TrackedActor holder, Viewer viewer, Set<Long> keys) {
        for (Field field : holder.page.layout.guarded()) {
            if (holder.state.shows(field, viewer)) {
                keys.add(key(holder.slot, field.index()));
            }
        }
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
