package dev.onrep.saves.level;

import static java.util.Objects.requireNonNull;

import dev.onrep.Actor;
import dev.onrep.NetWorld;
import dev.onrep.Pawn;
import dev.onrep.PlayerController;
import dev.onrep.saves.SaveException;
import dev.onrep.saves.image.Ids;
import dev.onrep.saves.image.Image;
import dev.onrep.saves.image.Role;
import dev.onrep.saves.store.Lease;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.module.ActorView;
import dev.onrep.spi.module.AuthorityView;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Keeps the rows of one level, and of the players in it, in step with their actors. */
public final class SavedLevel implements AuthorityView.Observer {
    /** What a player is told. The cause goes only to the operator, since it can name what a player must not see. */
    public static final String UNLOADABLE = "This server cannot load your saved game.";

    public final Contents record;

    private final AuthorityView authority;
    private final Rows rows;
    private final SavedActors actors;
    private final ActorCopier copier;
    private final Membership membership;
    private final Consumer<SaveException> onFailure;

    /** By their controllers' ids, in the order of their logins. */
    private final Map<Long, Holder> holders = new LinkedHashMap<>();

    private final List<Holder> leaving = new ArrayList<>();

    /** The players for whom the game may yet spawn a pawn that their record has. */
    private final List<Holder> expecting = new ArrayList<>();

    private final Referrers referrers = new Referrers();
    private final LiveFields live;

    private long lastId;
    private long lastIdOfEarlierTicks;

    public SavedLevel(AuthorityView authority, Contents record, Rows rows, Consumer<SaveException> onFailure) {
        this.authority = authority;
        this.record = record;
        this.rows = rows;
        this.onFailure = onFailure;
        actors = new SavedActors(rows, authority.newWatch());
        copier = new ActorCopier(actors, record.lease.name(), onFailure);
        membership = new Membership(actors, record.lease);
        live = new LiveFields(actors);
    }

    @Override
    public void added(NetObject object) {
        lastId = object instanceof Actor ? ActorView.idOf(object) : lastId;
        actors.added(object);
    }

    @Override
    public void rearranged(Actor actor) {
        SavedActor saved = actors.get(actor);
        actors.mark(saved);
        if (saved != null && saved.absentOwner != null && actor.getOwner() != null) {
            SavedActor owner = actors.get(actor.getOwner());
            // The game has given it another owner, unless this is still the one that is leaving.
            saved.absentOwner = owner != null && owner.parting != null ? saved.absentOwner : null;
        }
    }

    @Override
    public void ended(Actor actor) {
        SavedActor saved = actors.get(actor);
        if (saved != null && saved.parting == null) {
            actors.forget(saved);
            write(saved, null, null);
        }
    }

    public void restoreWorld(NetWorld world) {
        Restorer restorer = new Restorer(actors, authority);
        new WorldRestorer(world, actors, copier, restorer).restore(record);
        takeIntoPlay(restorer, record);
    }

    /** Notes that the restored actors have the rows that they came from. Until then a failure leaves the record as it was. */
    private void takeIntoPlay(Restorer restorer, Contents from) {
        for (Restorer.Pair pair : restorer.pairs) {
            String id = pair.image().id();
            from.resting.remove(id);
            pair.saved().record = from.lease;
            pair.saved().image = from.migrated.remove(id) ? null : pair.image();
            actors.mark(pair.saved());
            referrers.note(pair.saved(), pair.image());
        }
        from.dropped.forEach(rows::delete);
        from.dropped.clear();
    }

    /** Brings back a player whose controller and state have just been spawned. Without a record, only notes that their actors are in none. */
    public void join(PlayerController controller, @Nullable Contents own) {
        Holder holder = new Holder(controller, own);
        membership.update(holder);
        Restorer restorer = new Restorer(actors, authority);
        Pawn pawn = own == null ? null : restorerOf(holder, restorer).restoreAtLogin();
        holders.put(ActorView.idOf(controller), holder);
        if (own != null) {
            takeIntoPlay(restorer, own);
            expecting.add(holder);
            // The pawn is possessed only once it has begun play, but is the player's from now on.
            holder.lastPawn = pawn;
            welcomeBack(holder, restorer);
            holder.lastPawn = null;
            authority.beginHeld();
            restorer.possess();
            if (pawn != null && !pawn.isDestroyed() && controller.getPawn() == null) {
                controller.possess(pawn);
            }
        }
    }

