package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.spi.NetObject;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * An actor's place in the tree of owners. What depends on the chain of owners is cached, and recomputed when first needed after a change,
 * so that a change costs time in proportion to the actors below. A client mirrors only the owner, and never follows the chain.
 */
public final class Ownership {
    /** Null unless the actor has lost an owner or a parent that hid it from some players. */
    private @Nullable LastViewers lastViewers;

    private final ActorCore core;
    private @Nullable ActorCore owner;
    private @Nullable Set<ActorCore> owned;

    /** The controller that possesses this pawn. */
    private @Nullable ActorCore possessor;

    private boolean wasViewTarget;

    /** Whether {@link #player} is out of date, here and in all that this actor owns. */
    private boolean stale = true;

    private @Nullable ActorCore player;
    /** Whether the next three fields are out of date, here and in all actors that defer to this one for relevancy. */
    private boolean deferralStale = true;

    private ActorCore anchor;
    private ActorCore decider;
    private boolean polled;

    Ownership(ActorCore core) {
        this.core = core;
        anchor = core;
        decider = core;
    }

    public @Nullable ActorCore owner() {
        return owner;
    }

    public List<ActorCore> owned() {
        return owned == null ? List.of() : List.copyOf(owned);
    }

    void mirror(@Nullable NetObject serversOwner) {
        owner = serversOwner == null ? null : (ActorCore) NetCore.of(serversOwner);
    }

    public void setOwner(@Nullable ActorCore next) {
        core.context.requireTickingThread("setOwner");
        if (core.context.isClient || (next == owner && lastViewers == null) || core.destroyed) {
            return;
        }
        if (next != null) {
            check(next);
        }
        leaveOwner();
        owner = next;
        lastViewers = null;
        if (next != null) {
            if (next.ownership.owned == null) {
                next.ownership.owned = new LinkedHashSet<>();
            }
            next.ownership.owned.add(core);
        }
        noteDeferral();
        core.flush();
        settingsChanged();
    }

    /** Takes the owner away without the game having asked for that. What was hidden stays so, for all but some viewers. */
    void loseOwner(@Nullable LastViewers viewers) {
        LastViewers before = lastViewers;
        setOwner(null);
        lastViewers = viewers == null ? before : viewers;
    }

    @Nullable
    LastViewers lastViewers() {
        return lastViewers;
    }

    void restrictTo(LastViewers viewers) {
        lastViewers = viewers;
        settingsChanged();
    }

    /** Hides the actor from everyone, as if it had lost an owner or a parent that hid it, unless it has one to follow. */
    public void keepHidden() {
        if (leader() == null) {
            boolean byParent = !core.settings.has(ReplicationSettings.Flag.USES_OWNER_RELEVANCY);
            restrictTo(new LastViewers(Set.of(), byParent, true));
        }
    }

    /** Lifts the restriction that a lost parent has left, because the game itself has now attached or detached the actor. */
    public void parentChosen() {
        if (lastViewers != null && lastViewers.byParent()) {
            lastViewers = null;
            settingsChanged();
        }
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

    public void setPossessor(@Nullable ActorCore controller) {
        possessor = controller;
        settingsChanged();
    }

    /** Sets whether the actor uses its owner's relevancy. False also lifts the restriction to {@link #lastViewers}. */
    public void setDefers(boolean defers) {
        core.change("setNetUseOwnerRelevancy").set(ReplicationSettings.Flag.USES_OWNER_RELEVANCY, defers);
        lastViewers = defers ? lastViewers : null;
        noteDeferral();
    }

    /** An owner's moves concern only the actors that use its relevancy, so the moves of all others need not come here. */
    private void noteDeferral() {
        if (owner != null && core.settings.has(ReplicationSettings.Flag.USES_OWNER_RELEVANCY)) {
            owner.movement.hasEverBeenLinked = true;
            core.movement.hasEverBeenLinked = true;
        }
    }

    boolean wasViewTarget() {
        return wasViewTarget;
    }

    /** Called when the actor becomes a player's view target, or stops being one. */
    void viewersChanged() {
        wasViewTarget = true;
        settingsChanged();
    }

    /** {@return the first player's controller up the chain, which may be this actor} A pawn's possessor comes before its owner. */
    public @Nullable ActorCore player() {
        return current().player;
    }

    /** {@return on the authority, the seat of {@link #player()}} */
    public @Nullable Seat seat() {
        ActorCore controller = player();
        return controller == null ? null : controller.seat();
    }

    /** {@return on a server, the client of {@link #player()}} */
    public @Nullable RpcEndpoint client() {
        Seat seat = seat();
        return seat == null ? null : seat.client();
    }

    /** {@return on a server, whether this is a remote player's controller or the pawn that it possesses} */
    public boolean isAutonomous() {
        return client() != null && (player == core || player == possessor);
    }

    /** The parent or the owner whose relevancy this actor takes for its own, if any. */
    @Nullable
    ActorCore deferredTo() {
        ActorCore leader = leader();
        return leader != null && leader != trustedOwner() && leadsBack(leader) ? null : leader;
    }

    /** {@return whether this actor takes its parent's relevancy for its own} */
    public boolean followsParent() {
        return trustedOwner() == null && deferredTo() != null;
    }

    /** Returns the owner, if this actor uses its owner's relevancy. */
    @Nullable
    ActorCore trustedOwner() {
        return mayDefer() && core.settings.has(ReplicationSettings.Flag.USES_OWNER_RELEVANCY) ? owner : null;
    }

    /**
     * Returns the actor to defer to, ignoring cycles. Attaching must not reveal a hidden actor, so rules about owners come before the
     * parent.
     */
    private @Nullable ActorCore leader() {
        ActorCore trusted = trustedOwner();
        return trusted == null
                        && lastViewers == null
                        && mayDefer()
                        && !core.settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                ? core.movement.parent()
                : trusted;
    }

    private boolean mayDefer() {
        return !core.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT) && !core.context.isClient;
    }

