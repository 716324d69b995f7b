package session;

import dev.onrep.NetWorld;
import dev.onrep.testkit.TestSession;
import game.Arena;

/** Plays the arena, and prints what the client sees before and after the hero cheats. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        try (TestSession session = TestSession.dedicated(Arena.level())) {
            NetWorld client = session.join();
            Arena.populate(session.server());
            session.tick(60);
            System.out.println(Arena.report(client));
            session.tick(90);
            System.out.println(Arena.report(client));
        }
    }
}
