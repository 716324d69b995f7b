package dev.onrep.processor.model;

import java.util.List;

/**
 * A user's method that generated code calls.
 *
 * @param accessible whether source in the actor's package may call it, as opposed to going through a handle
 * @param erasedParameters the parameter types in its descriptor
 */
public record MethodRef(String name, boolean accessible, List<JavaType> erasedParameters) {}
