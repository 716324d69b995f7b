package dev.onrep.wire;

import static dev.onrep.internal.platform.Platform.toFixedList;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link WireType} is, as immutable data. Generated code names only {@link Member}, and games use none of it.
 *
 * <p>A shape describes one level. It refers to the types inside it as {@code WireType}s, which give their own shapes on demand.
 * So a type that contains itself is a cycle of {@code WireType}s, which a walk detects by identity. Every cycle passes through a
 * {@link Struct}.
 *
 * <p>Members, constants and subtypes are listed in the order that the encoding uses, so code can follow a shape through an encoded
 * value and name each part of it. Names are those in the source, which obfuscation leaves alone. A maximum length of
 * {@link Codecs#UNBOUNDED} sets no bound.
 */
public sealed interface TypeShape {
    /** {@return the types directly inside this one} */
    default List<WireType> parts() {
        return List.of();
    }

    /** A {@code boolean}. */
    record Bool() implements TypeShape {}

    /** A whole number, with its range if one was declared. */
    record Whole(Primitive primitive, @Nullable Range range) implements TypeShape {
        /** The Java types that hold whole numbers. */
        public enum Primitive {
            BYTE,
            SHORT,
            CHAR,
            INT,
            LONG
        }

        /** Inclusive bounds, which lie within those of the primitive type. */
        public record Range(long min, long max) {}
    }

    /** A {@code float} if it is single, and otherwise a {@code double}. It travels exactly unless it has steps. */
    record Real(boolean single, @Nullable Steps steps) implements TypeShape {
        /** A quantization. A bound that was not declared is infinite. */
        public record Steps(double step, double min, double max) {}
    }

    /** A {@code String}. */
    record Text(int maxLength) implements TypeShape {}

    /** A {@code UUID}. */
    record Uuid() implements TypeShape {}

    /** An enum, with the names of its constants. */
    record Enumeration(String name, Class<?> type, List<String> constants) implements TypeShape {}

    /** A reference to an actor or a component of a class. */
    record Reference(Class<?> target) implements TypeShape {}

    /** A primitive in its box. */
    record Box(WireType primitive) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return List.of(primitive);
        }
    }

    /** Another type, with null refused. */
    record NonNull(WireType value) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return List.of(value);
        }
    }

    /** A member of a {@link Struct}, or a subtype in a {@link OneOf}, with the first protocol that has it. */
    record Member(String name, WireType type, int since) {
        /** Makes one that every protocol has. */
        public Member(String name, WireType type) {
            this(name, type, WireType.FIRST_PROTOCOL);
        }
    }

    /** A record or plain class, with the members that it had when its codec was generated. */
    record Struct(String name, Class<?> type, List<Member> members) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return members.stream().map(Member::type).collect(toFixedList());
        }
    }

    /** A type with subtypes, each named after its class. */
    record OneOf(List<Member> subtypes) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return subtypes.stream().map(Member::type).collect(toFixedList());
        }
    }

    /** A {@code List}. */
    record ListOf(WireType element, int maxLength) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return List.of(element);
        }
    }

    /** An array. */
    record ArrayOf(WireType element, int maxLength) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return List.of(element);
        }
    }

    /** A {@code Set}, whose order travels if it is linked. */
    record SetOf(WireType element, int maxLength, boolean linked) implements TypeShape {

        @Override
        public List<WireType> parts() {
            return List.of(element);
        }
    }

    /** A {@code Map}, whose order travels if it is linked. */
    record MapOf(WireType key, WireType value, int maxLength, boolean linked) implements TypeShape {

        @Override
        public List<WireType> parts() {
            return List.of(key, value);
        }
    }

    /** Bits that only the named codec can read. */
    record Custom(String codecName) implements TypeShape {}

    /** A type that an adapter converts, and that travels in exactly the bits of its net type. */
    record Adapted(WireType net) implements TypeShape {
        @Override
        public List<WireType> parts() {
            return List.of(net);
        }
    }
}
