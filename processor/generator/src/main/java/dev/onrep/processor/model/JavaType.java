package dev.onrep.processor.model;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A type as source spells it, without annotations. */
public sealed interface JavaType {
    /** {@return this type and every type written inside it} */
    default Stream<JavaType> mentions() {
        Stream<JavaType> inside = Stream.empty();
        if (this instanceof Declared declared) {
            inside = declared.arguments().stream();
        } else if (this instanceof Array array) {
            inside = Stream.of(array.component());
        } else if (this instanceof Wildcard wildcard) {
            inside = wildcard.extendsBound().or(wildcard::superBound).stream();
        }
        return Stream.concat(Stream.of(this), inside.flatMap(JavaType::mentions));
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
