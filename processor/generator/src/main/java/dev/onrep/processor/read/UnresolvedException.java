package dev.onrep.processor.read;

import javax.lang.model.element.TypeElement;

/** Abandons the reading of a class that mentions something which another processor may yet generate. */
public final class UnresolvedException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final String missing;

    UnresolvedException(String missing) {
        super(missing, null, false, false);
        this.missing = missing;
    }

    /** {@return the error to show if it never appears} */
    public Report reportOn(TypeElement type) {
        return Problem.UNRESOLVED.at(type, type.getSimpleName(), missing);
    }
}
