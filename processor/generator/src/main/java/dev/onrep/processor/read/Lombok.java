package dev.onrep.processor.read;

import java.util.Optional;
import javax.lang.model.element.TypeElement;

/**
 * Lombok adds and removes constructors in place. If it comes later on the processor path, that shows only in the next
 * round, which Lombok always brings about.
 */
public final class Lombok {
    private Lombok() {}

    /** {@return the error to show if no further round comes, for a class that Lombok may change} */
    public static Optional<Report> awaitedBy(TypeElement type) {
        return type.getAnnotationMirrors().stream()
                .map(mirror -> ((TypeElement) mirror.getAnnotationType().asElement())
                        .getQualifiedName()
                        .toString())
                .filter(name -> name.matches("lombok\\.(\\w+Constructor|Data|Value|Builder)"))
                .findFirst()
                .map(name -> Problem.UNRESOLVED.at(type, type.getSimpleName(), "the processor of @" + name));
    }
}
