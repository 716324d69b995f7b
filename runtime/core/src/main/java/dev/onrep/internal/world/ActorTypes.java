package dev.onrep.internal.world;

import static java.util.Objects.requireNonNullElse;

import dev.onrep.internal.platform.JvmOnly;
import dev.onrep.internal.platform.PerClass;
import dev.onrep.internal.platform.Reflection;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Makes each {@link ActorType} once, from the tables that the processor generated. There is no registry: the table's name follows from the class's. */
public final class ActorTypes {
    private static final Function<Class<?>, ActorType> TYPES = PerClass.of(ActorTypes::make);
    private static final Function<Class<?>, Optional<ReplicationTable<NetObject>>> TABLES =
            PerClass.of(type -> ActorType.isRoot(type)
                    ? Optional.of(erase(new BuiltInFields(type.asSubclass(NetObject.class))))
                    : load(type));

    private ActorTypes() {}

    private static ActorType make(Class<?> type) {
        if (!TABLES.apply(type).isPresent()) {
            throw new IllegalArgumentException(
                    type.getName() + " has no generated table. Annotate it"
                            + " with @NetClass, and put onrep-processor on the processor path: javac's -processorpath, Maven's"
                            + " annotationProcessorPaths or Gradle's annotationProcessor. From JDK 23 on, the class path is not enough.");
        }
        List<ReplicationTable<NetObject>> tables = new ArrayList<>();
        for (Class<?> each = type; each != NetObject.class; each = each.getSuperclass()) {
            TABLES.apply(each).ifPresent(found -> tables.add(0, found));
        }
        return new ActorType(type, tables);
    }

    /** Throws {@link IllegalArgumentException}, with the cure, for a class that the processor has not seen. */
    public static ActorType of(Class<? extends NetObject> type) {
        if (ActorType.isRoot(type)) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " itself cannot be spawned. Write a subclass with @NetClass.");
        }
        // The class of a spawned actor with RPCs is the generated subclass, which stands for its parent.
        boolean generated =
                type.getName().endsWith("_Net") && !TABLES.apply(type).isPresent();
        return TYPES.apply(generated ? type.getSuperclass() : type);
    }

    private static Optional<ReplicationTable<NetObject>> load(Class<?> type) {
        String name = Reflection.tableName(type.getName());
        try {
            Object table = Reflection.newTable(name, type.getClassLoader());
            return table instanceof ReplicationTable<?> found && found.actorClass() == type
                    ? Optional.of(erase(found))
                    : Optional.empty();
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (IllegalAccessException e) {
            throw notOpen(type, e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalArgumentException(
                    name + " does not load. Rebuild " + type.getName() + " with the OnRep processor. "
                            + requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    @JvmOnly // Only a module can hide a table.
    private static IllegalArgumentException notOpen(Class<?> type, IllegalAccessException cause) {
        return new IllegalArgumentException(
                "OnRep may not use " + type.getName() + ". Add \"opens " + type.getPackageName()
                        + " to dev.onrep;\" to the module-info of "
                        + type.getModule().getName() + ".",
                cause);
    }

    /** A table is only ever handed actors of its own class, since layouts are built from the actor's class. */
    @SuppressWarnings("unchecked")
    private static ReplicationTable<NetObject> erase(ReplicationTable<?> table) {
        return (ReplicationTable<NetObject>) table;
    }
}
