package dev.onrep.internal.world;

import java.util.Locale;

/** The rules that can decide whether an actor is relevant to a player. */
enum RelevancyRule {
    NOT_REPLICATED(false, "%s does not replicate"),
    GAME_MODE(false, "a game mode exists only on the server"),
    OWN_CONTROLLER(true, "%s is this player's controller"),
    OTHERS_CONTROLLER(false, "a controller goes only to its own player"),
    VIEW_TARGET(true, "%s is this player's view target"),
    ALWAYS(true, "%s is always relevant"),
    OWNED(true, "this player owns %s"),
    DEFERS(true, "%s uses its owner's relevancy"),
    OWNER_GONE(false, "%s has lost an owner that hid it from this player, and stays hidden until setOwner is called"),
    ONLY_TO_OWNER(false, "%s is only relevant to its owner"),
    NO_CULL_DISTANCE(true, "%s has no cull distance"),
    NEAR(true, "%s is %.1f from the viewer, within its cull distance of %.1f"),
    FAR(false, "%s is %.1f from the viewer, beyond its cull distance of %.1f"),
    OVERRIDE_SAYS_YES(true, "the isNetRelevantFor of %s says yes"),
    OVERRIDE_SAYS_NO(false, "the isNetRelevantFor of %s says no"),
    OVERRIDE_THREW(false, "an isNetRelevantFor threw");

    final boolean relevant;
    private final String words;

    RelevancyRule(boolean relevant, String words) {
        this.relevant = relevant;
        this.words = words;
    }

    String describe(ActorCore core, ActorCore viewer) {
        return String.format(
                Locale.ROOT,
                words,
                core,
                Math.sqrt(core.movement.squaredDistanceTo(core.context.hooks.viewpoint(viewer))),
                core.settings.cullDistance());
    }
}
