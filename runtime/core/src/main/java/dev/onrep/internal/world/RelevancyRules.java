package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Guard;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether an actor is relevant to a player and, if not, whether distance is the only reason. */
public final class RelevancyRules {
    /** A verdict with the rules that led to it. */
    public record Reasoned(Verdict verdict, List<Step> steps) {}

    public record Step(RelevancyRule rule, ActorCore core, String detail) {}

    private final WorldContext context;
    private final GuardedVerdict guarded = new GuardedVerdict();
    private boolean ignoresDistance;
    private boolean distanceCounted;

    /** The rules that have applied so far. The list exists only while {@link #reasoned} runs. */
    private @Nullable List<Step> steps;

    RelevancyRules(WorldContext context) {
        this.context = context;
    }

    /**
     * Saves an actor's verdicts before {@code endPlay}. Its last state and calls are sent after that, when its override may no longer work.
     */
    void takeLastVerdicts(ActorCore core) {
        if (context.hasClients() && core.type.decidesRelevancy) {
            core.lastVerdicts =
                    viewers().collect(Collectors.toMap(viewer -> viewer, viewer -> byRules(core, viewer, true)));
        }
    }

    /**
     * Removes an actor's owner without the game having asked for that. The actor stays hidden from the players that the owner hid it from.
     */
    public void orphan(ActorCore core) {
        ActorCore owner = core.ownership.trustedOwner();
        LastViewers lastViewers = owner != null && mayBeHidden(owner) ? lastViewersOf(core, false) : null;
        if (!core.destroyed && core.ownership.owner() != null) {
            core.ownership.loseOwner(lastViewers);
        }
    }

    /** Detaches the children of an actor that ends play. A child that it hid stays hidden, because the game has not asked to detach it. */
    void orphanChildren(ActorCore parent, Runnable detach) {
        Map<ActorCore, LastViewers> hidden = new LinkedHashMap<>();
        if (!context.isClient && (mayBeHidden(parent) || isUnsentToSome(parent))) {
            for (ActorCore child : List.copyOf(parent.movement.children())) {
                if (child.ownership.deferredTo() == parent
                        && child.ownership.trustedOwner() == null
                        && !child.destroyed) {
                    hidden.put(child, lastViewersOf(child, true));
                }
            }
        }
        detach.run();
        hidden.forEach((child, viewers) -> child.ownership.restrictTo(viewers));
    }

    /** Returns who may see an actor, at any distance, just before it loses its owner or its parent. */
    private LastViewers lastViewersOf(ActorCore core, boolean byParent) {
        boolean forOwnerAlone = isForOwnerAlone(core);
        Set<ActorCore> controllers =
                viewers().filter(viewer -> couldSee(core, viewer)).collect(Collectors.toSet());
        return new LastViewers(controllers, byParent, forOwnerAlone);
    }

    private Stream<ActorCore> viewers() {
        return context.actors.controllers.stream()
                .filter(viewer -> viewer.ownership.client() != null
                        && requireNonNull(viewer.seat()).controller() == viewer);
    }

    /**
     * {@return how far from its anchor an actor can be relevant to a player who does not own it} That is infinite unless the cull distance
     * alone decides.
     */
    public static float reachOf(ActorCore core) {
        ActorCore anchor = core.ownership.anchor();
        return anchor == core && isPlain(core) && core.movement.children().isEmpty()
                ? anchor.settings.cullDistance()
                : Float.POSITIVE_INFINITY;
    }

    /** {@return a sum for the caller to store, so that the loads are not optimized away} This prefetches what a verdict reads. */
    public static int prefetch(ActorCore core) {
        return (int) core.settings.cullDistance()
                + core.movement.teleports()
                + (core.ownership.wasViewTarget() ? 1 : 0)
                + (NetCore.of(core.object()) == core ? 1 : 0);
    }

