package dev.onrep.replay;

import dev.onrep.spi.ReplicationTable;
import dev.onrep.spi.module.ReplicatedClass;
import java.util.ArrayList;
import java.util.List;

/**
 * One class of the schema, as the recording build had it. It holds only names, since the classes may be gone.
 *
 * @param components the classes of the components that are built with the actor
 */
record StoredClass(String name, List<String> components, List<Field> fields, List<Multicast> multicasts) {
    /**
     * What a field or a multicast is called.
     *
     * @param component the position of the built component that has it, or -1
     * @param owner the class that declares it, or nothing for a field that is built in
     */
    record Name(int component, String owner, String member) {
        private static Name of(ReplicatedClass.Member member) {
            return new Name(member.component(), ownerOf(member), member.name());
        }

        static String ownerOf(ReplicatedClass.Member member) {
            ReplicationTable<?> table = member.table();
            return table == null ? "" : table.actorClass().getName();
        }

        private static Name read(Input in, int components) {
            return new Name(in.readIndex(components + 1, "component") - 1, in.readName(), in.readName());
        }

        private void write(Output out) {
            out.writeVar(component + 1L);
            out.writeName(owner);
            out.writeName(member);
        }

        @Override
        public String toString() {
            return owner.isEmpty() ? member : owner + "." + member;
        }
    }

    record Field(Name name, StoredType type) {}

    record Multicast(Name name, int parameters) {}

    static StoredClass of(ReplicatedClass type) {
        Format.checkLimit(
                Math.max(type.fields().size(), type.multicasts().size()), Format.MOST_MEMBERS, "members in a class");
        return new StoredClass(
                type.type().getName(),
                type.components().stream().map(Class::getName).toList(),
                type.fields().stream()
                        .map(field -> new Field(
                                Name.of(field), StoredType.of(field.types().get(0))))
                        .toList(),
                type.multicasts().stream()
                        .map(call -> new Multicast(Name.of(call), call.types().size()))
                        .toList());
    }

    static StoredClass read(Input in) {
        String name = in.readName();
        List<String> components = new ArrayList<>();
        for (int left = in.readCount(Format.MOST_BUILT_COMPONENTS, "built components in a class"); left > 0; left--) {
            components.add(in.readName());
        }
        List<Field> fields = new ArrayList<>();
        for (int left = in.readCount(Format.MOST_MEMBERS, "fields in a class"); left > 0; left--) {
            fields.add(new Field(Name.read(in, components.size()), StoredType.read(in)));
        }
        List<Multicast> multicasts = new ArrayList<>();
        for (int left = in.readCount(Format.MOST_MEMBERS, "multicasts in a class"); left > 0; left--) {
            multicasts.add(new Multicast(Name.read(in, components.size()), in.readByte()));
        }
        return new StoredClass(name, components, fields, multicasts);
    }

    void write(Output out) {
        out.writeName(name);
        out.writeVar(components.size());
        components.forEach(out::writeName);
        out.writeVar(fields.size());
        for (Field field : fields) {
            field.name.write(out);
            field.type.write(out);
        }
        out.writeVar(multicasts.size());
        for (Multicast multicast : multicasts) {
            multicast.name.write(out);
            out.writeByte(multicast.parameters);
        }
    }
}