    private PlayerRestorer restorerOf(Holder holder, Restorer restorer) {
        return new PlayerRestorer(
                authority, actors, restorer, holder, requireNonNull(holder.record), record.lease.name());
    }

    /** Points the rest of the level at a player's actors again. */
    private void welcomeBack(Holder holder, Restorer restorer) {
        membership.update(holder);
        Set<String> names = namesOf(holder);
        Predicate<String> isBack = id -> names.contains(Ids.actorOf(id));
        if (actors.mayBeHeld(isBack)) {
            // Since the last save, the game may have put one of the objects that left in any field.
            copyChanged();
        }
        Set<SavedActor> restored = new HashSet<>();
        restorer.pairs.forEach(pair -> restored.add(pair.saved()));
        for (SavedActor saved : referrers.of(names)) {
            Throwable error = restored.contains(saved) ? null : AuthorityView.attempt(() -> reconnect(saved, isBack));
            if (error != null) {
                onFailure.accept(new SaveException(saved.actor + " cannot refer to a player again: " + error, error));
            }
        }
    }

    private static Set<String> namesOf(Holder holder) {
        Set<String> names = new HashSet<>();
        holder.members.forEach(saved -> names.add(saved.name()));
        return names;
    }

    private void reconnect(SavedActor saved, Predicate<String> isBack) {
        if (saved.actor.isDestroyed()) {
            return;
        }
        actors.mark(saved);
        String owner = saved.absentOwner;
        if (owner != null && isBack.test(owner)) {
            saved.absentOwner = null;
            saved.actor.setOwner((Actor) actors.find(owner));
        }
        for (Part part : saved.parts()) {
            if (part.names(isBack)) {
                live.reconnect(part, isBack);
                saved.actor.flushNetDormancy();
            }
        }
    }

    /** Gives a saved pawn's values to one of its class that the game has spawned for the player in this tick. */
    public void endTick(BiConsumer<Contents, Throwable> onRefusal) {
        for (Holder holder : expecting.isEmpty() ? List.<Holder>of() : List.copyOf(expecting)) {
            Throwable error = AuthorityView.attempt(() -> offerPawns(holder));
            authority.beginHeld();
            if (error != null) {
                expecting.remove(holder);
                onRefusal.accept(requireNonNull(holder.record), error);
                holder.controller.kick(UNLOADABLE);
            }
        }
        lastIdOfEarlierTicks = lastId;
    }

    private void offerPawns(Holder holder) {
        Pawn pawn = holder.controller.getPawn();
        Contents own = requireNonNull(holder.record);
        if (pawn == null) {
            return;
        }
        holder.givenPawn = holder.givenPawn == null ? ActorView.classOf(pawn) : holder.givenPawn;
        if (own.resting.isEmpty()) {
            expecting.remove(holder);
        } else if (ActorView.idOf(pawn) > lastIdOfEarlierTicks && actors.isFresh(pawn)) {
            Restorer restorer = new Restorer(actors, authority);
            PlayerRestorer player = restorerOf(holder, restorer);
            if (player.hasValuesFor(pawn)) {
                write(actors.track(pawn), null, null);
                authority.holdBeginPlay();
                player.restoreInto(pawn);
                takeIntoPlay(restorer, own);
                welcomeBack(holder, restorer);
                authority.beginHeld();
                restorer.possess();
                pawn.forceNetUpdate();
            }
        }
    }

    public void loggingOut(PlayerController controller) {
        Holder holder = holders.get(ActorView.idOf(controller));
        if (holder != null && holder.record != null) {
            holder.lastPawn = controller.getPawn();
        }
    }

