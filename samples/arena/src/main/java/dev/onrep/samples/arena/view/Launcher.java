package dev.onrep.samples.arena.view;

import dev.onrep.NetWorld;

/** Opens the worlds that the window shows. Each method throws with a message for the player if it cannot. */
public interface Launcher {
    /** A world, and if it is a host's, the invite to it. */
    record Game(NetWorld world, String invite) {}

    Game host(NetWorld.Builder builder);

    Game join(NetWorld.Builder builder, String invite);
}
