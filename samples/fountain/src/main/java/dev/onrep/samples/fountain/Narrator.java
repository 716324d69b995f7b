package dev.onrep.samples.fountain;

import dev.onrep.Actor;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Writes the log, as plain text: a name that a player chose cannot steer the terminal or forge a line. */
final class Narrator {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private final Consumer<String> lines;

    Narrator(Consumer<String> lines) {
        this.lines = lines;
    }

    /** Tells of an actor, with its world and its local and remote role. */
    static void say(Actor actor, String event) {
        actor.getWorld()
                .getService(Narrator.class)
                .line("[%s] %s (local %s, remote %s): %s"
                        .formatted(actor.getWorld(), actor, actor.getLocalRole(), actor.getRemoteRole(), event));
    }

    void line(String text) {
        lines.accept(UNPRINTABLE.matcher(text).replaceAll("?"));
    }
}
