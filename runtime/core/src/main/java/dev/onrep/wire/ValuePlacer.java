package dev.onrep.wire;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Encodes a {@link ValueTree} as a type that may have changed since the tree was stored. Saves and replays use it; games do not. Keep
 * one for many values, because it remembers what it works out for each type.
 *
 * <ul>
 *   <li>Parts are matched by name, or by a name in {@code @Formerly}, and never by order.
 *   <li>A member that was not stored keeps its initial value if its class has a constructor that takes nothing, and is otherwise zero
 *       or null. Making that blank object and encoding it is the only game code that runs.
 *   <li>A number goes into any type that holds it, and a list, array or set into any of the three. A type with a range, a step or a
 *       maximum length clamps the value as it would a field's.
 *   <li>A discarded constant or subtype is left out of a list, set or map, and is null elsewhere, so an array keeps its positions.
 *   <li>A tree may have been through JSON: a number may be of any class, bytes may be as {@link ValueTree#readForJson} gives them,
 *       and NaN and the infinities may be strings.
 * </ul>
 */
public final class ValuePlacer {
    /** What the owner of the stored data decides. Saves and replays implement it; games do not. */
    public interface Rules {
        /** {@return the id of the actor or component with a stored name, or 0 if there is none of that class} */
        long idOf(Object name, Class<?> target);

        /** {@return whether the game has given up a member, such as {@code game.Item.weight}, a constant or a subtype} */
        boolean isDiscarded(String qualifiedName);

        /**
         * Hears of stored data that has no place. If it returns, the data is left out, or becomes zero or null.
         *
         * @param path the way to the data, from the path given to {@link ValuePlacer#write}
         * @param cause what is wrong, and the cure, as sentences
         * @param qualifiedName the unknown member, constant or subtype, or else the member that the value does not fit, or else the
         *     path given to {@link ValuePlacer#write}
         */
        void cannotPlace(String path, String cause, String qualifiedName);
    }

    private final Rules rules;
    private final Map<Class<?>, List<Rename>> renamesByOwner = new HashMap<>();
    private final List<Rename> renames;
    private final Map<WireType, Map<String, Integer>> positions = new ConcurrentHashMap<>();

    /** Takes the renames of every table whose values it will place. */
    public ValuePlacer(List<Rename> renames, Rules rules) {
        this.rules = rules;
        this.renames = List.copyOf(renames);
        for (Rename rename : renames) {
            renamesByOwner
                    .computeIfAbsent(rename.owner(), owner -> new ArrayList<>())
                    .add(rename);
        }
    }

    /**
     * Appends one value, for a table to read. Throws {@link IllegalArgumentException} if it is beyond the encoder's limits, or if
     * nothing is left to put where null is refused.
     *
     * @param path what messages call the value
     */
    public void write(WireType type, @Nullable Object tree, Encoder out, String path) {
        new Placement(this, rules, out).write(type, tree, TreePath.of(path));
    }

    /** {@return the field or call of a class or its parents that formerly had a name, or null} */
    public @Nullable String currentName(Class<?> owner, String storedName) {
        for (Class<?> each = owner; each != null; each = each.getSuperclass()) {
            for (Rename rename : renamesByOwner.getOrDefault(each, List.of())) {
                if (rename.former().equals(storedName) && rename.name().indexOf('.') < 0) {
                    return rename.name();
                }
            }
        }
        return null;
    }

    /** Returns the position of each member, constant or subtype of a type, by its present and its former names. */
    Map<String, Integer> positionsIn(WireType type) {
        Map<String, Integer> known = positions.get(type);
        return known != null ? known : positions.computeIfAbsent(type, this::findPositions);
    }

    /** Returns whether a qualified name is or was that of a record or plain class. */
    boolean isNameOf(TypeShape.Struct struct, String stored) {
        String name = dotted(stored);
        return name.equals(dotted(struct.name()))
                || renamesByOwner
                        .getOrDefault(struct.type(), List.of())
                        .contains(new Rename(struct.type(), struct.name(), name));
    }

    static String dotted(String className) {
        return className.replace('$', '.');
    }

    private Map<String, Integer> findPositions(WireType type) {
        TypeShape shape = type.knownShape();
        List<String> names = new ArrayList<>();
        List<Rename> candidates = renames;
        if (shape instanceof TypeShape.Struct struct) {
            struct.members().forEach(member -> names.add(member.name()));
            candidates = renamesByOwner.getOrDefault(struct.type(), List.of());
        } else if (shape instanceof TypeShape.Enumeration enumeration) {
            names.addAll(enumeration.constants());
            candidates = renamesByOwner.getOrDefault(enumeration.type(), List.of());
        } else {
            ((TypeShape.OneOf) shape).subtypes().forEach(subtype -> names.add(subtype.name()));
        }
        Map<String, Integer> found = new HashMap<>();
        for (int i = 0; i < names.size(); i++) {
            found.put(shape instanceof TypeShape.OneOf ? dotted(names.get(i)) : names.get(i), i);
        }
        for (Rename rename : candidates) {
            if (names.contains(rename.name())) {
                found.putIfAbsent(rename.former(), names.indexOf(rename.name()));
            }
        }
        return found;
    }
}
