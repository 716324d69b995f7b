package dev.onrep;

import dev.onrep.internal.server.ReplicationSettings;
import dev.onrep.internal.server.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides whether an actor is relevant to a player, and whether distance is all that is against it. */
final class RelevancyRules {
    /** A verdict with the rules that led to it. */
    record Reasoned(Verdict verdict, List<String> reasons) {}

    private record Step(RelevancyRule rule, ActorCore core, String detail) {}

    private final WorldCore world;
    private boolean ignoresDistance;
    private boolean distanceCounted;

    /** The rules that have applied, while {@link #reasoned} listens. */
    private @Nullable List<Step> steps;

    RelevancyRules(WorldCore world) {
        this.world = world;
    }

    /** An actor's last state and calls are sent after its {@code endPlay}, when its override may no longer work. */
    void takeLastVerdicts(ActorCore core) {
        if (core.record != null && core.type.decidesRelevancy) {
            core.lastVerdicts = world.requireAuthority("relevancy").logins.guestControllers().stream()
                    .collect(Collectors.toMap(viewer -> viewer.core, viewer -> verdict(core, viewer)));
        }
    }

    Reasoned reasoned(ActorCore core, PlayerController viewer) {
        List<Step> taken = new ArrayList<>();
        steps = taken;
        try {
            Verdict verdict = verdict(core, viewer);
            return new Reasoned(
                    verdict,
                    taken.stream()
                            .map(step -> step.rule().describe(step.core(), viewer) + step.detail())
                            .toList());
        } finally {
            steps = null;
        }
    }

    Verdict verdict(ActorCore core, PlayerController viewer) {
        Actor actor = core.actor();
        if (!core.settings.replicates || actor instanceof GameMode) {
            return verdictBy(actor instanceof GameMode ? RelevancyRule.GAME_MODE : RelevancyRule.NOT_REPLICATED, core);
        } else if (actor instanceof PlayerController) {
            return verdictBy(actor == viewer ? RelevancyRule.OWN_CONTROLLER : RelevancyRule.OTHERS_CONTROLLER, core);
        }
        try {
            distanceCounted = false;
            if (ask(core, viewer)) {
                return Verdict.RELEVANT;
            }
            // An override gives no reason, so ask whether it would agree if the actor were near. Otherwise there is no
            // grace.
            ignoresDistance = true;
            return distanceCounted && ask(core, viewer) ? Verdict.FAR : Verdict.HIDDEN;
        } catch (Throwable e) {
            if (steps == null) {
                world.faults.thrown(e);
            } else {
                steps.clear();
                steps.add(new Step(RelevancyRule.OVERRIDE_THREW, core, " " + e));
            }
            return Verdict.HIDDEN;
        } finally {
            ignoresDistance = false;
        }
    }

    private boolean ask(ActorCore core, PlayerController viewer) {
        if (core.lastVerdicts == null) {
            return core.type.decidesRelevancy ? askOverride(core, viewer) : allow(core, viewer);
        }
        Verdict last = core.lastVerdicts.getOrDefault(viewer.core, Verdict.HIDDEN);
        distanceCounted |= last == Verdict.FAR;
        return last == Verdict.RELEVANT || (last == Verdict.FAR && ignoresDistance);
    }

    /** The usual rules count only if the override has consulted them and agrees. */
    private boolean askOverride(ActorCore core, PlayerController viewer) {
        int before = steps == null ? 0 : steps.size();
        boolean answer = core.actor().isNetRelevantFor(viewer);
        if (steps != null
                && steps.size() > before
                && steps.get(steps.size() - 1).rule().relevant != answer) {
            steps.subList(before, steps.size()).clear();
        }
        return decide(answer ? RelevancyRule.OVERRIDE_SAYS_YES : RelevancyRule.OVERRIDE_SAYS_NO, core);
    }

    /** The rules of an actor that overrides nothing. */
    boolean allow(ActorCore core, PlayerController viewer) {
        ReplicationSettings settings = core.settings;
        ActorCore owner = core.ownership.deferredTo();
        if (settings.alwaysRelevant) {
            return decide(RelevancyRule.ALWAYS, core);
        } else if (core.ownership.player() == viewer) {
            return decide(RelevancyRule.OWNED, core);
        } else if (owner != null) {
            return decide(RelevancyRule.DEFERS, core) && ask(owner, viewer);
        } else if (settings.onlyRelevantToOwner) {
            return decide(RelevancyRule.ONLY_TO_OWNER, core);
        } else if (settings.cullDistance == Float.POSITIVE_INFINITY) {
            return decide(RelevancyRule.NO_CULL_DISTANCE, core);
        }
        boolean near = ignoresDistance
                || core.movement.squaredDistanceTo(viewer.viewpoint()) <= settings.cullDistance * settings.cullDistance;
        distanceCounted |= !near;
        return decide(near ? RelevancyRule.NEAR : RelevancyRule.FAR, core);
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
}
