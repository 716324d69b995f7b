package dev.onrep.internal.world;

import dev.onrep.internal.server.Recipient;
import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.session.RemoteClient;
import dev.onrep.spi.NetObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An actor's place in the tree of owners. What follows from the chain above it is worked out when first needed after a change,
 * so that a change costs time in proportion to the actors below it. A client mirrors only the owner, and never follows the chain.
 */
public final class Ownership {
    /** Once it has lost an owner that kept it from some players: the controllers of those who could see it. */
    @Nullable
    Set<ActorCore> keptFor;

    private final ActorCore core;
    private @Nullable ActorCore owner;
    private @Nullable Set<ActorCore> owned;

    /** The controller that possesses this pawn. */
    private @Nullable ActorCore driver;

    private boolean wasViewTarget;

    /** The four below are out of date, and so are those of all that it owns. */
    private boolean stale = true;

    private @Nullable ActorCore player;
    private ActorCore anchor;
    private ActorCore judge;
    private boolean polled;

    Ownership(ActorCore core) {
        this.core = core;
        anchor = core;
        judge = core;
    }

    public @Nullable ActorCore owner() {
        return owner;
    }

    List<ActorCore> owned() {
        return owned == null ? List.of() : List.copyOf(owned);
    }

    void mirror(@Nullable NetObject serversOwner) {
        owner = serversOwner == null ? null : ActorCore.of(serversOwner);
    }

    public void setOwner(@Nullable ActorCore next) {
        core.context.requireTickingThread("setOwner");
        if (core.context.isClient || (next == owner && keptFor == null) || core.destroyed) {
            return;
        }
        if (next != null) {
            check(next);
        }
        leaveOwner();
        owner = next;
        keptFor = null;
        if (next != null) {
            if (next.ownership.owned == null) {
                next.ownership.owned = new LinkedHashSet<>();
            }
            next.ownership.owned.add(core);
            next.movement.hasHadKin = true;
            core.movement.hasHadKin = true;
        }
        core.flush();
        settingsChanged();
    }

    private void check(ActorCore next) {
        next.requireUsableIn(core.context, "own " + core);
        if (next != core && (owned == null || owned.isEmpty())) {
            return;
        }
        List<ActorCore> chain = new ArrayList<>(List.of(core));
        for (ActorCore each = next; each != null; each = each.ownership.owner) {
            chain.add(each);
            if (each == core) {
                throw new IllegalArgumentException(chain.stream()
                        .map(ActorCore::toString)
                        .collect(Collectors.joining(" is owned by ", "Ownership cannot form a cycle: ", ".")));
            }
        }
    }

    public void setDriver(@Nullable ActorCore controller) {
        driver = controller;
        settingsChanged();
    }

    /** The game has said whether it defers to its owner, which overrules what it kept from a lost one. */
    public void setDefers(boolean defers) {
        core.change("setNetUseOwnerRelevancy").set(ReplicationSettings.Flag.USES_OWNER_RELEVANCY, defers);
        keptFor = defers ? keptFor : null;
    }

    /** It has become a player's view target, or has stopped being one. */
    void viewersChanged() {
        wasViewTarget = true;
        settingsChanged();
    }

    /** {@return the first player's controller up the chain, which may be this actor} A pawn's own comes before its owner. */
    public @Nullable ActorCore player() {
        return current().player;
    }

    /** {@return on the authority, that controller's player} */
    public @Nullable Seat seat() {
        ActorCore controller = player();
        return controller == null ? null : controller.seat();
    }

    /** {@return on a server, that player's client} */
    public @Nullable Recipient client() {
        Seat seat = seat();
        RemoteClient client = seat == null ? null : seat.client();
        return client == null ? null : client.recipient;
    }

    /** {@return on a server, whether this is a remote player's controller or the pawn that it possesses} */
    public boolean isAutonomous() {
        return client() != null && (player == core || player == driver);
    }

    /** The owner whose relevancy this actor takes for its own, if any. */
    @Nullable
    ActorCore deferredTo() {
        return core.settings.has(ReplicationSettings.Flag.USES_OWNER_RELEVANCY)
                        && !core.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                        && !core.context.isClient
                ? owner
                : null;
    }

    /** The last of the owners that it defers to, or else itself. */
    ActorCore anchor() {
        return current().anchor;
    }

    /** The first actor from this one to its anchor that does more for relevancy than to pass the question on. */
    ActorCore judge() {
        return current().judge;
    }

    /** Whether it, or an owner that it defers to, overrides the rules of relevancy. */
    boolean isPolled() {
        return current().polled;
    }

    private Ownership current() {
        if (stale && owner != null && owner.ownership.stale) {
            ArrayDeque<Ownership> above = new ArrayDeque<>();
            for (ActorCore each = owner; each != null && each.ownership.stale; each = each.ownership.owner) {
                above.push(each.ownership);
            }
            above.forEach(Ownership::derive);
        }
        if (stale) {
            derive();
        }
        return this;
    }

    /** The owner is up to date. */
    private void derive() {
        stale = false;
        ActorCore own = isPlayer(core) ? core : isPlayer(driver) ? driver : null;
        player = own != null || owner == null ? own : owner.ownership.player;
        ActorCore above = deferredTo();
        boolean decides = core.type.decidesRelevancy;
        anchor = above == null ? core : above.ownership.anchor;
        judge = above == null || decides || own != null || wasViewTarget ? core : above.ownership.judge;
        polled = decides || (above != null && above.ownership.polled);
    }

    private static boolean isPlayer(@Nullable ActorCore actor) {
        return actor != null && actor.kind == ActorCore.Kind.PLAYER_CONTROLLER;
    }

    /** What changes for an owner may change the connection and relevancy of all below it. */
    public void settingsChanged() {
        if (expire() && owned != null) {
            descend(Ownership::expire);
        }
    }

    /** The server asks about an actor whenever it takes in this news, so one that is still stale has news waiting. */
    private boolean expire() {
        boolean wasCurrent = !stale;
        stale = true;
        if (core.record != null) {
            core.record.settingsChanged();
        }
        return wasCurrent;
    }

    /** An override may have changed its mind, for those that defer to it too. */
    void reconsiderFollowers() {
        if (owned != null && core.type.decidesRelevancy) {
            owned.stream()
                    .filter(each -> each.ownership.deferredTo() != null)
                    .forEach(each -> each.ownership.settingsChanged());
        }
    }

    void moved() {
        if (owner == null || deferredTo() == null) {
            core.movement.anchorMoved(core.movement);
            if (owned != null) {
                descend(each -> each.follow(core.movement));
            }
        }
    }

    private boolean follow(Movement place) {
        boolean defers = deferredTo() != null;
        if (defers) {
            core.movement.anchorMoved(place);
        }
        return defers;
    }

    /** Visits what it owns, and goes on below each for which the visitor says so. */
    private void descend(Predicate<Ownership> visitor) {
        ArrayDeque<Set<ActorCore>> later = null;
        for (Set<ActorCore> some = owned; some != null; some = later == null ? null : later.poll()) {
            for (ActorCore each : some) {
                if (visitor.test(each.ownership) && each.ownership.owned != null) {
                    later = later == null ? new ArrayDeque<>() : later;
                    later.add(each.ownership.owned);
                }
            }
        }
    }

    /** It still remembers its owner, which an actor that has ended play may be asked for. */
    void leaveOwner() {
        if (owner != null && owner.ownership.owned != null) {
            owner.ownership.owned.remove(core);
        }
    }
}
