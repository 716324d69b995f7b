package dev.onrep.internal.state;

import java.util.List;

/** What a client is to an actor, which decides the fields that it sees and the calls that it may make. */
public enum Audience {
    OTHER,
    OWNER,
    /** The owner of a player's controller or possessed pawn. */
    AUTONOMOUS;

    private static final List<Audience> ALL = List.of(values());

    public static Audience of(long code) {
        return ALL.get((int) code);
    }

    @SuppressWarnings("EnumOrdinal")
    public int code() {
        return ordinal();
    }
}
