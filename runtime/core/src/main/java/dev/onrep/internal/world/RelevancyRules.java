package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides whether an actor is relevant to a player, and whether distance is all that is against it. */
public final class RelevancyRules {
    /** A verdict with the rules that led to it. */
    public record Reasoned(Verdict verdict, List<String> reasons) {}

    private record Step(RelevancyRule rule, ActorCore core, String detail) {}

    private final WorldContext context;
    private final ActorRegistry actors;
    private boolean ignoresDistance;
    private boolean distanceCounted;

    /** The rules that have applied, while {@link #reasoned} listens. */
    private @Nullable List<Step> steps;

    public RelevancyRules(WorldContext context, ActorRegistry actors) {
        this.context = context;
        this.actors = actors;
    }

    /** An actor's last state and calls are sent after its {@code endPlay}, when its override may no longer work. */
    void takeLastVerdicts(ActorCore core) {
        if (core.record != null && core.type.decidesRelevancy) {
            core.lastVerdicts =
                    viewers().collect(Collectors.toMap(viewer -> viewer, viewer -> byRules(core, viewer, true)));
        }
    }

    /** Takes an actor's owner away without the game having asked for that, which must give no secret away. */
    public void orphan(ActorCore core) {
        ActorCore owner = core.ownership.trustedOwner();
        Set<ActorCore> keptFor =
                owner != null && core.record != null && (owner.ownership.isPolled() || isPrivate(owner))
                        ? viewers().filter(viewer -> couldSee(core, viewer)).collect(Collectors.toSet())
                        : null;
        if (!core.destroyed && core.ownership.owner() != null) {
            core.ownership.setOwner(null);
            core.ownership.keptFor = keptFor;
        }
    }

    private Stream<ActorCore> viewers() {
        return actors.controllers.stream()
                .filter(viewer -> viewer.ownership.client() != null
                        && requireNonNull(viewer.seat()).controllerCore() == viewer);
    }

