package dev.onrep.samples.arena.picture;

import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.WorldListener;
import dev.onrep.samples.arena.rules.Fighter;
import dev.onrep.samples.arena.rules.Match;
import org.jspecify.annotations.Nullable;

/** All that a player sees of one game. */
public final class Picture {
    private final Scene scene = new Scene();
    private @Nullable Overlay overlay;

    /** {@return what the world's builder needs for the effects} */
    public WorldListener listener() {
        return scene;
    }

    public void draw(Canvas canvas, NetWorld world, float seconds) {
        canvas.clear();
        Match match = world.getGameState(Match.class);
        PlayerController player = world.getLocalPlayerController();
        if (match == null || player == null) {
            canvas.layer(() ->
                    canvas.centred(world.getLevel() == null ? "Connecting..." : "Loading...", Canvas.INK, 1.5f, 340));
        } else {
            Fighter own = player.getPawn(Fighter.class);
            Overlay figures = overlay == null ? new Overlay(world) : overlay;
            overlay = figures;
            scene.draw(canvas, world, own, seconds);
            canvas.layer(() -> figures.draw(canvas, match, own, seconds));
        }
    }
}
