package dev.onrep.saves.level;

import dev.onrep.Actor;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.saves.image.Image;
import dev.onrep.saves.image.Role;
import dev.onrep.spi.module.ActorView;
import dev.onrep.spi.module.AuthorityView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Restores a player's record. That can have a pawn for each kind of level, and only one of them comes back, with what it owns. */
final class PlayerRestorer {
    private final AuthorityView authority;
    private final SavedActors actors;
    private final Restorer restorer;
    private final Holder holder;
    private final PlayerController controller;
    private final String world;
    private final List<Image.OfActor> images;
    private final List<Actor> spawned = new ArrayList<>();

    PlayerRestorer(
            AuthorityView authority,
            SavedActors actors,
            Restorer restorer,
            Holder holder,
            Contents record,
            String world) {
        this.authority = authority;
        this.actors = actors;
        this.restorer = restorer;
        this.holder = holder;
        this.world = world;
        controller = holder.controller;
        images = record.actors();
    }

    /** Restores all that this level has a use for, and returns the pawn to possess. If this throws, what it has spawned is destroyed. */
    @Nullable
    Pawn restoreAtLogin() {
        return orDestroySpawned(() -> {
            restorer.addOwn(controller, Role.CONTROLLER, images);
            restorer.addOwn(controller.getPlayerState(), Role.PLAYER_STATE, images);
            // The game may choose the pawn by what these two have saved.
            restorer.assignFields();
            Pawn pawn = images.stream().anyMatch(image -> image.role().isPawn() || image.role() == Role.SPAWNED)
                    ? choosePawn()
                    : null;
            finish(pawn);
            return pawn;
        });
    }

    /** Returns whether the record has a pawn of the class of one that the game has spawned by itself after the login. */
    boolean hasValuesFor(Pawn pawn) {
        return lastPawn(ActorView.classOf(pawn)) != null;
    }

    /** Restores such a pawn. If this throws, that and all that was spawned for it are destroyed. */
    void restoreInto(Pawn pawn) {
        spawned.add(pawn);
        orDestroySpawned(() -> {
            addWithBelongings(lastPawn(ActorView.classOf(pawn)), pawn);
            finish(pawn);
            return pawn;
        });
    }

    private @Nullable Pawn orDestroySpawned(Supplier<@Nullable Pawn> restoring) {
        boolean isDone = false;
        try {
            Pawn pawn = restoring.get();
            isDone = true;
            return pawn;
        } finally {
            if (!isDone) {
                spawned.forEach(Actor::destroy);
            }
        }
    }

    private @Nullable Pawn choosePawn() {
        Pawn given = controller.getPawn() != null ? controller.getPawn() : authority.spawnDefaultPawnFor(controller);
        given = given == null || given.isDestroyed() ? null : given;
        holder.givenPawn = given == null ? null : ActorView.classOf(given);
        // A pawn that the game has found in the level, and not spawned, has a state of its own.
        if (given != null && (ActorView.hasBegunPlay(given) || !actors.isFresh(given))) {
            return given;
        } else if (given != null) {
            spawned.add(given);
        }
        Image.OfActor here = lastPawn(null);
        if (here != null
                && (given == null || here.role() == Role.BOARDED_PAWN)
                && Restorer.classOf(here) != holder.givenPawn) {
            if (given != null) {
                given.destroy();
            }
            Pawn own = (Pawn) spawn(here);
            addWithBelongings(here, own);
            return own;
        } else if (given != null) {
            addWithBelongings(lastPawn(holder.givenPawn), given);
        }
        return given;
    }

    /** Returns the newest saved pawn of a class, or without a class the newest that was saved in this world. */
    private Image.@Nullable OfActor lastPawn(@Nullable Class<?> type) {
        return images.stream()
                .filter(image -> image.role().isPawn() && Pawn.class.isAssignableFrom(Restorer.classOf(image)))
                .filter(image -> type == null ? isOfThisWorld(image) : Restorer.classOf(image) == type)
                .reduce((older, newer) -> isOfThisWorld(older) && !isOfThisWorld(newer) ? older : newer)
                .orElse(null);
    }

    private boolean isOfThisWorld(Image.OfActor image) {
        return world.equals(image.world());
    }

    /** What has lost its pawn, as to a discarded class, goes to whichever pawn the player has next. */
    private void addWithBelongings(Image.@Nullable OfActor saved, Pawn pawn) {
        if (saved != null) {
            restorer.add(saved, pawn);
        }
        Set<String> others = new HashSet<>();
        images.forEach(image -> others.add(image.id()));
        others.remove(saved == null ? "" : saved.id());
        Map<String, List<String>> owned = new HashMap<>();
        ArrayDeque<String> next = new ArrayDeque<>();
        for (Image.OfActor image : images) {
            String owner = image.links().owner();
            if (image.role() == Role.SPAWNED && owner != null && others.contains(owner)) {
                owned.computeIfAbsent(owner, key -> new ArrayList<>()).add(image.id());
            } else if (image.role() == Role.SPAWNED) {
                next.add(image.id());
            }
        }
        Set<String> belongings = new HashSet<>();
        while (!next.isEmpty()) {
            belongings.add(next.element());
            next.addAll(owned.getOrDefault(next.remove(), List.of()));
        }
        for (Image.OfActor image : images) {
            if (belongings.contains(image.id())) {
                Actor belonging = spawn(image);
                belonging.setOwner(pawn);
                restorer.add(image, belonging);
            }
        }
    }

    private Actor spawn(Image.OfActor image) {
        Actor actor = controller.getWorld().spawn(Restorer.classOf(image));
        spawned.add(actor);
        return actor;
    }

    private void finish(@Nullable Pawn pawn) {
        restorer.assignFields();
        for (Restorer.Pair pair : restorer.pairs) {
            if (isOfThisWorld(pair.image())) {
                Restorer.moveTo(pair.saved().actor, pair.image().place());
            } else if (pawn != null && pair.image().role() == Role.SPAWNED) {
                pair.saved().actor.teleportTo(pawn.getLocation());
            }
        }
        restorer.link();
    }
}
