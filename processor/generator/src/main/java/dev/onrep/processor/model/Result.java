package dev.onrep.processor.model;

import java.util.Optional;

/**
 * What a remote call gives back.
 *
 * @param encoding empty for {@code Void}
 * @param erasedReturn the return type of the implementation, or empty if that is void
 * @param isStage whether the implementation returns a stage, and not the value
 */
public record Result(JavaType type, Optional<Encoding> encoding, Optional<JavaType> erasedReturn, boolean isStage) {}
