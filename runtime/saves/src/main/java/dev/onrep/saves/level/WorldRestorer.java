package dev.onrep.saves.level;

import dev.onrep.Actor;
import dev.onrep.Controller;
import dev.onrep.NetWorld;
import dev.onrep.PlayerState;
import dev.onrep.saves.image.Image;
import dev.onrep.saves.image.Role;
import dev.onrep.spi.module.ActorView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Restores a world's record into a level that has just been built. */
final class WorldRestorer {
    private static final System.Logger LOG = System.getLogger(WorldRestorer.class.getName());

    private final NetWorld world;
    private final SavedActors actors;
    private final ActorCopier copier;
    private final Restorer restorer;

    /** How the level has placed each actor that the save has too. */
    private final Map<SavedActor, Image.OfActor> asPlaced = new LinkedHashMap<>();

    WorldRestorer(NetWorld world, SavedActors actors, ActorCopier copier, Restorer restorer) {
        this.world = world;
        this.actors = actors;
        this.copier = copier;
        this.restorer = restorer;
    }

    void restore(Contents record) {
        List<Image.OfActor> images = record.actors();
        Map<String, Actor> placed = new HashMap<>();
        for (Actor actor : world.getActors(Actor.class)) {
            placed.put(ActorView.placedNameOf(actor), actor);
        }
        placed.remove(null);
        restorer.addOwn(world.getGameMode(), Role.GAME_MODE, images);
        restorer.addOwn(world.getGameState(), Role.GAME_STATE, images);
        removePlaced(record, placed);
        List<String> unused = restorePlaced(images, placed);
        if (!unused.isEmpty()) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The level has no placed actor for " + unused.size() + " of those in " + record.lease.name()
                            + ", such as \"" + unused.get(0) + "\". Their rows are kept unused. In a saves.migration,"
                            + " change a row's name if the actor was renamed, or else empty the row.");
        }
        spawnOthers(images);
        restorer.assignFields();
        for (Restorer.Pair pair : restorer.pairs) {
            Actor actor = pair.saved().actor;
            if (actors.get(actor.getAttachParentActor()) != null) {
                actor.detachFromActor();
            }
            Restorer.moveTo(actor, pair.image().place());
        }
        restorer.link();
        restorer.possess();
        asPlaced.forEach(this::flushIfChanged);
    }

    private void removePlaced(Contents record, Map<String, Actor> placed) {
        for (String name : record.removedPlacements()) {
            Actor actor = placed.remove(name);
            SavedActor saved = actors.get(actor);
            if (saved != null) {
                actors.forget(saved);
            }
            if (actor != null) {
                actor.destroy();
            }
        }
    }

    /** Returns the saved names under which the level places nothing of a class that fits. */
    private List<String> restorePlaced(List<Image.OfActor> images, Map<String, Actor> placed) {
        Map<String, List<Image.OfActor>> byName = new HashMap<>();
        for (Image.OfActor image : images) {
            if (image.role() == Role.PLACED && image.placedName() != null) {
                byName.computeIfAbsent(image.placedName(), name -> new ArrayList<>(1))
                        .add(image);
            }
        }
        List<String> unused = new ArrayList<>();
        byName.forEach((name, candidates) -> {
            Actor actor = placed.get(name);
            Image.OfActor image = actor == null ? null : Restorer.bestFor(actor, candidates);
            if (actor != null && image != null) {
                SavedActor saved = actors.track(actor);
                asPlaced.put(saved, copier.copy(saved));
                restorer.add(image, actor);
            } else {
                unused.add(name);
            }
        });
        return unused;
    }

    /** A bot's state is made by its controller, so the states come last. */
    private void spawnOthers(List<Image.OfActor> images) {
        List<Image.OfActor> states = new ArrayList<>();
        for (Image.OfActor image : images) {
            if (image.role() == Role.SPAWNED && PlayerState.class.isAssignableFrom(Restorer.classOf(image))) {
                states.add(image);
            } else if (image.role() == Role.SPAWNED) {
                restorer.add(image, world.spawn(Restorer.classOf(image)));
            }
        }
        for (Image.OfActor image : states) {
            if (restorer.find(image.links().owner()) instanceof Controller bot
                    && image.fields().type().fits(bot.initPlayerState())) {
                restorer.add(image, bot.initPlayerState());
            }
        }
    }

    /** Clients build a placed actor themselves, and are not sent a dormant one unless it is flushed. */
    private void flushIfChanged(SavedActor saved, Image.OfActor before) {
        Image.OfActor now = copier.copy(saved);
        if (!now.fields().equals(before.fields())
                || !now.place().equals(before.place())
                || !now.components().equals(before.components())) {
            saved.actor.flushNetDormancy();
        }
    }
}