    /**
     * Returns whether deferring leads back to this actor, as when a horse defers to the rider who owns it and is attached to it. The slow
     * pointer detects a cycle that does not include this actor.
     */
    private boolean leadsBack(ActorCore first) {
        ActorCore slow = first;
        ActorCore fast = first;
        for (int steps = 1; fast != null && fast != core; steps++) {
            fast = fast.ownership.leader();
            slow = steps % 2 == 0 ? requireNonNull(slow.ownership.leader()) : slow;
            fast = fast == slow ? null : fast;
        }
        return fast == core;
    }

    /** {@return the last actor in the chain that this one defers to for relevancy, or else this actor} */
    public ActorCore anchor() {
        return deferral().anchor;
    }

    /** Returns the first actor from this one to its anchor that has relevancy rules of its own, and does not merely defer. */
    ActorCore decider() {
        return deferral().decider;
    }

    /** {@return whether this actor, or one that it defers to, overrides {@code isNetRelevantFor}} */
    public boolean isPolled() {
        return deferral().polled;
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

    /** Recomputes the player. The owner's must be up to date. */
    private void derive() {
        stale = false;
        ActorCore own = isPlayer(core) ? core : isPlayer(possessor) ? possessor : null;
        player = own != null || owner == null ? own : owner.ownership.player;
    }

    private Ownership deferral() {
        if (deferralStale && deferredTo() != null) {
            ArrayDeque<Ownership> chain = new ArrayDeque<>();
            for (ActorCore each = core;
                    each != null && each.ownership.deferralStale;
                    each = each.ownership.deferredTo()) {
                chain.push(each.ownership);
            }
            chain.forEach(Ownership::deriveDeferral);
        } else if (deferralStale) {
            deriveDeferral();
        }
        return this;
    }

    /** Recomputes the anchor, the decider and polling. The actor that this one defers to must be up to date. */
    private void deriveDeferral() {
        deferralStale = false;
        ActorCore above = deferredTo();
        boolean decides = core.type.decidesRelevancy;
        boolean hasOwnRules =
                decides || isPlayer(core) || isPlayer(possessor) || wasViewTarget || core.movement.parent() != null;
        anchor = above == null ? core : above.ownership.anchor;
        decider = above == null || hasOwnRules ? core : above.ownership.decider;
        polled = decides || (above != null && above.ownership.polled);
    }

    private static boolean isPlayer(@Nullable ActorCore actor) {
        return actor != null && actor.kind == ActorCore.Kind.PLAYER_CONTROLLER;
    }

    /** Invalidates this actor and all below it, since a change to an owner may change their connection and relevancy. */
    public void settingsChanged() {
        if (expire() && hasDependants()) {
            descend((above, each) -> each.expire());
        }
    }

    /**
     * Marks the cached values stale, and returns whether any was current. The server reads them whenever it handles the event, so the
     * dependants of an actor that is still stale have their events pending already.
     */
    private boolean expire() {
        boolean wasCurrent = !stale || !deferralStale;
        stale = true;
        deferralStale = true;
        core.context.announce(listener -> listener.settingsChanged(core));
        return wasCurrent;
    }

    /** Has the actors that defer to this one checked again, since its {@code isNetRelevantFor} may now give another result. */
    void reconsiderFollowers() {
        if (hasDependants() && core.type.decidesRelevancy) {
            dependants().stream()
                    .filter(each -> each.ownership.deferredTo() == core)
                    .forEach(each -> each.ownership.settingsChanged());
        }
    }

    void moved() {
        if (deferredTo() == null) {
            core.movement.anchorMoved(core.movement);
            if (hasDependants()) {
                descend((above, each) -> each.follow(above, core.movement));
            }
        }
    }

    private boolean follow(ActorCore above, Movement place) {
        boolean defers = deferredTo() == above;
        if (defers) {
            core.movement.anchorMoved(place);
        }
        return defers;
    }

    private boolean hasDependants() {
        return owned != null || !core.movement.children().isEmpty();
    }

    /** Visits the actors that this one owns or is the parent of, and descends below each for which the visitor returns true. */
    private void descend(BiPredicate<ActorCore, Ownership> visitor) {
        ArrayDeque<ActorCore> later = null;
        for (ActorCore above = core; above != null; above = later == null ? null : later.poll()) {
            for (ActorCore each : above.ownership.dependants()) {
                if (visitor.test(above, each.ownership) && each.ownership.hasDependants()) {
                    later = later == null ? new ArrayDeque<>() : later;
                    later.add(each);
                }
            }
        }
    }

    private Collection<ActorCore> dependants() {
        Collection<ActorCore> children = core.movement.children();
        if (owned == null || children.isEmpty()) {
            return owned == null ? children : owned;
        }
        Set<ActorCore> both = new LinkedHashSet<>(owned);
        both.addAll(children);
        return both;
    }

    /** Removes the actor from its owner's set. The owner field stays, since {@code getOwner} still works after an actor has ended play. */
    void leaveOwner() {
        if (owner != null && owner.ownership.owned != null) {
            owner.ownership.owned.remove(core);
        }
    }
}