    /** Takes a player's actors out of the level. Their fields are copied later, since {@code endPlay} can still hand items over. */
    public void loggedOut(PlayerController controller) {
        Holder holder = holders.remove(ActorView.idOf(controller));
        if (holder == null) {
            return;
        }
        expecting.remove(holder);
        holder.lastPawn = holder.lastPawn != null && holder.lastPawn.isDestroyed() && controller.getPawn() == null
                ? holder.lastPawn
                : null;
        membership.update(holder);
        leaving.add(holder);
        if (holder.record == null) {
            return;
        }
        holder.members.forEach(saved -> saved.parting = copier.copy(saved));
        Set<String> names = namesOf(holder);
        for (Actor owned : Membership.below(controller)) {
            SavedActor stays = actors.get(owned);
            Image.OfActor image = stays == null || stays.holder == holder ? null : copier.copy(stays);
            if (stays != null && image != null && names.contains(image.links().owner())) {
                stays.absentOwner = image.links().owner();
                referrers.note(stays, image);
            }
        }
        holder.members.stream().filter(saved -> saved.role == Role.SPAWNED).forEach(saved -> saved.actor.destroy());
    }

    /** Puts the actors of a player who has only just left back in their record, for the next login to find. */
    public void finishLeaving(Contents own) {
        if (leaving.stream().anyMatch(holder -> holder.record == own)) {
            update();
        }
    }

    /** Compares every saved actor, and notes the rows that must change. */
    public void update() {
        authority.endDestroyed();
        holders.values().forEach(membership::update);
        List<SavedActor> parted = new ArrayList<>();
        leaving.forEach(holder -> takeLeave(holder, parted));
        leaving.clear();
        parted.forEach(actors::depart);
        copyChanged();
    }

    private void copyChanged() {
        actors.takeChanged(saved -> {
            if (saved.parting != null) {
                return;
            } else if (!saved.isRearranged && saved.image != null) {
                write(saved, saved.record, copier.copyFields(saved, saved.image));
                return;
            }
            Lease belongs = membership.recordOf(saved);
            write(saved, belongs, belongs == null ? null : copier.copy(saved));
            if (saved.holder == null && saved.record == null && !saved.hasSavedFields()) {
                actors.forget(saved);
            }
        });
    }

    private void takeLeave(Holder holder, List<SavedActor> parted) {
        for (SavedActor saved : holder.members) {
            if (saved.parting != null && holder.record != null) {
                Lease belongs = membership.recordOf(saved);
                write(saved, belongs, belongs == null ? null : copier.copyFields(saved, saved.parting));
                rest(saved);
                parted.add(saved);
                referrers.note(saved, null);
            } else if (saved.holder == holder) {
                // A player without an id takes nothing along, so what the pawn owned is the world's.
                membership.giveToWorld(saved);
            }
        }
    }

    private void write(SavedActor saved, @Nullable Lease belongs, Image.@Nullable OfActor image) {
        if (belongs != null && image != null && (belongs != saved.record || !image.equals(saved.image))) {
            rows.put(belongs, image, saved.record == null);
        } else if (belongs == null && saved.record != null) {
            rows.delete(saved.id);
        }
        saved.record = belongs;
        saved.image = image;
        referrers.note(saved, image);
        if (saved.placedName != null && saved.hasSavedFields()) {
            notePlacement(saved, saved.placedName, belongs == record.lease);
        }
    }

    private void notePlacement(SavedActor saved, String name, boolean isTheWorlds) {
        if (!isTheWorlds && saved.removal == null) {
            saved.removal = new Image.Removal(rows.newId(), name);
            record.resting.put(saved.removal.id(), saved.removal);
            rows.put(record.lease, saved.removal, true);
        } else if (isTheWorlds && saved.removal != null) {
            record.resting.remove(saved.removal.id());
            rows.delete(saved.removal.id());
            saved.removal = null;
        }
    }

    private void rest(SavedActor saved) {
        Contents own = saved.holder == null ? record : saved.holder.record;
        if (own != null && saved.image != null) {
            own.resting.put(saved.id, saved.image);
        }
    }

    /** Puts every actor's image back in its record, for the next level to restore. Call {@link #update} first. */
    public void end() {
        actors.all().forEach(this::rest);
    }
}