    private static boolean isPrivate(ActorCore core) {
        ActorCore anchor = core.ownership.anchor();
        return !anchor.settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)
                && (anchor.settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)
                        || anchor.ownership.keptFor != null);
    }

    private boolean couldSee(ActorCore core, ActorCore viewer) {
        ignoresDistance = true;
        try {
            return allow(core, viewer);
        } catch (Throwable e) {
            context.faults.thrown(e);
            return false;
        } finally {
            ignoresDistance = false;
        }
    }

    public Reasoned reasoned(ActorCore core, ActorCore viewer) {
        List<Step> taken = new ArrayList<>();
        steps = taken;
        try {
            Verdict verdict = verdict(core, viewer, true);
            return new Reasoned(
                    verdict,
                    taken.stream()
                            .map(step -> step.rule().describe(step.core(), viewer) + step.detail())
                            .collect(toFixedList()));
        } finally {
            steps = null;
        }
    }

    /** {@return the verdict} Telling FAR from HIDDEN can take a second question. */
    public Verdict verdict(ActorCore core, ActorCore viewer, boolean tellsFar) {
        if (!core.settings.replicates() || core.kind == ActorCore.Kind.GAME_MODE) {
            return verdictBy(
                    core.kind == ActorCore.Kind.GAME_MODE ? RelevancyRule.GAME_MODE : RelevancyRule.NOT_REPLICATED,
                    core);
        } else if (core.kind == ActorCore.Kind.PLAYER_CONTROLLER) {
            return verdictBy(core == viewer ? RelevancyRule.OWN_CONTROLLER : RelevancyRule.OTHERS_CONTROLLER, core);
        } else if (viewer.viewTarget == core) {
            return verdictBy(RelevancyRule.VIEW_TARGET, core);
        }
        Verdict own =
                byRules(core, viewer, tellsFar || !core.movement.children().isEmpty());
        return own == Verdict.FAR && carriesRelevant(core, viewer) ? verdictBy(RelevancyRule.CARRIES, core) : own;
    }

    /** A client places a child by its parent, so distance alone does not keep that away. */
    private boolean carriesRelevant(ActorCore parent, ActorCore viewer) {
        List<Step> listening = steps;
        steps = null;
        boolean any = parent.movement.children().stream()
                .anyMatch(child ->
                        !onlyFollows(child, parent, viewer) && verdict(child, viewer, false) == Verdict.RELEVANT);
        steps = listening;
        return any;
    }

    /** Whether a question about a child would only be put to its parent again. */
    private static boolean onlyFollows(ActorCore child, ActorCore parent, ActorCore viewer) {
        return !child.type.decidesRelevancy
                && child != viewer.viewTarget
                && child.movement.children().isEmpty()
                && child.ownership.player() != viewer
                && child.ownership.deferredTo() == parent;
    }

    /** The part of the verdict that also counts for the actors that defer to this one. */
    private Verdict byRules(ActorCore core, ActorCore viewer, boolean tellsFar) {
        try {
            distanceCounted = false;
            if (ask(core, viewer)) {
                return Verdict.RELEVANT;
            }
            // An override gives no reason, so ask whether it would agree if the actor were near.
            // Otherwise there is no grace.
            ignoresDistance = true;
            return tellsFar && distanceCounted && ask(core, viewer) ? Verdict.FAR : Verdict.HIDDEN;
        } catch (Throwable e) {
            if (steps == null) {
                context.faults.thrown(e);
            } else {
                steps.clear();
                steps.add(new Step(RelevancyRule.OVERRIDE_THREW, core, " " + e));
            }
            return Verdict.HIDDEN;
        } finally {
            ignoresDistance = false;
        }
    }

    private boolean ask(ActorCore core, ActorCore viewer) {
        if (core.lastVerdicts == null) {
            return core.type.decidesRelevancy ? askOverride(core, viewer) : allow(core, viewer);
        }
        Verdict last = core.lastVerdicts.getOrDefault(viewer, Verdict.HIDDEN);
        distanceCounted |= last == Verdict.FAR;
        return last == Verdict.RELEVANT || (last == Verdict.FAR && ignoresDistance);
    }

    /** The usual rules count only if the override has consulted them and agrees. */
    private boolean askOverride(ActorCore core, ActorCore viewer) {
        int before = steps == null ? 0 : steps.size();
        boolean answer = context.hooks.isNetRelevantFor(core, viewer);
        if (steps != null
                && steps.size() > before
                && steps.get(steps.size() - 1).rule().relevant != answer) {
            steps.subList(before, steps.size()).clear();
        }
        return decide(answer ? RelevancyRule.OVERRIDE_SAYS_YES : RelevancyRule.OVERRIDE_SAYS_NO, core);
    }

    /** The rules of an actor that overrides nothing. */
    public boolean allow(ActorCore core, ActorCore viewer) {
        ReplicationSettings settings = core.settings;
        ActorCore leader = core.ownership.deferredTo();
        if (settings.has(ReplicationSettings.Flag.ALWAYS_RELEVANT)) {
            return decide(RelevancyRule.ALWAYS, core);
        } else if (core.ownership.player() == viewer) {
            return decide(RelevancyRule.OWNED, core);
        } else if (leader != null && leader == core.movement.parent() && isNeverSent(leader, viewer)) {
            return decide(RelevancyRule.PARENT_UNSENT, core);
        } else if (leader != null) {
            // A possessed pawn's owner may belong to another player than the pawn does.
            return (leader.ownership.judge() != leader && leader.ownership.player() == viewer)
                    ? decide(RelevancyRule.OWNED, leader)
                    : askJudge(core, leader.ownership.judge(), viewer);
        } else if (core.ownership.keptFor != null && !core.ownership.keptFor.contains(viewer)) {
            return decide(RelevancyRule.OWNER_GONE, core);
        } else if (settings.has(ReplicationSettings.Flag.ONLY_RELEVANT_TO_OWNER)) {
            return decide(RelevancyRule.ONLY_TO_OWNER, core);
        } else if (settings.cullDistance() == Float.POSITIVE_INFINITY) {
            return decide(RelevancyRule.NO_CULL_DISTANCE, core);
        }
        boolean near = ignoresDistance
                || core.movement.squaredDistanceTo(context.hooks.viewpoint(viewer))
                        <= settings.cullDistance() * settings.cullDistance();
        distanceCounted |= !near;
        return decide(near ? RelevancyRule.NEAR : RelevancyRule.FAR, core);
    }

    private static boolean isNeverSent(ActorCore core, ActorCore viewer) {
        return core.kind == ActorCore.Kind.PLAYER_CONTROLLER
                ? core != viewer
                : !core.settings.replicates() && !core.builtByClients;
    }

    /** What defers to a view target comes with it, unless that would show what is only for its owner. */
    private boolean askJudge(ActorCore core, ActorCore judge, ActorCore viewer) {
        for (ActorCore each = core;
                steps != null && each != null && each != judge;
                each = each.ownership.deferredTo()) {
            decide(
                    each.ownership.deferredTo() == each.movement.parent()
                            ? RelevancyRule.FOLLOWS
                            : RelevancyRule.DEFERS,
                    each);
        }
        return (viewer.viewTarget == judge && !isPrivate(judge))
                ? decide(RelevancyRule.VIEW_TARGET, judge)
                : ask(judge, viewer);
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

    /** The rules that can decide whether an actor is relevant to a player. */
    private enum RelevancyRule {
        NOT_REPLICATED(false, "%s does not replicate"),
        GAME_MODE(false, "a game mode exists only on the server"),
        OWN_CONTROLLER(true, "%s is this player's controller"),
        OTHERS_CONTROLLER(false, "a controller goes only to its own player"),
        VIEW_TARGET(true, "%s is this player's view target"),
        ALWAYS(true, "%s is always relevant"),
        OWNED(true, "this player owns %s"),
        DEFERS(true, "%s uses its owner's relevancy"),
        FOLLOWS(true, "%s is attached, and relevant when its parent is"),
        CARRIES(true, "an actor that is attached to %s is relevant, and needs it"),
        PARENT_UNSENT(false, "%s is attached to an actor that this player is never sent"),
        OWNER_GONE(
                false, "%s has lost an owner that hid it from this player, and stays hidden until setOwner is called"),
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
}
