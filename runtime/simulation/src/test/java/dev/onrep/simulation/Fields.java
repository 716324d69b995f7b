package dev.onrep.simulation;

import dev.onrep.Actor;
import dev.onrep.ActorComponent;
import dev.onrep.annotations.Condition;
import dev.onrep.spi.Property;
import dev.onrep.spi.ReplicationTable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the game's replicated fields by reflection, so that no codec has a part in what a replay is compared with. */
final class Fields {
    /** One replicated field. */
    record Member(Field field, Property property) {
        boolean isPrivate() {
            return property.guard() != null
                    || property.condition() == Condition.OWNER_ONLY
                    || property.condition() == Condition.AUTONOMOUS_ONLY;
        }

        /** Whether an onlooker may have an earlier value than the server. */
        boolean mayLag() {
            return Set.of(Condition.INITIAL_ONLY, Condition.INITIAL_OR_OWNER, Condition.CUSTOM)
                    .contains(property.condition());
        }

        Object copyFrom(Object object) {
            return copy(read(field, object));
        }
    }

    /** Stands for an actor, or for one of its components. */
    private record Reference(String actor, Class<?> type, boolean isGone) {}

    private record Numbers(IntBuffer values) {
        @Override
        public String toString() {
            return Arrays.toString(values.array());
        }
    }

    private record Shape(int since, List<Member> members) {}

    private static final ClassValue<Shape> SHAPES = new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
            if (!isOfTheGame(type)) {
                return new Shape(1, List.of());
            }
            Shape parent = get(type.getSuperclass());
            if (type.getName().endsWith("_Net")) {
                return parent;
            }
            try {
                ReplicationTable<?> table = Class.forName(type.getName().replace('$', '_') + "_Replication")
                        .asSubclass(ReplicationTable.class)
                        .getDeclaredConstructor()
                        .newInstance();
                List<Member> members = new ArrayList<>(parent.members);
                for (Property property : table.properties()) {
                    members.add(new Member(type.getDeclaredField(property.name()), property));
                }
                return new Shape(Math.max(parent.since, table.since()), members);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Fields() {}

    static List<Member> of(Object object) {
        return SHAPES.get(object.getClass()).members;
    }

    /** Returns the first protocol that has an actor's or a component's class. */
    static int since(Object object) {
        return SHAPES.get(object.getClass()).since;
    }

    /** Returns a copy as a world would have it that holds only some actors. */
    static Object among(Set<String> held, Object copy) {
        if (copy instanceof Reference reference) {
            return !reference.isGone && held.contains(reference.actor) ? reference : null;
        } else if (copy instanceof List<?> list) {
            return list.stream().map(each -> among(held, each)).toList();
        } else if (copy instanceof Map<?, ?> map) {
            Map<Object, Object> kept = new HashMap<>();
            map.forEach((key, value) -> {
                if (!(key instanceof Reference) || among(held, key) != null) {
                    kept.put(among(held, key), among(held, value));
                }
            });
            return kept;
        }
        return copy;
    }

    /** Whether a copy is of a field that was never written. */
    static boolean isBlank(Object copy) {
        return copy == null
                || (copy instanceof Number number && number.doubleValue() == 0)
                || copy.equals("")
                || copy.equals(List.of())
                || copy.equals(Map.of());
    }

    /** A set becomes a map, and most else that has parts becomes a list. */
    static Object copy(Object value) {
        if (value instanceof Actor actor) {
            return new Reference(actor.getName(), actor.getClass(), actor.isDestroyed());
        } else if (value instanceof ActorComponent component) {
            return new Reference(component.getOwner().getName(), component.getClass(), component.isDestroyed());
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> entries = new HashMap<>();
            map.forEach((key, each) -> entries.put(copy(key), copy(each)));
            return entries;
        } else if (value instanceof Set<?> set) {
            Map<Object, Object> entries = new HashMap<>();
            set.forEach(each -> entries.put(copy(each), true));
            return entries;
        } else if (value instanceof Collection<?> elements) {
            return elements.stream().map(Fields::copy).toList();
        } else if (value instanceof Optional<?> optional) {
            return Arrays.asList(copy(optional.orElse(null)));
        } else if (value == null || value instanceof Enum) {
            return value;
        } else if (value instanceof int[] numbers && numbers.length > 0) {
            // Boxing an archive's grid would take a tenth of the simulation's time.
            return new Numbers(IntBuffer.wrap(numbers.clone()));
        }
        List<Object> parts = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                parts.add(copy(Array.get(value, i)));
            }
            return parts;
        }
        for (Class<?> type = value.getClass(); isOfTheGame(type); type = type.getSuperclass()) {
            parts.add(type.getSimpleName());
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers()) && !Modifier.isTransient(field.getModifiers())) {
                    parts.add(copy(read(field, value)));
                }
            }
        }
        return parts.isEmpty() ? value : parts;
    }

    private static boolean isOfTheGame(Class<?> type) {
        return type.getPackageName().equals(Fields.class.getPackageName());
    }

    private static Object read(Field field, Object object) {
        try {
            field.setAccessible(true);
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
