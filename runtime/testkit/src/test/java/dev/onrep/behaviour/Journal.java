package dev.onrep.behaviour;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import java.util.ArrayList;
import java.util.List;

/** What game code has done in one world, in order. */
final class Journal {
    private final List<String> lines = new ArrayList<>();

    static void note(Actor actor, String line) {
        actor.getWorld().getService(Journal.class).lines.add(line);
    }

    /** Returns the lines since the last call. */
    static List<String> take(NetWorld world) {
        List<String> lines = world.getService(Journal.class).lines;
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }
}
