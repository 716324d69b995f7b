package dev.onrep.replay;

import dev.onrep.ActorComponent;
import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.module.ReplicatedClass;
import dev.onrep.spi.module.ReplicatedClass.Member;
import dev.onrep.spi.module.StoredClasses;
import dev.onrep.wire.Rename;
import dev.onrep.wire.ValuePlacer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which of this build's components, fields and multicasts each of a recorded class's has become. They are matched by name, never by order. */
final class Binding {
    final ReplicatedClass today;
    final ValuePlacer placer;

    /** By their stored numbers. One that is gone is null. */
    final @Nullable Member[] fields;

    final @Nullable Member[] multicasts;

    /** Whether each field has the type that it was recorded with. */
    final boolean[] isSame;

    final boolean hasChangedField;

    /** The stored number of the field that says which built components are destroyed, or -1. */
    final int destroyedField;

    /** Where each built component is now, or -1. */
    private final int[] components;

    Binding(
            StoredClass stored,
            ReplicatedClass today,
            List<ClassLoader> loaders,
            ValuePlacer.Rules rules,
            Skipped skipped) {
        this.today = today;
        List<Rename> renames = Stream.concat(today.fields().stream(), today.multicasts().stream())
                .map(Member::table)
                .filter(Objects::nonNull)
                .distinct()
                .flatMap(table -> table.renames().stream())
                .distinct()
                .toList();
        placer = new ValuePlacer(renames, rules);
        components = matchComponents(stored, loaders, skipped);
        List<StoredClass.Name> fieldNames =
                stored.fields().stream().map(StoredClass.Field::name).toList();
        fields = match(fieldNames, today.fields());
        multicasts = match(
                stored.multicasts().stream().map(StoredClass.Multicast::name).toList(), today.multicasts());
        destroyedField = fieldNames.indexOf(new StoredClass.Name(-1, "", ReplicatedClass.DESTROYED_COMPONENTS));
        isSame = new boolean[fields.length];
        boolean changed = false;
        for (int i = 0; i < fields.length; i++) {
            Member field = fields[i];
            isSame[i] = field != null
                    && stored.fields().get(i).type().isSameAs(field.types().get(0));
            changed |= field != null && !isSame[i];
            if (field == null && i != destroyedField && isOfKeptPart(fieldNames.get(i))) {
                skipped.add(fieldNames.get(i), "this build has no such replicated field");
            }
        }
        hasChangedField = changed;
        for (int i = 0; i < multicasts.length; i++) {
            StoredClass.Multicast recorded = stored.multicasts().get(i);
            Member multicast = multicasts[i];
            if (multicast != null && multicast.types().size() != recorded.parameters()) {
                multicasts[i] = null;
                skipped.add(recorded.name(), "the multicast has another number of parameters in this build");
            } else if (multicast == null && isOfKeptPart(recorded.name())) {
                skipped.add(recorded.name(), "this build has no such multicast");
            }
        }
    }

    /** Returns where a built component is now, or -1. */
    int componentAt(int stored) {
        return stored < components.length ? components[stored] : -1;
    }

    /** Returns a set of built components, given as bits, by their present positions. */
    long componentsOf(long stored) {
        long present = 0;
        for (long left = stored; left != 0; left &= left - 1) {
            int position = componentAt(Long.numberOfTrailingZeros(left));
            present |= position < 0 ? 0 : 1L << position;
        }
        return present;
    }

    private boolean isOfKeptPart(StoredClass.Name name) {
        return name.component() < 0 || components[name.component()] >= 0;
    }

    /** Components of one class keep their order among each other. */
    private int[] matchComponents(StoredClass stored, List<ClassLoader> loaders, Skipped skipped) {
        List<@Nullable Class<?>> unmatched = new ArrayList<>(today.components());
        int[] positions = new int[stored.components().size()];
        for (int i = 0; i < positions.length; i++) {
            Class<?> type = StoredClasses.find(stored.components().get(i), ActorComponent.class, loaders);
            positions[i] = type == null ? -1 : unmatched.indexOf(type);
            if (positions[i] >= 0) {
                unmatched.set(positions[i], null);
            } else {
                skipped.add(
                        stored.components().get(i),
                        "this build's " + today.type().getSimpleName() + " is built without that component");
            }
        }
        return positions;
    }

    /** A member may have moved to a parent or a subclass, so its class only decides between two of one name. */
    private @Nullable Member[] match(List<StoredClass.Name> names, List<Member> members) {
        @Nullable Member[] matched = new Member[names.size()];
        List<Member> unmatched = new ArrayList<>(members);
        List<BiPredicate<StoredClass.Name, Member>> rules = List.of(
                (name, member) ->
                        name.member().equals(member.name()) && name.owner().equals(StoredClass.Name.ownerOf(member)),
                (name, member) -> !name.owner().isEmpty()
                        && member.table() != null
                        && name.member().equals(member.name()),
                this::isFormerName);
        for (BiPredicate<StoredClass.Name, Member> rule : rules) {
            for (int i = 0; i < matched.length; i++) {
                StoredClass.Name name = names.get(i);
                if (matched[i] == null && isOfKeptPart(name)) {
                    int component = name.component() < 0 ? -1 : components[name.component()];
                    matched[i] = unmatched.stream()
                            .filter(member -> member.component() == component && rule.test(name, member))
                            .findFirst()
                            .orElse(null);
                    unmatched.remove(matched[i]);
                }
            }
        }
        return matched;
    }

    private boolean isFormerName(StoredClass.Name name, Member member) {
        ReplicationTable<?> table = member.table();
        return table != null
                && !name.owner().isEmpty()
                && member.name().equals(placer.currentName(table.actorClass(), name.member()));
    }
}
