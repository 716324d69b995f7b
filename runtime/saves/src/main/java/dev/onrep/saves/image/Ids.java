package dev.onrep.saves.image;

import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of records, and the ids by which saved actors and components refer to each other. */
public final class Ids {
    static final String REFERENCE = "ref";

    private static final char COMPONENT = '#';
    private static final String UNSAVED = "?";
    private static final char SEPARATOR = '/';

    private Ids() {}

    /** A slot takes the place of the room, so that a world keeps its save in whichever room it is opened. */
    public static String ofWorld(String slot, String room, String level) {
        String place = slot.isEmpty() ? room : slot;
        return worldsIn(place) + escape(level);
    }

    /** {@return what the names of a room's or a slot's records begin with} */
    public static String worldsIn(String place) {
        return "world:" + (place.isEmpty() ? "" : escape(place) + SEPARATOR);
    }

    /** An account is the same in every slot, but each slot of a game on one machine has a local player of its own. */
    public static String ofPlayer(String id, String slot) {
        return "player:" + (slot.isEmpty() ? "" : escape(slot) + SEPARATOR) + escape(id);
    }

    /** {@return the id of a player's controller or state} It names no row, so that it outlasts a change of class. */
    public static String ofRole(String player, Role role) {
        return player + SEPARATOR + role.stored;
    }

    static boolean isOfRole(String id) {
        return id.indexOf(SEPARATOR) >= 0;
    }

    /** {@return a passing id for an object that is not saved} It never reaches a row. */
    public static String ofUnsaved(long number) {
        return UNSAVED + number;
    }

    static boolean isOfUnsaved(@Nullable String id) {
        return id != null && id.startsWith(UNSAVED);
    }

    public static String ofComponent(String actor, int number) {
        return actor + COMPONENT + number;
    }

    /** {@return the id of an actor, or of a component's actor} */
    public static String actorOf(String id) {
        int at = id.indexOf(COMPONENT);
        return at < 0 ? id : id.substring(0, at);
    }

    /** {@return the id in a value of a tree, if that is a reference} */
    public static @Nullable String in(@Nullable Object value) {
        return value instanceof Map<?, ?> map && map.size() == 1 && map.get(REFERENCE) instanceof String id ? id : null;
    }

    /** Keeps any two names apart, also those that a database or a terminal would not take as they are. */
    private static String escape(String name) {
        StringBuilder text = new StringBuilder();
        name.codePoints().forEach(c -> {
            int kind = Character.getType(c);
            if (c == '%'
                    || c == SEPARATOR
                    || c == COMPONENT
                    || kind == Character.CONTROL
                    || kind == Character.SURROGATE) {
                text.append(String.format(Locale.ROOT, "%%%04x", c));
            } else {
                text.appendCodePoint(c);
            }
        });
        return text.toString();
    }
}
