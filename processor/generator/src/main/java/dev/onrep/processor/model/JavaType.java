package dev.onrep.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A type as source spells it, without annotations. */
public sealed interface JavaType {
    /** {@return this type and every type written inside it} */
    default Stream<JavaType> mentions() {
        return Stream.concat(Stream.of(this), parts().stream().flatMap(JavaType::mentions));
    }

    /** {@return the types written directly inside this one} */
    default List<JavaType> parts() {
        if (this instanceof Declared declared) {
            return declared.arguments();
        } else if (this instanceof Array array) {
            return List.of(array.component());
        } else if (this instanceof Wildcard wildcard) {
            return wildcard.extendsBound().or(wildcard::superBound).stream().toList();
        }
        return List.of();
    }

    /** {@return this type with {@code X} for each {@code ? extends X} among its arguments, at any depth} */
    default JavaType withoutWildcards() {
        if (this instanceof Declared declared) {
            return new Declared(
                    declared.name(),
                    parts().stream().map(JavaType::withoutWildcards).toList());
        }
        return this instanceof Wildcard wildcard
                ? wildcard.extendsBound().map(JavaType::withoutWildcards).orElse(this)
                : this;
    }

    /** The eight primitive types. */
    enum Primitive implements JavaType {
        BOOLEAN,
        BYTE,
        SHORT,
        CHAR,
        INT,
        LONG,
        FLOAT,
        DOUBLE
    }

    /** A class or interface, with its type arguments if it has any. */
    record Declared(ClassRef name, List<JavaType> arguments) implements JavaType {}

    /** An array. */
    record Array(JavaType component) implements JavaType {}

    /** A use of a type parameter. */
    record Variable(String name) implements JavaType {}

    /** A wildcard, with one bound at most. */
    record Wildcard(Optional<JavaType> extendsBound, Optional<JavaType> superBound) implements JavaType {}
}
