package dev.onrep.saves.level;

import dev.onrep.Actor;
import dev.onrep.Controller;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.PlayerState;
import dev.onrep.saves.image.Ids;
import dev.onrep.saves.image.Role;
import dev.onrep.saves.store.Lease;
import dev.onrep.spi.module.ActorView;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides which record each actor belongs in: a player's, the world's, or none. */
final class Membership {
    private static final System.Logger LOG = System.getLogger(Membership.class.getName());

    private final SavedActors actors;
    private final Lease world;
    private boolean hasWarned;

    Membership(SavedActors actors, Lease world) {
        this.actors = actors;
        this.world = world;
    }

    /** Finds the actors that are a player's now, and marks those that have come or gone. */
    void update(Holder holder) {
        List<SavedActor> members = new ArrayList<>();
        addOwn(holder, holder.controller, Role.CONTROLLER, members);
        addOwn(holder, holder.controller.getPlayerState(), Role.PLAYER_STATE, members);
        Pawn pawn = holder.lastPawn == null ? holder.controller.getPawn() : holder.lastPawn;
        if (pawn != null) {
            addPawn(holder, pawn, members);
        }
        Set<SavedActor> kept = Collections.newSetFromMap(new IdentityHashMap<>());
        kept.addAll(members);
        for (SavedActor saved : holder.members) {
            if (saved.holder == holder && !kept.contains(saved)) {
                giveToWorld(saved);
            }
        }
        holder.members = members;
        if (holder.record == null && !hasWarned && members.stream().anyMatch(SavedActor::hasSavedFields)) {
            hasWarned = true;
            LOG.log(
                    System.Logger.Level.WARNING,
                    "A player in " + world.name() + " has @SaveGame fields but no id, and so is not saved."
                            + " Give each player one with Admission.withPlayerId, in preLoginAsync.");
        }
    }

    void giveToWorld(SavedActor saved) {
        assign(saved, null, saved.placedName == null ? Role.SPAWNED : Role.PLACED);
    }

    private void addOwn(Holder holder, @Nullable Actor actor, Role role, List<SavedActor> members) {
        if (actor != null) {
            SavedActor saved = actors.track(actor);
            if (holder.record != null && saved.alias == null) {
                actors.alias(saved, Ids.ofRole(holder.record.lease.name(), role));
            }
            members.add(assign(saved, holder, role));
        }
    }

    private void addPawn(Holder holder, Pawn pawn, List<SavedActor> members) {
        // The level places such a pawn again in any case, so the player must not bring a second.
        SavedActor saved =
                holder.record == null || ActorView.placedNameOf(pawn) != null ? actors.get(pawn) : actors.track(pawn);
        if (saved != null) {
            boolean isGiven = holder.givenPawn == null || holder.givenPawn == ActorView.classOf(pawn);
            members.add(assign(saved, holder, isGiven ? Role.PAWN : Role.BOARDED_PAWN));
        }
        for (Actor owned : below(pawn)) {
            SavedActor belonging = actors.get(owned);
            if (belonging != null && belonging.hasSavedFields() && canLeave(belonging)) {
                members.add(assign(belonging, holder, Role.SPAWNED));
            }
        }
    }

    private static boolean canLeave(SavedActor saved) {
        return saved.role != Role.GAME_MODE && saved.role != Role.GAME_STATE && !(saved.actor instanceof PlayerState);
    }

    /** Returns all that an actor owns at any depth, but no other player's controller or pawn, nor what those own. */
    static List<Actor> below(Actor root) {
        List<Actor> found = new ArrayList<>();
        ArrayDeque<Actor> next = new ArrayDeque<>(ActorView.ownedBy(root));
        while (!next.isEmpty()) {
            Actor actor = next.remove();
            boolean isAnothers = actor instanceof PlayerController
                    || (actor instanceof Pawn pawn && pawn.getController() instanceof PlayerController);
            if (!isAnothers && !actor.isDestroyed()) {
                found.add(actor);
                next.addAll(ActorView.ownedBy(actor));
            }
        }
        return found;
    }

    private SavedActor assign(SavedActor saved, @Nullable Holder holder, Role role) {
        if (saved.holder != holder || saved.role != role) {
            saved.holder = holder;
            saved.role = role;
            actors.mark(saved);
        }
        return saved;
    }

    @Nullable
    Lease recordOf(SavedActor saved) {
        if (saved.holder != null) {
            boolean hasRow = saved.role.isPawn() || saved.hasSavedFields();
            return saved.holder.record == null || !hasRow ? null : saved.holder.record.lease;
        } else if (saved.actor instanceof PlayerController || !saved.hasSavedFields()) {
            return null;
        } else if (saved.actor instanceof PlayerState && saved.role == Role.SPAWNED) {
            Actor owner = saved.actor.getOwner();
            boolean hasSavedBot =
                    owner instanceof Controller && !(owner instanceof PlayerController) && actors.get(owner) != null;
            return hasSavedBot ? world : null;
        }
        return world;
    }
}
