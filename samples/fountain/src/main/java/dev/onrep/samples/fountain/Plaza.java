package dev.onrep.samples.fountain;

import static java.util.Objects.requireNonNull;

import dev.onrep.Level;
import dev.onrep.NetWorld;

/** The sample's one level, which every side builds for itself. */
final class Plaza {
    static final int TICKS_PER_SECOND = 30;
    static final Level LEVEL = Level.builder("plaza")
            .gameMode(PlazaMode.class)
            .place("fountain", Fountain.class)
            .build();

    private Plaza() {}

    static NetWorld.Builder world(Narrator narrator) {
        return NetWorld.builder().level(LEVEL).service(Narrator.class, narrator);
    }

    static Fountain fountainIn(NetWorld world) {
        return world.getActors(Fountain.class).get(0);
    }

    static Visitor visitorIn(NetWorld world) {
        return requireNonNull(world.getLocalPlayerController(Visitor.class), "this world has no player");
    }
}
