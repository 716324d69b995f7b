package dev.onrep.internal.world;

import static java.util.Objects.requireNonNullElse;

import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import java.util.Optional;

/** Finds the table that the processor generated for a class. There is no registry: the table's name follows from the class's. */
final class Tables {
    private static final ClassValue<Optional<ReplicationTable<NetObject>>> TABLES = new ClassValue<>() {
        @Override
        protected Optional<ReplicationTable<NetObject>> computeValue(Class<?> type) {
            return isRoot(type) ? Optional.of(erase(new BuiltInFields(type.asSubclass(NetObject.class)))) : load(type);
        }
    };

    private Tables() {}

    static Optional<ReplicationTable<NetObject>> of(Class<?> type) {
        return TABLES.get(type);
    }

    /** Whether a class is the one that all actors extend, or all components. */
    static boolean isRoot(Class<?> type) {
        return type.getSuperclass() == NetObject.class;
    }

    private static Optional<ReplicationTable<NetObject>> load(Class<?> type) {
        int nameStart = type.getName().lastIndexOf('.') + 1;
        String name = type.getName().substring(0, nameStart)
                + type.getName().substring(nameStart).replace('$', '_') + "_Replication";
        try {
            Object table = Class.forName(name, true, type.getClassLoader())
                    .getConstructor()
                    .newInstance();
            return table instanceof ReplicationTable<?> found && found.actorClass() == type
                    ? Optional.of(erase(found))
                    : Optional.empty();
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        } catch (IllegalAccessException e) {
            throw new IllegalArgumentException(
                    "OnRep may not use " + type.getName() + ". Add \"opens " + type.getPackageName()
                            + " to dev.onrep;\" to the module-info of "
                            + type.getModule().getName() + ".",
                    e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new IllegalArgumentException(
                    name + " does not load. Rebuild " + type.getName() + " with the OnRep processor. "
                            + requireNonNullElse(e.getCause(), e),
                    e);
        }
    }

    /** A table is only ever handed actors of its own class, since layouts are built from the actor's class. */
    @SuppressWarnings("unchecked")
    private static ReplicationTable<NetObject> erase(ReplicationTable<?> table) {
        return (ReplicationTable<NetObject>) table;
    }
}
