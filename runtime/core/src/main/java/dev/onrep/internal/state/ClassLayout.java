package dev.onrep.internal.state;

import static java.util.Objects.requireNonNull;

import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.ScalarCodec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tables of an actor class and all its parents, chained into one numbering of fields and one of RPCs. Immutable. */
public final class ClassLayout {
    private final Class<?> actorClass;
    private final List<ReplicationTable<NetObject>> tables;
    private final Field[] fields;
    private final @Nullable ScalarCodec[] plainScalars;
    private final int[][] visibleGroups = new int[2 * Audience.values().length][];
    private final boolean predicts;
    private final BitSet quantized = new BitSet();
    private final List<RemoteMethod> methods = new ArrayList<>();
    private final IdentityHashMap<Rpc, RemoteMethod> methodsByRpc = new IdentityHashMap<>();

    /** Takes the tables parent first, starting with that of the {@link BuiltIn} fields. */
    public ClassLayout(Class<?> actorClass, List<ReplicationTable<NetObject>> tables) {
        this.actorClass = actorClass;
        this.tables = List.copyOf(tables);
        List<Field> all = new ArrayList<>();
        for (ReplicationTable<NetObject> table : tables) {
            for (int i = 0; i < table.properties().size(); i++) {
                all.add(new Field(all.size(), table, i, table.properties().get(i)));
            }
            for (int i = 0; i < table.rpcs().size(); i++) {
                RemoteMethod method =
                        new RemoteMethod(methods.size(), table, i, table.rpcs().get(i));
                methods.add(method);
                methodsByRpc.put(method.rpc(), method);
            }
        }
        fields = all.toArray(new Field[0]);
        predicts = methods.stream().anyMatch(method -> method.rpc().isPredicted());
        all.forEach(field -> quantized.set(field.index(), field.type().isQuantized()));
        plainScalars = all.stream()
                .map(field -> !field.isCustom() && field.type() instanceof ScalarCodec scalar ? scalar : null)
                .toArray(ScalarCodec[]::new);
        for (Audience audience : Audience.values()) {
            visibleGroups[2 * audience.code()] = groupsOf(audience, false);
            visibleGroups[2 * audience.code() + 1] = groupsOf(audience, true);
        }
    }

    private int[] groupsOf(Audience audience, boolean initial) {
        int[] groups = new int[FieldMask.groupCount(fields.length)];
        for (Field field : fields) {
            int group = FieldMask.groupCount(field.index() + 1) - 1;
            groups[group] |= field.isVisible(audience, initial) ? 1 << (field.index() - FieldMask.start(group)) : 0;
        }
        return groups;
    }

    /** {@return the fields that their conditions let a client see, in the groups of {@link FieldMask}} Not to be changed. */
    public int[] visibleGroups(Audience audience, boolean initial) {
        return visibleGroups[2 * audience.code() + (initial ? 1 : 0)];
    }

    /** {@return a field's codec if it is primitive and cannot be switched off, which is the common and quick case} */
    public @Nullable ScalarCodec plainScalar(int field) {
        return plainScalars[field];
    }

    public Class<?> actorClass() {
        return actorClass;
    }

    /** {@return whether the class has a predicted call} */
    public boolean predicts() {
        return predicts;
    }

    public boolean isQuantized(int field) {
        return quantized.get(field);
    }

    List<ReplicationTable<NetObject>> tables() {
        return tables;
    }

    public int fieldCount() {
        return fields.length;
    }

    public Field field(int index) {
        return fields[index];
    }

    public List<Field> fields() {
        return List.of(fields);
    }

    public List<RemoteMethod> methods() {
        return methods;
    }

    public RemoteMethod method(Rpc rpc) {
        return requireNonNull(methodsByRpc.get(rpc));
    }

    /** {@return the RPC that a peer names} */
    public RemoteMethod method(int index) {
        if (index >= methods.size()) {
            throw new MalformedException(actorClass.getSimpleName() + " has no RPC number " + index);
        }
        return methods.get(index);
    }
}
