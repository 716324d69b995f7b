package dev.onrep.internal.world;

import dev.onrep.internal.state.ClassLayout;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the runtime needs to know of a class of actors or components, worked out once: its layout, and which hooks it overrides. */
public final class ActorType {
    private static final ClassValue<ActorType> TYPES = new ClassValue<>() {
        @Override
        protected ActorType computeValue(Class<?> type) {
            return new ActorType(type);
        }
    };

    public final ClassLayout layout;

    /** The class alone, without the components that are built with it. */
    final ActorType base;

    final boolean ticks;
    final boolean decidesRelevancy;
    final boolean hasPreReplication;
    final boolean hasServerCallbacks;

    private final ReplicationTable<NetObject> table;
    private final List<ReplicationTable<NetObject>> tables = new ArrayList<>();
    private final Map<ActorType, ActorType> withComponent = new ConcurrentHashMap<>();

    private ActorType(Class<?> type) {
        table = Tables.of(type)
                .orElseThrow(
                        () -> new IllegalArgumentException(
                                type.getName() + " has no generated table. Annotate it"
                                        + " with @NetClass, and put onrep-processor on the processor path: javac's -processorpath, Maven's"
                                        + " annotationProcessorPaths or Gradle's annotationProcessor. From JDK 23 on, the class path is not enough."));
        base = this;
        for (Class<?> each = type; each != NetObject.class; each = each.getSuperclass()) {
            Tables.of(each).ifPresent(found -> tables.add(0, found));
        }
        layout = new ClassLayout(type, tables, List.of(), -1);
        ticks = overrides(type, "tick", "float");
        decidesRelevancy = overrides(type, "isNetRelevantFor", "dev.onrep.PlayerController");
        hasPreReplication = overrides(type, "preReplication", null);
        hasServerCallbacks =
                layout.fields().stream().anyMatch(field -> field.property().callsOnServer());
    }

    private ActorType(ActorType before, ActorType component) {
        base = before.base;
        table = before.table;
        tables.addAll(before.tables);
        List<Class<?>> components = new ArrayList<>(before.layout.components());
        if (components.isEmpty()) {
            tables.add(BuiltComponentTable.DESTROYED);
        }
        component.tables.stream().skip(1).forEach(each -> tables.add(new BuiltComponentTable(each, components.size())));
        components.add(component.layout.actorClass());
        layout = new ClassLayout(base.layout.actorClass(), tables, components, base.layout.fieldCount());
        ticks = before.ticks;
        decidesRelevancy = before.decidesRelevancy;
        hasPreReplication = before.hasPreReplication || component.hasPreReplication;
        hasServerCallbacks = before.hasServerCallbacks || component.hasServerCallbacks;
    }

    /** {@return the type of an actor that is built with one more component} */
    public ActorType with(ActorType component) {
        return withComponent.computeIfAbsent(component, key -> new ActorType(this, component));
    }

    /** Throws {@link IllegalArgumentException}, with the cure, for a class that the processor has not seen. */
    public static ActorType of(Class<? extends NetObject> type) {
        if (Tables.isRoot(type)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " itself cannot be spawned. Write a subclass with @NetClass.");
        }
        // The class of a spawned actor with RPCs is the generated subclass, which stands for its parent.
        boolean generated = type.getName().endsWith("_Net") && Tables.of(type).isEmpty();
        return TYPES.get(generated ? type.getSuperclass() : type);
    }

    public String simpleName() {
        return layout.actorClass().getSimpleName();
    }

    NetObject instantiate() {
        NetObject created;
        try {
            created = table.create();
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IllegalStateException("The constructor of " + simpleName() + " threw " + e, e);
        }
        if (created == null) {
            throw new IllegalArgumentException(
                    layout.actorClass().getName() + " cannot be spawned. It needs a constructor that takes"
                            + " nothing and is not private, and no abstract methods but its RPCs.");
        }
        return created;
    }

    /** The tracker's class can be renamed by an obfuscator, so null stands for any parameter. Calling a hook is always safe. */
    private static boolean overrides(Class<?> type, String hook, @Nullable String parameter) {
        for (Class<?> each = type; !Tables.isRoot(each); each = each.getSuperclass()) {
            try {
                if (Arrays.stream(each.getDeclaredMethods())
                        .anyMatch(method -> method.getName().equals(hook)
                                && method.getParameterCount() == 1
                                && (parameter == null
                                        || method.getParameterTypes()[0]
                                                .getName()
                                                .equals(parameter)))) {
                    return true;
                }
            } catch (LinkageError e) {
                // Some method names a class that this side lacks, such as a renderer's.
                return true;
            }
        }
        return false;
    }
}
