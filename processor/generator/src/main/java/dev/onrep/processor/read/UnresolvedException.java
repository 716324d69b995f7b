package dev.onrep.processor.read;

import javax.lang.model.element.TypeElement;

/** Abandons the reading of a class or member that mentions something which another processor may yet generate. */
final class UnresolvedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String missing;

    UnresolvedException(String missing) {
        super(missing, null, false, false);
        this.missing = missing;
    }

    /** The error to show if it never appears. */
    Report reportOn(TypeElement type) {
        return Problem.UNRESOLVED.at(type, type.getSimpleName(), missing);
    }
}
