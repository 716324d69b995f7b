package dev.onrep.processor.model;

import java.util.List;
import java.util.Set;

/**
 * What every file generated for an actor class needs to know of it.
 *
 * @param memberTypes the simple names of the types that it declares or inherits, which hide others in a subclass
 * @param hidesJavaLang whether its package has a class named like one of {@code java.lang} that generated code uses
 */
public record Declaration(
        ClassRef name,
        boolean isPublic,
        List<TypeParameter> typeParameters,
        Set<String> memberTypes,
        boolean hidesJavaLang) {}
