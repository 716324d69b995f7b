package dev.onrep.internal.probe;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.Actor;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.platform.Reflection;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.ClassSignature;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.schema.WireLayout;
import dev.onrep.internal.world.ActorType;
import dev.onrep.internal.world.ActorTypes;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lists what some classes and levels have in a protocol, as lines of text. Two builds with the same lines accept each other's classes. */
public final class ProtocolListing {
    private final Map<ClassLayout, ClassLayout> built = new LinkedHashMap<>();

    /**
     * Takes the names of compiled classes, of which those with a table count. Each actor is constructed once in the given world, and never
     * begins play.
     */
    public ProtocolListing(WorldProbe scratch, Set<String> classNames, ClassLoader loader)
            throws ClassNotFoundException {
        for (String name : classNames) {
            if (classNames.contains(Reflection.tableName(name))) {
                Class<? extends NetObject> type =
                        Reflection.classNamed(name, loader).asSubclass(NetObject.class);
                if (!GameMode.class.isAssignableFrom(type)) {
                    add(ActorTypes.of(type), scratch.context);
                }
            }
        }
    }

    /** Only the constructor tells which components an actor is built with. If it throws, as for lack of a service, none are listed. */
    private void add(ActorType type, WorldContext scratch) {
        built.put(
                type.layout,
                Actor.class.isAssignableFrom(type.layout.actorClass())
                        ? Guard.attempt(() -> scratch.lifecycle.spawn(type).layout(), error -> type.layout)
                        : type.layout);
    }

    public boolean isEmpty() {
        return built.isEmpty();
    }

    /** {@return the line that a listing has for a level, whatever that places} */
    public static String lineOf(String levelName) {
        return quoted(levelName) + ": level";
    }

    /** {@return whether a line, or the name that it begins with, is of a level or of an actor placed in one} */
    public static boolean isOfLevel(String line) {
        return line.startsWith("\"");
    }

    /** {@return the lines, each a name and, after a colon, what it is} */
    public SortedSet<String> lines(int protocol, Map<String, Level> levels) {
        SortedSet<String> lines = new TreeSet<>();
        levels.forEach((name, level) -> addLevel(name, WorldProbe.placedIn(level, protocol), lines));
        built.forEach((alone, withComponents) -> {
            if (alone.since() <= protocol) {
                addClass(withComponents.at(protocol), alone.at(protocol), lines);
            }
        });
        return lines;
    }

    /** Peers must agree on the order. Each actor names the one before it, so that a change shows only where it is. */
    private static void addLevel(String level, Map<String, Class<?>> actors, SortedSet<String> lines) {
        lines.add(lineOf(level));
        String place = "first";
        for (Map.Entry<String, Class<?>> placed : actors.entrySet()) {
            String name = quoted(placed.getKey());
            lines.add(quoted(level) + "." + name + ": " + placed.getValue().getName() + ", placed " + place);
            place = "after " + name;
        }
    }

    /** Escapes line breaks, and the colon that ends the name in a line. */
    private static String quoted(String name) {
        return '"'
                + name.replace("\\", "\\\\")
                        .replace("\n", "\\n")
                        .replace("\r", "\\r")
                        .replace(": ", ":\\s")
                + '"';
    }

    private static void addClass(WireLayout withComponents, WireLayout alone, SortedSet<String> lines) {
        Class<?> type = alone.layout.actorClass();
        List<Class<?>> owners = Stream.concat(
                        alone.declaredFields().stream().map(Field::table),
                        alone.methods().stream().map(RemoteMethod::table))
                .<Class<?>>map(ReplicationTable::actorClass)
                .collect(toFixedList());
        Class<?> parent = type.getSuperclass();
        while (parent != null && !owners.contains(parent)) {
            parent = parent.getSuperclass();
        }
        lines.add(type.getName() + ": " + (Actor.class.isAssignableFrom(type) ? "actor" : "component")
                + (parent == null ? "" : " with the members of " + parent.getName())
                + (withComponents.components().isEmpty()
                        ? ""
                        : withComponents.components().stream()
                                .map(Class::getName)
                                .collect(Collectors.joining(", ", ", built with ", ""))));
        List<ClassSignature.Member> members = alone.signature().members();
        for (int i = 0; i < members.size(); i++) {
            String name = members.get(i).name();
            // OnRep's own members change only with its wire version.
            if (!owners.get(i).getName().equals("dev.onrep." + owners.get(i).getSimpleName())) {
                lines.add(owners.get(i).getName() + name.substring(name.indexOf('.')) + ": "
                        + members.get(i).description());
            }
        }
    }
}
