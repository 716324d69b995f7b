package dev.onrep.internal.server.visibility;

import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.FieldRule;
import dev.onrep.internal.server.change.ActorEvents;
import dev.onrep.internal.server.change.ChangeScanner;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.RelevancyRules;
import dev.onrep.internal.world.Seat;
import dev.onrep.internal.world.Verdict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Says what a client may see, and since when. The rules for whole actors are in {@link RelevancyRules}, and those for single
 * fields in {@link FieldRule}. A round runs the game's own rules only from here.
 */
public final class VisibilityGate {
    private final RelevancyRules rules;
    private final ChangeScanner changes;
    private final ActorEvents events;
    private final Round round;

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the loads in {@link #prefetch}. */
    int readAhead;

    public VisibilityGate(RelevancyRules rules, ChangeScanner changes, ActorEvents events, Round round) {
        this.rules = rules;
        this.changes = changes;
        this.events = events;
        this.round = round;
    }

    /** {@return whether a player's client may hold an actor and, if not, whether distance is the only reason} */
    public Verdict verdict(TrackedActor actor, Seat player) {
        ActorCore controller = player.controller();
        return controller == null ? Verdict.HIDDEN : rules.verdict(actor.actor(), controller, true);
    }

    /** Prefetches what a verdict will read. Called in a short loop, this has the CPU load many actors at once. */
    public void prefetch(TrackedActor actor) {
        readAhead += RelevancyRules.prefetch(actor.actor());
    }

    /** {@return whether the verdict is RELEVANT, which is quicker to learn} */
    public boolean isRelevant(TrackedActor actor, Seat player) {
        ActorCore controller = player.controller();
        return controller != null && rules.verdict(actor.actor(), controller, false) == Verdict.RELEVANT;
    }

    /** {@return a clearance that reflects the actor's present owner} The result is {@code before} if nothing has changed. */
    public Clearance checkOwner(Clearance before, TrackedActor actor, RpcEndpoint client) {
        Audience audience = actor.audienceOf(client);
        return audience == before.audience ? before : before.withAudience(audience, round.number());
    }

    /** {@return a clearance that says whether the actor's parent is hidden} It is the same object if nothing has changed. */
    public Clearance checkParent(Clearance before, TrackedActor actor, boolean parentHidden) {
        if (parentHidden) {
            changes.followInWorld(actor);
        }
        return parentHidden == before.parentHidden ? before : before.withParentHidden(parentHidden, round.number());
    }

    /** {@return the clearance for an actor that was hidden for a while, during which the client kept it} */
    public Clearance relevantAgain(Clearance before, TrackedActor actor) {
        changes.renew(actor);
        return before.relevantAgain(round.number());
    }

    /** {@return a clearance with the present results of all {@code visibleIf} methods} The result is {@code before} if none has changed. */
    public Clearance checkFields(Clearance before, TrackedActor actor, Seat player) {
        Set<Long> granted = new HashSet<>();
        forEachVisibleIfField(actor, (holder, field) -> {
            long key = FieldFilter.key(holder.slot, field.index());
            if (isGranted(holder, field, player, before.granted.contains(key))) {
                granted.add(key);
            }
        });
        if (granted.equals(before.granted)) {
            return before;
        }
        Map<Long, Long> changedIn = new HashMap<>();
        forEachVisibleIfField(actor, (holder, field) -> {
            long key = FieldFilter.key(holder.slot, field.index());
            changedIn.put(
                    key,
                    granted.contains(key) != before.granted.contains(key)
                            ? round.number()
                            : before.since.grants().getOrDefault(key, Round.NEVER));
        });
        return before.withGrants(granted, changedIn);
    }

    /** {@return the rule that hides a field from a player at this moment, or null} Diagnostics ask this between two rounds. */
    public static @Nullable FieldRule hidingNow(TrackedActor holder, Field field, Seat player) {
        if (!holder.layout.at(player.protocol()).hasField(field.index())) {
            return FieldRule.NEWER;
        } else if (holder.componentEndedIn(field.index()) != Round.NEVER) {
            return FieldRule.DESTROYED;
        }
        ActorCore actor = holder.actor();
        return FieldRule.hiding(
                field,
                audienceNow(actor, player),
                false,
                field.isGuarded() && passesVisibleIf(holder, field, player),
                holder.isFieldOn(field.index()),
                actor.movement.isReplicated());
    }

    /** {@return the {@link Audience} of a player's client for an actor at this moment} */
    public static Audience audienceNow(ActorCore actor, Seat player) {
        return Audience.of(actor.ownership.seat() == player, actor.ownership.isAutonomous());
    }

    /**
     * A {@code visibleIf} method judges the live actor, but the row may still hold an older value that was meant for others. In that case
     * the actor is flushed, and the field waits a round.
     */
    private boolean isReadyToReveal(TrackedActor holder, Field field) {
        boolean ready = changes.hasLiveValue(holder, field);
        if (!ready) {
            events.flush(holder);
        }
        return ready;
    }

    private static boolean passesVisibleIf(TrackedActor holder, Field field, Seat player) {
        ActorCore controller = player.controller();
        return controller != null
                && holder.core.askVisibleIf(
                        () -> field.table().isVisible(holder.core.object(), field.indexInTable(), controller.object()));
    }

    private static void forEachVisibleIfField(TrackedActor actor, BiConsumer<TrackedActor, Field> action) {
        actor.layout.guarded().forEach(field -> action.accept(actor, field));
        for (TrackedActor component : actor.components()) {
            component.layout.guarded().forEach(field -> action.accept(component, field));
        }
    }

    /** A destroyed component gains no viewer, and is asked only whether its last change may still go to one that it had. */
    private boolean isGranted(TrackedActor holder, Field field, Seat player, boolean wasGranted) {
        long endedIn = holder.componentEndedIn(field.index());
        if (endedIn != Round.NEVER) {
            return wasGranted
                    && (holder.changedIn(field.index()) < round.number() || passesVisibleIf(holder, field, player));
        }
        return passesVisibleIf(holder, field, player) && (wasGranted || isReadyToReveal(holder, field));
    }
}
