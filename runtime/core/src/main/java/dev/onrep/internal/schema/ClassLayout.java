package dev.onrep.internal.schema;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.spi.NetObject;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.Rpc;
import dev.onrep.wire.Codec;
import dev.onrep.wire.References;
import dev.onrep.wire.ScalarCodec;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The tables of a class, its parents and the components that are built with it, chained into one numbering of fields
 * and one of RPCs. Immutable.
 */
public final class ClassLayout {
    /** A table, and where its fields start: among all, and among the numbers and the objects of a row. */
    public record Part(ReplicationTable<NetObject> table, int firstField, int firstNumber, int firstObject) {}

    public static final int MOST_COMPONENTS = Long.SIZE;

    /** Whether some field holds a mutable object, and so can change without being assigned. */
    public final boolean hasMutable;

    private final Class<?> actorClass;
    private final List<Class<?>> components;
    private final int destroyedField;
    private final List<Field> guarded;
    /** The tables that have fields. */
    public final Part[] parts;

    private final Field[] fields;
    private final @Nullable ScalarCodec[] scalars;
    private final int[] widths;
    private final int[] audiences;

    /** For each audience, a bit for each of the first 63 fields that its condition lets it see, without a {@code visibleIf} method. */
    private final long[] seenBy = new long[Audience.values().length];

    private final long plainNumbers;
    private final boolean hasCallbacks;

    /**
     * Each field's offset in a row of shadow copies: among the numbers for a primitive, and among the objects otherwise. The
     * built-in numbers are stored apart, so the declared ones start at 0 again.
     */
    public final int[] places;

    public final int numberCount;
    public final int objectCount;

    /** Whether a dirty mask has a bit for each declared field, which it has for at most 63. */
    public final boolean fitsDirtyMask;

    private final boolean predicts;
    private final boolean hasInputs;
    private final List<SmoothedMethod> smoothed = new ArrayList<>();
    private final long movingFields;
    private final boolean hasCustom;
    private final BitSet quantized = new BitSet();
    private final List<Field> lossyFields;

    /** The first protocol of the class itself, and then that of each built component. */
    private final int[] since;

    private final int newest;
    private final WireLayout spoken;
    private final Map<Integer, WireLayout> older = new ConcurrentHashMap<>(0);
    private final List<RemoteMethod> methods = new ArrayList<>();
    private final IdentityHashMap<Rpc, RemoteMethod> methodsByRpc = new IdentityHashMap<>();

