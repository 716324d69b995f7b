package dev.onrep.internal.profile;

/** Something that bits are spent on. What belongs to no actor has the empty class name. */
public record Item(Kind kind, String actorClass, String member) {
    /** Mirrors {@code NetProfile.Kind}. */
    public enum Kind {
        FIELD,
        CALL,
        OVERHEAD
    }
}