    private static boolean isPlain(ActorCore core) {
        return core.kind == ActorCore.Kind.OTHER
                && !core.type.decidesRelevancy
                && !core.ownership.wasViewTarget()
                && !core.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT);
    }

    /** {@return whether an owner or a parent hides an actor from some players, or did until it was lost} */
    public boolean isHiddenByAnother(ActorCore core) {
        ActorCore leader = core.ownership.deferredTo();
        return leader == null
                ? core.ownership.lastViewers() != null
                : mayBeHidden(leader) || (leader == core.movement.parent() && isUnsentToSome(leader));
    }

    /** Returns whether something other than distance can hide an actor from a player. */
    private static boolean mayBeHidden(ActorCore core) {
        return followsUnsentParent(core) || core.ownership.isPolled() || isPrivate(core);
    }

    /**
     * {@return whether the settings of an actor, or of those that it defers to, keep it from every player but its owner} Neither distance nor
     * an {@code isNetRelevantFor} override counts.
     */
    public static boolean isForOwnerAlone(ActorCore core) {
        ActorCore anchor = core.ownership.anchor();
        LastViewers last = anchor.ownership.lastViewers();
        return core.kind == ActorCore.Kind.PLAYER_CONTROLLER
                || followsUnsentParent(core)
                || (isPrivate(core)
                        && ((last != null && last.forOwnerAlone())
                                || anchor.settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)));
    }

    private static boolean followsUnsentParent(ActorCore core) {
        for (ActorCore each = core, leader; (leader = each.ownership.deferredTo()) != null; each = leader) {
            if (leader == each.movement.parent() && isUnsentToSome(leader)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isUnsentToSome(ActorCore core) {
        return core.kind == ActorCore.Kind.PLAYER_CONTROLLER || isUnsent(core);
    }

    private static boolean isPrivate(ActorCore core) {
        ActorCore anchor = core.ownership.anchor();
        return !anchor.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                && (anchor.settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                        || anchor.ownership.lastViewers() != null);
    }

    private boolean couldSee(ActorCore core, ActorCore viewer) {
        ignoresDistance = true;
        try {
            return context.faults.guard(() -> allow(core, viewer), false);
        } finally {
            ignoresDistance = false;
        }
    }

    public Reasoned reasoned(ActorCore core, ActorCore viewer) {
        List<Step> taken = new ArrayList<>();
        steps = taken;
        try {
            return new Reasoned(verdict(core, viewer, true), taken);
        } finally {
            steps = null;
        }
    }

    /** {@return whether an actor is relevant to a player} Distinguishing FAR from HIDDEN can take a second evaluation of the rules. */
    public Verdict verdict(ActorCore core, ActorCore viewer, boolean distinguishesFar) {
        if (!core.settings.replicates() || core.kind == ActorCore.Kind.GAME_MODE) {
            return verdictBy(
                    core.kind == ActorCore.Kind.GAME_MODE ? RelevancyRule.GAME_MODE : RelevancyRule.NOT_REPLICATED,
                    core);
        } else if (core.type.since > WireType.FIRST_PROTOCOL && isTooNew(core, viewer)) {
            return verdictBy(RelevancyRule.TOO_NEW, core);
        } else if (core.kind == ActorCore.Kind.PLAYER_CONTROLLER) {
            return verdictBy(core == viewer ? RelevancyRule.OWN_CONTROLLER : RelevancyRule.OTHERS_CONTROLLER, core);
        } else if (viewer.viewpoint().viewTarget() == core) {
            return verdictBy(RelevancyRule.VIEW_TARGET, core);
        }
        Verdict own = byRules(
                core, viewer, distinguishesFar || !core.movement.children().isEmpty());
        return own == Verdict.FAR && carriesRelevant(core, viewer) ? verdictBy(RelevancyRule.CARRIES, core) : own;
    }

    private static boolean isTooNew(ActorCore core, ActorCore viewer) {
        Seat player = viewer.seat();
        return player != null && core.type.since > player.protocol();
    }

    /** Returns whether any child is relevant. A client needs the parent to position it, so distance alone must not cull the parent. */
    private boolean carriesRelevant(ActorCore parent, ActorCore viewer) {
        List<Step> recorded = steps;
        steps = null;
        boolean any = parent.movement.children().stream()
                .anyMatch(child ->
                        !onlyFollows(child, parent, viewer) && verdict(child, viewer, false) == Verdict.RELEVANT);
        steps = recorded;
        return any;
    }

    /** Returns whether a child's relevancy is simply its parent's. */
    private static boolean onlyFollows(ActorCore child, ActorCore parent, ActorCore viewer) {
        return !child.type.decidesRelevancy
                && child != viewer.viewpoint().viewTarget()
                && child.movement.children().isEmpty()
                && child.ownership.player() != viewer
                && child.ownership.deferredTo() == parent;
    }

    /** The part of the verdict that also counts for the actors that defer to this one. */
    private Verdict byRules(ActorCore core, ActorCore viewer, boolean distinguishesFar) {
        try {
            guarded.core = core;
            guarded.viewer = viewer;
            guarded.distinguishesFar = distinguishesFar;
            Throwable error = Guard.attempt(guarded);
            return error == null ? guarded.answer : overrideThrew(core, error);
        } finally {
            ignoresDistance = false;
        }
    }

    private Verdict askNearAndFar(ActorCore core, ActorCore viewer, boolean distinguishesFar) {
        distanceCounted = false;
        if (ask(core, viewer)) {
            return Verdict.RELEVANT;
        }
        // An override returns only a boolean, but a grace period is only for an actor that is merely too far away. So
        // the rules are evaluated again as if the actor were near.
        ignoresDistance = true;
        return distinguishesFar && distanceCounted && ask(core, viewer) ? Verdict.FAR : Verdict.HIDDEN;
    }

    private Verdict overrideThrew(ActorCore core, Throwable error) {
        if (steps == null) {
            context.faults.thrown(error);
        } else {
            steps.clear();
            steps.add(new Step(RelevancyRule.OVERRIDE_THREW, core, " " + error));
        }
        return Verdict.HIDDEN;
    }

    private boolean ask(ActorCore core, ActorCore viewer) {
        if (core.lastVerdicts == null) {
            return core.type.decidesRelevancy ? askOverride(core, viewer) : allow(core, viewer);
        }
        Verdict last = core.lastVerdicts.getOrDefault(viewer, Verdict.HIDDEN);
        distanceCounted |= last == Verdict.FAR;
        return last == Verdict.RELEVANT || (last == Verdict.FAR && ignoresDistance);
    }

    /** Calls {@code isNetRelevantFor}. The default rules stay among the recorded steps only if the override has called them and agrees. */
    private boolean askOverride(ActorCore core, ActorCore viewer) {
        int before = steps == null ? 0 : steps.size();
        boolean relevant = context.api.isNetRelevantFor().test(core, viewer);
        if (steps != null
                && steps.size() > before
                && steps.get(steps.size() - 1).rule().relevant != relevant) {
            steps.subList(before, steps.size()).clear();
        }
        return decide(relevant ? RelevancyRule.OVERRIDE_SAYS_YES : RelevancyRule.OVERRIDE_SAYS_NO, core);
    }

    /** {@return whether an actor is relevant by the default rules, which ignore its own override} */
    public boolean allow(ActorCore core, ActorCore viewer) {
        ReplicationSettings settings = core.settings;
        ActorCore leader = core.ownership.deferredTo();
        LastViewers last = core.ownership.lastViewers();
        if (settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)) {
            return decide(RelevancyRule.ALWAYS, core);
        } else if (core.ownership.player() == viewer) {
            return decide(RelevancyRule.OWNED, core);
        } else if (leader != null && leader == core.movement.parent() && isNeverSent(leader, viewer)) {
            return decide(RelevancyRule.PARENT_UNSENT, core);
        } else if (leader != null) {
            // A possessed pawn's owner may belong to another player than the pawn does.
            return (leader.ownership.decider() != leader && leader.ownership.player() == viewer)
                    ? decide(RelevancyRule.OWNED, leader)
                    : askDecider(core, leader.ownership.decider(), viewer);
        } else if (last != null && !last.controllers().contains(viewer)) {
            return decide(last.byParent() ? RelevancyRule.PARENT_GONE : RelevancyRule.OWNER_GONE, core);
        } else if (settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)) {
            return decide(RelevancyRule.ONLY_TO_OWNER, core);
        } else if (settings.cullDistance() == Float.POSITIVE_INFINITY) {
            return decide(RelevancyRule.NO_CULL_DISTANCE, core);
        }
        boolean near = ignoresDistance
                || core.movement.squaredDistanceTo(viewer.viewpoint().place())
                        <= settings.cullDistance() * settings.cullDistance();
        distanceCounted |= !near;
        return decide(near ? RelevancyRule.NEAR : RelevancyRule.FAR, core);
    }

    private static boolean isNeverSent(ActorCore core, ActorCore viewer) {
        return core.kind == ActorCore.Kind.PLAYER_CONTROLLER ? core != viewer : isUnsent(core);
    }

    private static boolean isUnsent(ActorCore core) {
        return !core.settings.replicates() && !core.builtByClients;
    }

    /** An actor that defers to a view target is relevant with it, unless that would reveal what is only for the target's owner. */
    private boolean askDecider(ActorCore core, ActorCore decider, ActorCore viewer) {
        for (ActorCore each = core;
                steps != null && each != null && each != decider;
                each = each.ownership.deferredTo()) {
            decide(
                    each.ownership.deferredTo() == each.movement.parent()
                            ? RelevancyRule.FOLLOWS
                            : RelevancyRule.DEFERS,
                    each);
        }
        return (viewer.viewpoint().viewTarget() == decider && !isPrivate(decider))
                ? decide(RelevancyRule.VIEW_TARGET, decider)
                : ask(decider, viewer);
    }

    private Verdict verdictBy(RelevancyRule rule, ActorCore core) {
        return decide(rule, core) ? Verdict.RELEVANT : Verdict.HIDDEN;
    }

    private boolean decide(RelevancyRule rule, ActorCore core) {
        if (steps != null && !ignoresDistance) {
            steps.add(new Step(rule, core, ""));
        }
        return rule.relevant;
    }

    /** Carries {@link #askNearAndFar} through the guard. A lambda would be garbage for each actor and viewer that is asked about. */
    @SuppressWarnings("NullAway.Init") // The fields are set before each run.
    private final class GuardedVerdict implements Guard.Action {
        ActorCore core;
        ActorCore viewer;
        boolean distinguishesFar;
        Verdict answer;

        @Override
        public void run() {
            answer = askNearAndFar(core, viewer, distinguishesFar);
        }
    }

    /** The rules that can decide whether an actor is relevant to a player. */
    public enum RelevancyRule {
        NOT_REPLICATED(false),
        GAME_MODE(false),
        TOO_NEW(false),
        OWN_CONTROLLER(true),
        OTHERS_CONTROLLER(false),
        VIEW_TARGET(true),
        ALWAYS(true),
        OWNED(true),
        DEFERS(true),
        FOLLOWS(true),
        CARRIES(true),
        PARENT_UNSENT(false),
        OWNER_GONE(false),
        PARENT_GONE(false),
        ONLY_TO_OWNER(false),
        NO_CULL_DISTANCE(true),
        NEAR(true),
        FAR(false),
        OVERRIDE_SAYS_YES(true),
        OVERRIDE_SAYS_NO(false),
        OVERRIDE_THREW(false);

        final boolean relevant;

        RelevancyRule(boolean relevant) {
            this.relevant = relevant;
        }
    }
}