    /**
     * Takes the tables parent first, starting with that of the {@link BuiltIn} fields.
     *
     * @param destroyedField if there are components, the field with a bit for each that is destroyed
     * @param protocol the one that the tables have the types of
     */
    public ClassLayout(
            Class<?> actorClass,
            List<ReplicationTable<NetObject>> tables,
            List<Class<?>> components,
            int destroyedField,
            int protocol) {
        this.components = List.copyOf(components);
        since = new int[components.size() + 1];
        tables.forEach(table ->
                since[table.builtComponent() + 1] = Math.max(since[table.builtComponent() + 1], table.since()));
        this.destroyedField = destroyedField;
        this.actorClass = actorClass;
        List<Field> all = new ArrayList<>();
        for (ReplicationTable<NetObject> table : tables) {
            for (int i = 0; i < table.properties().size(); i++) {
                all.add(new Field(all.size(), table, i, table.properties().get(i)));
            }
            for (int i = 0; i < table.rpcs().size(); i++) {
                RemoteMethod method =
                        new RemoteMethod(methods.size(), table, i, table.rpcs().get(i));
                methods.add(method);
                methodsByRpc.putIfAbsent(method.rpc(), method);
            }
            table.smoothedFields().forEach(each -> smoothed.add(SmoothedMethod.find(each, table, all)));
        }
        fields = all.toArray(new Field[0]);
        newest = IntStream.concat(
                        IntStream.of(since),
                        IntStream.concat(
                                all.stream()
                                        .mapToInt(field -> Math.max(
                                                field.property().since(),
                                                field.type().newest())),
                                methods.stream().mapToInt(RemoteMethod::newest)))
                .reduce(WireType.FIRST_PROTOCOL, Math::max);
        spoken = new WireLayout(this, protocol);
        predicts = spoken.methods().stream().anyMatch(method -> method.rpc().isPredicted());
        hasInputs = spoken.methods().stream().anyMatch(method -> method.rpc().isInput());
        movingFields = smoothed.stream()
                .map(SmoothedMethod::field)
                .filter(Field::isPublic)
                .mapToLong(ClassLayout::bitOf)
                .reduce((2L << BuiltIn.PARENT) - (1L << BuiltIn.TRANSFORM), (first, second) -> first | second);
        all.forEach(field -> quantized.set(field.index(), field.type().isQuantized()));
        scalars = all.stream()
                .map(field -> field.type() instanceof ScalarCodec scalar ? scalar : null)
                .toArray(ScalarCodec[]::new);
        widths = all.stream()
                .mapToInt(field ->
                        !field.isSwitchable() && field.type() instanceof ScalarCodec scalar ? scalar.width() : 0)
                .toArray();
        hasCustom = all.stream().anyMatch(Field::isCustom);
        guarded = all.stream().filter(Field::isGuarded).collect(toFixedList());
        lossyFields = List.copyOf(all.stream()
                .skip(BuiltIn.COUNT)
                .filter(field -> field.type().walk().stream().anyMatch(WireType::mayHideChange))
                .collect(toFixedList()));
        audiences = new int[fields.length];
        places = new int[fields.length];
        List<Part> found = new ArrayList<>();
        int numbers = 0;
        int objects = 0;
        for (Field field : fields) {
            numbers = field.index() == BuiltIn.COUNT ? 0 : numbers;
            if (field.indexInTable() == 0) {
                found.add(new Part(field.table(), field.index(), numbers, objects));
            }
            places[field.index()] = field.type() instanceof ScalarCodec ? numbers : objects++;
            numbers += field.type() instanceof ScalarCodec scalar ? (scalar.isWide() ? 2 : 1) : 0;
            for (Audience audience : Audience.values()) {
                audiences[field.index()] |= (field.isVisible(audience, false) ? 1 : 0) << (2 * audience.code());
                audiences[field.index()] |= (field.isVisible(audience, true) ? 2 : 0) << (2 * audience.code());
                seenBy[audience.code()] |= field.index() != BuiltIn.AUDIENCE
                                && FieldRule.hiding(field, audience, false, false, true, true) == null
                        ? bitOf(field)
                        : 0;
            }
        }
        parts = found.toArray(new Part[0]);
        plainNumbers = all.stream()
                .filter(this::isPlainNumber)
                .mapToLong(ClassLayout::bitOf)
                .sum();
        hasCallbacks = all.stream().anyMatch(field -> field.property().callback() != null);
        numberCount = parts.length > 1 ? numbers : 0;
        objectCount = objects;
        hasMutable = all.stream()
                .skip(BuiltIn.COUNT)
                .anyMatch(field -> field.type() instanceof Codec<?> codec && !codec.isImmutable());
        fitsDirtyMask = fields.length - BuiltIn.COUNT < Long.SIZE;
    }

    /** {@return a field's codec if it is primitive} */
    public @Nullable ScalarCodec scalar(int field) {
        return scalars[field];
    }

    public boolean hasCustom() {
        return hasCustom;
    }

    /** {@return whether any field has a {@code @ReplicatedUsing} method} */
    public boolean hasCallbacks() {
        return hasCallbacks;
    }

    /**
     * {@return a bit for each of the first 63 fields that no rule hides from an audience while the actor's movement replicates} It leaves
     * out {@link BuiltIn#AUDIENCE}, which is sent only when the visibility gate clears the channel anew.
     */
    public long seenBy(Audience audience) {
        return seenBy[audience.code()];
    }

    /**
     * {@return a bit for each of the first 63 fields that is a number with a {@link #width}} It leaves out those that affect visibility or
     * structure: the built-in fields ahead of the transform, the parent, and the mask of destroyed components.
     */
    public long plainNumbers() {
        return plainNumbers;
    }

