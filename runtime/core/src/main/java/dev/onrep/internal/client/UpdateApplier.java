package dev.onrep.internal.client;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.EndPlayReason;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.prediction.ClientPrediction;
import dev.onrep.internal.prediction.Reconciler;
import dev.onrep.internal.prediction.Uplink;
import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.replica.ReceivedTick;
import dev.onrep.internal.replica.RepNotifies;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.ReplicaSet;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.replica.WriteAudit;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Shows one level's ticks to the game in the promised order: assign, callbacks, begin play, calls, removals. */
public final class UpdateApplier {
    public final Replicas replicas;
    final ClientPrediction prediction;

    private final WorldContext context;
    private final Assigner assigner;
    private final RepNotifies notifies;
    private final Consumer<ReceivedTick.IncomingCall> calls;
    private final WriteAudit audit;
    private final Set<Replica> written = new ReplicaSet(2);
    private final ServerClock clock;
    private final Reconciler reconciler;
    private final Predicate<Replica> assignOne = this::assignOne;

    /** The placed actors, from when they may begin play until the level has. */
    private List<ActorCore> aboutToBegin = List.of();

    public UpdateApplier(
            WorldContext context,
            Uplink link,
            Consumer<ReceivedTick.IncomingCall> calls,
            @Nullable UpdateApplier before) {
        this.context = context;
        this.calls = calls;
        clock = context.serverClock;
        replicas = new Replicas(context);
        assigner = new Assigner(replicas);
        notifies = new RepNotifies(context);
        audit = new WriteAudit(replicas, assigner);
        prediction = new ClientPrediction(
                context,
                link,
                replicas,
                assigner,
                notifies,
                this::endPredicted,
                before == null ? null : before.prediction);
        reconciler = prediction.reconciler;
    }

    public void apply(ReceivedTick tick) {
        prediction.take(tick.number(), tick.reports);
        show(tick);
        List<Replica> survivors = reconciler.takeSurvivors();
        if (!survivors.isEmpty()) {
            ReceivedTick again = new ReceivedTick(tick.number(), replicas);
            survivors.forEach(again::reopen);
            show(again);
            survivors.forEach(replicas::forgetIfNeverSent);
        }
    }

    private void show(ReceivedTick tick) {
        for (Replica replica : tick.opened) {
            resolveReferencesTo(replica.id, replica.layout, tick);
        }
        if (tick.placedSynced()) {
            // A placed actor that was destroyed before the join must not begin play, nor be seen through a reference.
            tick.removals.stream()
                    .filter(removal -> replicas.withId(removal.id()) == null)
                    .forEach(removal -> remove(removal, tick.changed));
        }
        tick.findDestroyedComponents(removal -> remove(removal, tick.changed));
        notifies.departedIds().forEach(id -> replicas.targetChanged(id, tick.changed));
        assignThenCallBack(tick.changed);

        beginPlay(tick);
        tick.calls.forEach(calls);

        prediction.endTick();
        tick.removals.forEach(removal -> remove(removal, tick.changed));
        notifies.departedIds().forEach(id -> replicas.targetChanged(id, tick.changed));
        tick.changed.removeIf(replica -> replicas.withId(replica.id) == null);
        assignThenCallBack(tick.changed);
        notifies.forgetDeparted();
    }

    /** Has the fields that name a new object, or its built components, assigned again with a tick. */
    public void resolveReferencesTo(long id, ClassLayout layout, ReceivedTick tick) {
        withBuiltComponents(id, layout).forEach(each -> replicas.targetChanged(each, tick.changed));
    }

    /** Puts back what this client has written to actors that get no updates. */
    public void undoOwnWrites() {
        audit.run(written);
        reconcile();
    }

    /** Runs the fixed steps that a tick has made due. */
    public void step(long elapsedNanos, long lastStep) {
        prediction.steps.run(elapsedNanos, lastStep, this::reconcile);
    }

    /** Assigns and replays after changes on this client, such as a write to a replica, rather than after an update. */
    private void reconcile() {
        prediction.takeSwitches();
        notifies.departedIds().forEach(id -> replicas.targetChanged(id, written));
        assignThenCallBack(written);
        notifies.forgetDeparted();
        prediction.endTick();
    }

