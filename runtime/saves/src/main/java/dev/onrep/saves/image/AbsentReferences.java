package dev.onrep.saves.image;

import static java.util.Objects.requireNonNull;

import dev.onrep.wire.TypeShape;
import dev.onrep.wire.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Puts the references to absent actors back into a field's new value. The game saw each as null, or did not see its entry at all, and may
 * have changed the rest. So this is a three-way merge, of the stored tree and the present one, on what the game was shown.
 */
public final class AbsentReferences {
    private final Set<String> absent;

    public AbsentReferences(Set<String> absent) {
        this.absent = absent;
    }

    /** {@return the present value, with the absent references of the stored one where they still have a place} */
    public @Nullable Object merge(WireType type, @Nullable Object stored, @Nullable Object present) {
        TypeShape shape = shapeOf(type);
        if (stored == null || !mentions(stored)) {
            return present;
        } else if (shape instanceof TypeShape.Reference || present == null) {
            return present == null && shape instanceof TypeShape.Reference ? stored : present;
        } else if (shape instanceof TypeShape.SetOf) {
            List<@Nullable Object> all = new ArrayList<>((List<?>) present);
            Set<@Nullable Object> held = new HashSet<>(all);
            ((List<?>) stored)
                    .stream()
                            .filter(each -> mentions(each) && !held.contains(each))
                            .forEach(all::add);
            return all;
        } else if (shape instanceof TypeShape.MapOf map) {
            return mergeEntries(map, entriesOf(stored), entriesOf(present));
        } else if (stored instanceof List<?> elements) {
            return mergeElements(shape.parts().get(0), elements, (List<?>) present);
        }
        Map<Object, @Nullable Object> members = new LinkedHashMap<>((Map<?, ?>) present);
        for (TypeShape.Member member : membersOf(shape)) {
            if (members.containsKey(member.name())) {
                members.put(
                        member.name(),
                        merge(member.type(), ((Map<?, ?>) stored).get(member.name()), members.get(member.name())));
            }
        }
        return members;
    }

    private List<?> mergeEntries(
            TypeShape.MapOf map,
            Map<@Nullable Object, @Nullable Object> stored,
            Map<@Nullable Object, @Nullable Object> present) {
        stored.forEach((key, value) -> {
            if (present.containsKey(key)) {
                present.put(key, merge(map.value(), value, present.get(key)));
            } else if (mentions(key)) {
                present.put(key, value);
            }
        });
        return present.entrySet().stream()
                .map(entry -> Arrays.asList(entry.getKey(), entry.getValue()))
                .toList();
    }

    /**
     * An element is found again by its content, wherever it has moved. If the length is the same, one that looks unchanged stays where it
     * is, since empty slots all look alike, and one that has changed is found by its position.
     */
    private List<?> mergeElements(WireType element, List<?> stored, List<?> present) {
        Map<@Nullable Object, Queue<Integer>> positions = new HashMap<>();
        List<@Nullable Object> merged = new ArrayList<>(present);
        Set<Integer> taken = new HashSet<>();
        for (int i = 0; i < present.size(); i++) {
            Object now = shown(element, present.get(i));
            if (stored.size() == present.size() && Objects.equals(now, shown(element, stored.get(i)))) {
                taken.add(i);
                merged.set(i, merge(element, stored.get(i), present.get(i)));
            } else {
                positions.computeIfAbsent(now, key -> new ArrayDeque<>()).add(i);
            }
        }
        Set<Integer> unmoved = Set.copyOf(taken);
        List<Integer> unmatched = new ArrayList<>();
        for (int i = 0; i < stored.size(); i++) {
            if (unmoved.contains(i)) {
                continue;
            }
            Queue<Integer> equal = positions.get(shown(element, stored.get(i)));
            Integer at = equal == null ? null : equal.poll();
            if (at == null) {
                unmatched.add(i);
            } else {
                taken.add(at);
                merged.set(at, merge(element, stored.get(i), present.get(at)));
            }
        }
        for (int at : unmatched) {
            if (stored.size() == present.size() && !taken.contains(at)) {
                merged.set(at, merge(element, stored.get(at), present.get(at)));
            }
        }
        return merged;
    }

    /** Returns a value as the game saw it, in a form that equals another of the same content. */
    private @Nullable Object shown(WireType type, @Nullable Object value) {
        TypeShape shape = shapeOf(type);
        if (value == null || shape instanceof TypeShape.Reference) {
            return mentions(value) || Ids.isOfUnsaved(Ids.in(value)) ? null : value;
        } else if (shape instanceof TypeShape.MapOf map) {
            Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
            entriesOf(value).forEach((key, held) -> {
                if (!mentions(key)) {
                    entries.put(shown(map.key(), key), shown(map.value(), held));
                }
            });
            return entries;
        } else if (value instanceof List<?> elements) {
            boolean isSet = shape instanceof TypeShape.SetOf;
            List<@Nullable Object> all = new ArrayList<>();
            elements.stream()
                    .filter(each -> !isSet || !mentions(each))
                    .forEach(each -> all.add(shown(shape.parts().get(0), each)));
            return isSet ? new HashSet<>(all) : all;
        } else if (value instanceof Map<?, ?> members) {
            Map<Object, @Nullable Object> all = new HashMap<>(members);
            membersOf(shape).stream()
                    .filter(member -> members.containsKey(member.name()))
                    .forEach(member -> all.put(member.name(), shown(member.type(), members.get(member.name()))));
            return all;
        }
        return value;
    }

    /** {@return those of the absent actors that a value names} */
    public Set<String> namedIn(@Nullable Object value) {
        Set<String> named = new HashSet<>();
        collect(value, named);
        return named;
    }

    private void collect(@Nullable Object value, Set<String> named) {
        String id = Ids.in(value);
        if (id != null && absent.contains(id)) {
            named.add(id);
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(each -> collect(each, named));
        } else if (value instanceof List<?> list) {
            list.forEach(each -> collect(each, named));
        }
    }

    private boolean mentions(@Nullable Object value) {
        String id = Ids.in(value);
        if (id != null) {
            return absent.contains(id);
        }
        return value instanceof Map<?, ?> map
                ? map.values().stream().anyMatch(this::mentions)
                : value instanceof List<?> list && list.stream().anyMatch(this::mentions);
    }

    private static Map<@Nullable Object, @Nullable Object> entriesOf(Object map) {
        if (map instanceof Map<?, ?> byName) {
            return new LinkedHashMap<>(byName);
        }
        Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
        for (Object each : (List<?>) map) {
            List<?> pair = (List<?>) requireNonNull(each);
            entries.put(pair.get(0), pair.get(1));
        }
        return entries;
    }

    private static List<TypeShape.Member> membersOf(TypeShape shape) {
        return shape instanceof TypeShape.Struct struct
                ? struct.members()
                : shape instanceof TypeShape.OneOf oneOf ? oneOf.subtypes() : List.of();
    }

    private static TypeShape shapeOf(WireType type) {
        TypeShape shape = type.shape();
        return shape instanceof TypeShape.Adapted || shape instanceof TypeShape.NonNull
                ? shapeOf(shape.parts().get(0))
                : shape;
    }
}