    private boolean isPlainNumber(Field field) {
        int index = field.index();
        return widths[index] > 0 && index >= BuiltIn.TRANSFORM && index != BuiltIn.PARENT && index != destroyedField;
    }

    private static long bitOf(Field field) {
        return field.index() < Long.SIZE - 1 ? 1L << field.index() : 0;
    }

    /** {@return the {@link ScalarCodec#width} of a primitive that cannot be switched off, and otherwise 0} */
    public int width(int field) {
        return widths[field];
    }

    /** {@return the same as {@link Field#isVisible}} It is precomputed, because sending asks for each field. */
    public boolean isVisible(int field, Audience audience, boolean initial) {
        return ((audiences[field] >> (2 * audience.code())) & (initial ? 2 : 1)) != 0;
    }

    public Class<?> actorClass() {
        return actorClass;
    }

    /** {@return the classes of the components that are built with the actor} */
    public List<Class<?>> components() {
        return components;
    }

    /** {@return the id of a component that is built with an actor} */
    public static long componentId(long actorId, int position) {
        return actorId + ((position + 1L) << References.ACTOR_BITS);
    }

    /** {@return the id of a built component's actor} Any other id stays as it is. */
    public static long holderId(long id) {
        return id & ((1L << References.ACTOR_BITS) - 1);
    }

    /** {@return the position of the built component with an id, or -1 for the id of anything else} */
    public static int positionOf(long id) {
        return (int) Math.max(0, id >> References.ACTOR_BITS) - 1;
    }

    /** {@return if there are built components, the field with a bit for each that is destroyed} */
    public int destroyedField() {
        return destroyedField;
    }

    /** {@return the fields that have a {@code visibleIf} method} */
    public List<Field> guarded() {
        return guarded;
    }

    /** {@return the fields in which two different values may encode alike, because of an adapter, a codec or an older protocol} */
    public List<Field> lossyFields() {
        return lossyFields;
    }

    /** {@return whether the class has a predicted call or an input} */
    public boolean predicts() {
        return predicts;
    }

    public boolean hasInputs() {
        return hasInputs;
    }

    /** {@return whether the server moves the actor as its owner's calls happen to arrive, and not in steps} */
    public boolean movesUnevenly() {
        return predicts && !hasInputs;
    }

    public List<SmoothedMethod> smoothed() {
        return smoothed;
    }

    /** {@return whether a change of a field counts as movement} That is so for the transform, and for a smoothed field that all may see. */
    public boolean isMovement(int field) {
        return field < Long.SIZE && (movingFields & (1L << field)) != 0;
    }

    public boolean isQuantized(int field) {
        return quantized.get(field);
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

    /** {@return the fields that follow the built-in ones} */
    public List<Field> declaredFields() {
        return fields().subList(BuiltIn.COUNT, fields.length);
    }

    public List<RemoteMethod> methods() {
        return methods;
    }

    public RemoteMethod method(Rpc rpc) {
        return requireNonNull(methodsByRpc.get(rpc));
    }

    /** {@return the first protocol that has the class} */
    public int since() {
        return since(-1);
    }

    public int since(Field field) {
        return Math.max(field.property().since(), since(field.table().builtComponent()));
    }

    public int since(RemoteMethod method) {
        return Math.max(method.rpc().since(), since(method.table().builtComponent()));
    }

    int since(int builtComponent) {
        return Math.max(since[0], since[builtComponent + 1]);
    }

    /** {@return the first protocol that has all of the class} */
    public int newest() {
        return newest;
    }

    /** {@return the class as a protocol has it} */
    public WireLayout at(int protocol) {
        return Math.min(protocol, newest) == Math.min(spoken.protocol, newest)
                ? spoken
                : older.computeIfAbsent(protocol, key -> new WireLayout(this, key));
    }

    /** {@return on a client, the class as its connection has it} With authority that is all of it. */
    public WireLayout spoken() {
        return spoken;
    }
}
