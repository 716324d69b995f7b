package game;

import dev.onrep.DisconnectReason;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import java.util.stream.Collectors;
import library.Exhibit;

public final class Arena {
    private Arena() {}

    public static Level level() {
        return Level.builder("arena").place("chest", Chest.class).build();
    }

    public static void populate(NetWorld server) {
        server.spawn(Hero.class);
        server.spawn(Door.class);
        server.spawn(Door.class, door -> door.hidden = true);
    }

    /** What a world holds, or why it closed. */
    public static String report(NetWorld world) {
        return world.getDisconnect()
                .map(why -> "closed: " + (why.reason() == DisconnectReason.INVALID_CALL ? why.reason() : why))
                .orElseGet(() -> world.getActors(Exhibit.class).stream()
                        .map(Exhibit::show)
                        .sorted()
                        .collect(Collectors.joining("\n")));
    }
}
