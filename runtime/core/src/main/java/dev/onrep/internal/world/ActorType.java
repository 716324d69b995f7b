package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.platform.Platform;
import dev.onrep.internal.platform.Reflection;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** What the runtime needs to know of a class of actors or components, worked out once: its layout, and which hooks it overrides. */
public final class ActorType {

    public final ClassLayout layout;

    /** The class alone, without the components that are built with it. */
    final ActorType base;

    public final boolean ticks;

    /** Whether the class itself takes part in fixed steps. */
    final boolean steps;

    final boolean decidesRelevancy;
    public final boolean hasPreReplication;
    final boolean hasServerCallbacks;

    private final ReplicationTable<NetObject> table;

    public final List<ReplicationTable<NetObject>> tables;

    /** For each type of component, the type that results from building it into this one. */
    public final Map<ActorType, ActorType> withComponent = new ConcurrentHashMap<>();

    /** The first protocol that has the class. */
    public final int since;

    private final Map<Integer, ActorType> older = new ConcurrentHashMap<>(0);

    /** Takes the tables of the class and its parents, parent first, which have the types of a protocol. */
    ActorType(Class<?> type, List<ReplicationTable<NetObject>> tables, int protocol) {
        base = this;
        this.tables = tables;
        table = tables.get(tables.size() - 1);
        layout = new ClassLayout(type, tables, List.of(), -1, protocol);
        since = layout.since();
        ticks = overrides(type, "tick", 1, "float");
        steps = overrides(type, "simulationTick", 1, "float")
                || overrides(type, "produceInput", 0, null)
                || layout.hasInputs();
        decidesRelevancy = overrides(type, "isNetRelevantFor", 1, "dev.onrep.PlayerController");
        hasPreReplication = overrides(type, "preReplication", 1, null);
        hasServerCallbacks =
                layout.fields().stream().anyMatch(field -> field.property().callsOnServer());
    }

    public ActorType(ActorType before, ActorType component, List<ReplicationTable<NetObject>> tables) {
        base = before.base;
        table = before.table;
        this.tables = tables;
        List<Class<?>> components = new ArrayList<>(before.layout.components());
        components.add(component.layout.actorClass());
        layout = new ClassLayout(
                base.layout.actorClass(),
                tables,
                components,
                base.layout.fieldCount(),
                Math.min(before.layout.spoken().protocol, component.layout.spoken().protocol));
        since = before.since;
        ticks = before.ticks;
        steps = before.steps;
        decidesRelevancy = before.decidesRelevancy;
        hasPreReplication = before.hasPreReplication || component.hasPreReplication;
        hasServerCallbacks = before.hasServerCallbacks || component.hasServerCallbacks;
    }

    /** {@return the class alone, for a client that speaks a protocol} A newer class can only be that client's own, and so stays whole. */
    public ActorType at(int protocol) {
        return protocol >= layout.newest() || protocol < since
                ? this
                : older.computeIfAbsent(
                        protocol,
                        key -> new ActorType(
                                layout.actorClass(),
                                tables.stream()
                                        .<ReplicationTable<NetObject>>map(each -> new OlderTable(each, protocol))
                                        .collect(toFixedList()),
                                protocol));
    }

    /** Whether a class is the one that all actors extend, or all components. */
    static boolean isRoot(Class<?> type) {
        return type.getSuperclass() == NetObject.class;
    }

    public String simpleName() {
        return layout.actorClass().getSimpleName();
    }

    NetObject instantiate() {
        NetObject created = Guard.<@Nullable NetObject>attempt(table::create, error -> {
            if (error instanceof RuntimeException || error instanceof Error) {
                throw Platform.unchecked(error);
            }
            throw new IllegalStateException("The constructor of " + simpleName() + " threw " + error, error);
        });
        if (created == null) {
            throw new IllegalArgumentException(
                    layout.actorClass().getName() + " cannot be spawned. It needs a constructor that takes"
                            + " nothing and is not private, and no abstract methods but its RPCs and @Smoothed ones.");
        }
        return created;
    }

    /**
     * A null {@code parameter} matches any, because an obfuscator can rename {@code RepChangedPropertyTracker}. A false positive is
     * harmless: calling a hook is always safe.
     */
    private static boolean overrides(Class<?> type, String hook, int parameters, @Nullable String parameter) {
        for (Class<?> each = type; !isRoot(each); each = each.getSuperclass()) {
            if (Reflection.mayDeclare(each, hook, parameters, parameter)) {
                return true;
            }
        }
        return false;
    }
}