    /** Ends a replica that a prediction has destroyed. The fields that name it are assigned again with the next tick. */
    private void endPredicted(Replica actor) {
        ActorCore core = requireNonNull(actor.core).actorCore();
        actor.members()
                .forEach(member -> withBuiltComponents(member.id, member.layout).forEach(notifies::depart));
        replicas.dropObjects(actor);
        context.lifecycle.end(core, EndPlayReason.DESTROYED);
    }

    private void assignThenCallBack(Set<Replica> changed) {
        reconciler.begin(changed, !notifies.departedIds().isEmpty());
        if (changed.isEmpty()) {
            return;
        }
        if (replicas.anyWithComponents() && changed.stream().anyMatch(actor -> !actor.added.isEmpty())) {
            List<Replica> members =
                    changed.stream().flatMap(actor -> actor.members().stream()).collect(toFixedList());
            changed.clear();
            changed.addAll(members);
        }

        assigner.beginBatch(changed);
        changed.removeIf(assignOne);
        assigner.finish(changed, replica -> replica.root.isPredicted());
        changed.forEach(Replica::feedSmoothedFields);
        reconciler.finish(changed, this::collectCallbacks);
        changed.clear();
        prediction.showToGame();
    }

    /** Returns whether the replica is done, with its callbacks collected. */
    private boolean assignOne(Replica replica) {
        if (replica.core == null) {
            return false;
        } else if (assigner.assignIfOnlyNumbers(replica, notifies)) {
            replica.feedSmoothing(clock);
            return true;
        }
        notifies.of(replica);
        reconciler.assign(replica);
        return false;
    }

    private void collectCallbacks(Replica replica) {
        if (replica.core != null) {
            assigner.collect(replica, notifies.of(replica));
        }
    }

    private void beginPlay(ReceivedTick tick) {
        for (Replica replica : tick.opened) {
            if (replica.core != null) {
                context.lifecycle.ready(replica.core.actorCore());
            }
        }
        if (tick.placedSynced()) {
            aboutToBegin = replicas.placedSynced();
        }
        context.lifecycle.beginWaiting();
        if (!aboutToBegin.isEmpty() && context.lifecycle.hasBegun()) {
            audit.rememberUnsent(aboutToBegin);
            aboutToBegin = List.of();
        }
    }

    /** Removes an actor or a component. A placed actor that has only become irrelevant stays in play, with its last state. */
    private void remove(ReceivedTick.Removal removal, Set<Replica> changed) {
        Replica replica = replicas.withId(removal.id());
        NetCore core = replicas.find(removal.id());
        if (replica != null && core instanceof ActorCore actor && actor.isBuiltByClients() && !removal.destroyed()) {
            reconciler.closing(replica);
            replicas.closeChannel(replica);
            replica.disown();
            changed.add(replica);
            return;
        } else if (replica != null && !removal.destroyed() && reconciler.isPlacedAndGone(replica)) {
            // A prediction has destroyed it, and the server's answer will bring it back or remove it for good.
            replicas.closeChannel(replica);
            replica.disown();
            return;
        }
        reconciler.removed(removal.id(), replica);
        for (Replica member : replica == null ? List.<Replica>of() : replica.members()) {
            replicas.remove(member);
            assigner.forget(member);
            notifies.depart(member.id);
            changed.add(member.root);
        }
        if (core != null) {
            withBuiltComponents(removal.id(), core.layout()).forEach(notifies::depart);
        }
        if (core instanceof ActorCore actor) {
            context.lifecycle.end(
                    actor, removal.destroyed() ? EndPlayReason.DESTROYED : EndPlayReason.REMOVED_FROM_WORLD);
        } else if (core != null) {
            context.components.end(core);
        }
    }

    private static List<Long> withBuiltComponents(long id, ClassLayout layout) {
        List<Long> ids = new ArrayList<>(List.of(id));
        for (int i = 0; i < layout.components().size(); i++) {
            ids.add(ClassLayout.componentId(id, i));
        }
        return ids;
    }
}
