package dev.onrep.internal.base;

import dev.onrep.NetFault;
import dev.onrep.internal.platform.Log;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Collects a world's errors. Exceptions go to the game's handler. Other faults are counted, and logged once per member and kind. */
public final class Faults {
    /** The count of one kind of fault at one member. */
    public static final class Tally {
        public final String member;
        public final NetFault.Kind kind;
        public final String firstCause;
        public long count;

        private Tally(String member, NetFault.Kind kind, String firstCause) {
            this.kind = kind;
            this.member = member;
            this.firstCause = firstCause;
        }
    }

    /** Kinds at one member are counted apart, so that a harmless one hides no other. */
    private record Key(String member, NetFault.Kind kind) {}

    private final Object world;
    private final @Nullable Consumer<Throwable> onError;
    private final Map<Key, Tally> tallies = new LinkedHashMap<>();
    private final long[] totals = new long[NetFault.Kind.values().length];
    private @Nullable Throwable escaped;
    private long errors;
    private int guards;

    /** The {@code world} labels each line of the log. Without a handler, exceptions are logged. */
    public Faults(Object world, @Nullable Consumer<Throwable> onError) {
        this.world = world;
        this.onError = onError;
    }

    /** Counts a fault, and logs the first of its kind at this member. Member names must come from classes, which bounds the tallies. */
    public void report(String member, NetFault.Kind kind, String cause) {
        report(member, kind, cause, 1);
    }

    public void report(String member, NetFault.Kind kind, String cause, int times) {
        if (count(member, kind, cause, times)) {
            log(Log.WARNING, member + ": " + cause + " Repeats are only counted.");
        }
    }

    /** Like {@link #report}, for what correct games cause in the course of play, such as a call that arrives after its actor's end. */
    public void reportExpected(String member, NetFault.Kind kind, String cause) {
        if (count(member, kind, cause, 1)) {
            log(Log.DEBUG, member + ": " + cause + " Repeats are only counted.");
        }
    }

    /** Like {@link #report}, for a fault that loses state, so the first one goes to the game's handler. */
    public void reportError(String member, NetFault.Kind kind, String problem, Throwable cause) {
        String description = problem + ": " + describe(cause);
        if (count(member, kind, description, 1)) {
            thrown(new IllegalStateException(member + " " + description, cause));
        }
    }

    /** Runs game code, and hands what it throws to the game's handler. */
    public void guard(Guard.Action gameCode) {
        guards++;
        try {
            Throwable error = Guard.attempt(gameCode);
            if (error != null) {
                thrown(error);
            }
        } finally {
            guards--;
        }
    }

    /** {@return the result of game code, or a fallback if that throws} The exception goes to the game's handler. */
    public <T extends @Nullable Object> T guard(Guard.Call<T> gameCode, T fallback) {
        guards++;
        try {
            return Guard.attempt(gameCode, error -> {
                thrown(error);
                return fallback;
            });
        } finally {
            guards--;
        }
    }

    /** {@return the result of game code, or null if that throws} */
    @SuppressWarnings("NullAway") // The checker does not follow a nullable type argument.
    public <T> @Nullable T guardOrNull(Guard.Call<T> gameCode) {
        return guard(gameCode, null);
    }

    /** {@return whether {@link #guard} is running game code} */
    public boolean isGuarding() {
        return guards > 0;
    }

    /** Hands an exception of game code to the game's handler, or logs it if there is none. */
    public void thrown(Throwable error) {
        handOver(error, "Game code threw an exception.");
    }

    /** Hands an error that is not the game's own to its handler, or logs it under a heading. */
    public void handOver(Throwable error, String heading) {
        errors++;
        Consumer<Throwable> handler = onError;
        if (handler == null) {
            Log.ERROR.write(() -> "[" + world + "] " + heading, error);
        } else {
            Throwable again = Guard.attempt(() -> handler.accept(error));
            escaped = escaped == null ? again : escaped;
        }
    }

    /** Throws what the game's handler threw. Call this only once the tick is complete, so that the world stays consistent. */
    public void rethrowEscaped() {
        Throwable error = escaped;
        escaped = null;
        if (error != null) {
            Faults.<RuntimeException>rethrow(error);
        }
    }

    @SuppressWarnings("unchecked") // A handler in Kotlin may throw a checked exception, which comes out as it is.
    private static <T extends Throwable> void rethrow(Throwable error) throws T {
        throw (T) error;
    }

    /** Logs a line, which may quote a peer. */
    public void log(Log level, String line) {
        level.write(() -> "[" + world + "] " + printable(line), null);
    }

    /** {@return the faults of a kind at all members} */
    @SuppressWarnings("EnumOrdinal")
    public long total(NetFault.Kind kind) {
        return totals[kind.ordinal()];
    }

    /** {@return how many exceptions have been {@link #thrown}} */
    public long errors() {
        return errors;
    }

    public Collection<Tally> tallies() {
        return tallies.values();
    }

    /** {@return text with each character that could steer a terminal or forge a log line replaced} */
    public static String printable(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            // The two ranges hold the separators of lines and paragraphs, and what changes the direction of text.
            if (Character.isISOControl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069)) {
                chars[i] = '?';
            }
        }
        return new String(chars);
    }

    /**
     * {@return why a value could not be encoded} The runtime's own {@link IllegalArgumentException}s are shown without their class name.
     */
    public static String describe(Throwable cause) {
        return String.valueOf(cause instanceof IllegalArgumentException ? cause.getMessage() : cause);
    }

    @SuppressWarnings("EnumOrdinal")
    private boolean count(String member, NetFault.Kind kind, String cause, int times) {
        Tally tally = tallies.computeIfAbsent(new Key(member, kind), key -> new Tally(member, kind, cause));
        tally.count += times;
        totals[kind.ordinal()] += times;
        return tally.count == times;
    }
}
