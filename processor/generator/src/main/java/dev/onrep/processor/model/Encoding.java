package dev.onrep.processor.model;

import java.util.Optional;

/** How a value travels. Equal encodings share one codec in generated code. */
public sealed interface Encoding {
    /** {@return the type of the values} */
    JavaType type();

    /** A primitive, exactly. */
    record Scalar(JavaType.Primitive type) implements Encoding {}

    /** A float or double as a multiple of a step. */
    record Quantized(JavaType.Primitive type, Quantization quantization) implements Encoding {}

    /** A string. */
    record Text(JavaType.Declared type) implements Encoding {}

    /** A constant of an enum. */
    record Constant(JavaType.Declared type) implements Encoding {}

    /** An actor, by its id. */
    record Reference(JavaType.Declared type) implements Encoding {}

    /**
     * A value made of members. They are listed in {@link ActorClass#structs} and not here, so that a type can contain
     * itself.
     *
     * @param quantization what applies to the floats inside that have none of their own
     */
    record Struct(JavaType.Declared type, Optional<Quantization> quantization) implements Encoding {}

    /** Another encoding, with null refused. */
    record Required(Encoding value) implements Encoding {
        @Override
        public JavaType type() {
            return value.type();
        }
    }
}
