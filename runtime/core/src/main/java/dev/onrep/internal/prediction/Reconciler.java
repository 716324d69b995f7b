package dev.onrep.internal.prediction;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.protocol.PredictionAck;
import dev.onrep.internal.protocol.Resimulation;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.replica.RepNotifies;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Stepper;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.Bits;
import dev.onrep.wire.EncodedValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings a client's predictions into line with the server's states. For each batch of states the caller goes through {@link #begin},
 * {@link #assign} for each replica, and {@link #finish}.
 */
public final class Reconciler {
    /** A sample's tick is known only to the millisecond. */
    private static final int SAMPLE_SLACK_TICKS = Ticks.PER_SECOND / 1000;

    private final WorldContext context;
    private final Replicas replicas;
    private final Assigner assigner;
    private final RepNotifies notifies;
    private final Timeline timeline;
    private final PredictedActors actors;
    private final Predictor predictor;
    private final PredictedSpawns spawns;
    private final Uplink uplink;

    // These belong to the present batch.
    private final List<PredictedActor> updated = new ArrayList<>();
    private final List<Runnable> corrections = new ArrayList<>();

    /** The actors that need assigning although no state has come for them. */
    private final Set<Replica> due = new LinkedHashSet<>();

    private boolean mustReplay;

    Reconciler(
            WorldContext context,
            Replicas replicas,
            Assigner assigner,
            RepNotifies notifies,
            Timeline timeline,
            PredictedActors actors,
            Predictor predictor,
            PredictedSpawns spawns,
            Uplink uplink) {
        this.context = context;
        this.replicas = replicas;
        this.assigner = assigner;
        this.notifies = notifies;
        this.timeline = timeline;
        this.actors = actors;
        this.predictor = predictor;
        this.spawns = spawns;
        this.uplink = uplink;
    }

    /** Has the next batch replay, whether or not the server agrees. */
    void requireReplay() {
        mustReplay = true;
    }

    /** Has the next batch look at whether a replica's steps are to run ahead. */
    void reconsider(Replica replica) {
        if (replica.isOpen() && replica.core != null) {
            actors.reach(replica.core.actorCore());
            due.add(replica);
        }
    }

    void take(long tick, TickReport report) {
        Progress done = new Progress(report.step(), report.calls());
        timeline.noteReport(tick, done);
        advance(done);
        for (TickReport.Answer answer : report.answers()) {
            Replica replica = replicas.withId(answer.id());
            PredictedActor actor = replica == null ? null : actors.of(replica);
            if (actor != null && (answer.age() < 0 || actor.replica.stateTick() >= tick - answer.age())) {
                actor.confirmed = actor.confirmed.max(done);
            }
        }
    }

    /** Adds the replicas that need assigning to those that have changed. */
    public void begin(Set<Replica> changed, boolean anyDeparted) {
        corrections.clear();
        if (actors.all().isEmpty()) {
            mustReplay = false;
            due.clear();
            return;
        }
        mustReplay |= predictor.takeOwnWrites() || anyDeparted;
        for (PredictedActor actor : actors.all()) {
            mustReplay |= actor.isAhead() && !actor.caughtUp && actor.core.hasBegunPlay();
            if (!actor.isGone() && !changed.contains(actor.replica) && isMispredicted(actor)) {
                changed.add(actor.replica);
            }
        }
        due.stream().filter(replica -> replicas.withId(replica.id) == replica).forEach(changed::add);
        due.clear();
        if (mustReplay) {
            actors.all().forEach(actor -> changed.add(actor.replica));
        }
    }

    /** Gives a replica the server's state in place of anything that was predicted. */
    public void assign(Replica replica) {
        Resimulation resimulation =
                replica.root == replica ? decode(replica, BuiltIn.RESIMULATION, Resimulation::of) : null;
        PredictionAck ack = replica.isPredictable() ? decode(replica, BuiltIn.PREDICTION_ACK, PredictionAck::of) : null;
        boolean isAhead = replica.root == replica && updatePredictionMode(replica, resimulation, ack);
        Runnable handOver = spawns.handOver(replica);
        assigner.prepare(replica);
        if (isAhead || replica.wasVisible(BuiltIn.PREDICTION_ACK) || replica.isPredictable()) {
            markPredictedFields(replica);
        }
        replica.setRemainders(
                ack != null
                        ? ack.remainders()
                        : isAhead && resimulation != null ? resimulation.remainders() : Map.of());
        assigner.assign(replica);
        replica.feedSmoothing(context.serverClock);
        if (handOver != null && !isAhead) {
            handOver.run();
        }
    }

    /** Replays unless the server agrees, and collects each replica's callbacks: after that if it is predicted, and otherwise before. */
    public void finish(Set<Replica> changed, Consumer<Replica> collect) {
        for (PredictedActor actor : updated) {
            actor.trackMembers();
            boolean disagrees = false;
            for (Track track : actor.tracks) {
                disagrees |= track.takeServersState(actor.confirmed);
            }
            if (disagrees) {
                mustReplay = true;
                uplink.countCorrection().run();
            }
            // Without steps, a replay is how a waiting call comes to see what has become of the actors around it.
            mustReplay |= actors.ahead().isEmpty() && !timeline.base().includes(actor.reached);
        }
        if (!updated.isEmpty()) {
            changed.stream().filter(replica -> replica.core != null).forEach(notifies::of);
        }
        for (Replica replica : changed) {
            if (!replica.root.isPredicted()) {
                collect.accept(replica);
            }
        }
        if (mustReplay) {
            replay();
        } else {
            updated.forEach(actor -> actor.tracks.forEach(Track::resume));
        }
        corrections.forEach(Runnable::run);
        for (PredictedActor actor : updated) {
            actor.inUpdate = false;
            actor.replica.members().forEach(collect);
        }
        updated.clear();
    }

    /** Rolls back a placed actor that the server is about to stop updating, so that it does not keep predicted values. */
    public void closing(Replica root) {
        if (root.isPredicted() || root.isPredictable()) {
            root.members().forEach(this::markPredictedFields);
        }
        PredictedActor actor = actors.of(root);
        removed(root.id, root);
        if (actor != null) {
            actor.core.movement.stopPredicting();
        }
    }

    /** Forgets an actor or a component that the server has removed. A predicted spawn may have no replica yet. */
    public void removed(long id, @Nullable Replica replica) {
        spawns.forget(id);
        PredictedActor actor = replica == null ? null : actors.of(replica);
        if (replica != null && actor != null) {
            mustReplay = true;
            timeline.calls.removeIf(call -> call.target == replica || call.target.root == replica);
            actor.tracks.removeIf(track -> track.replica == replica);
            if (replica.root == replica) {
                actors.leave(actor);
            } else {
                // The server cannot tell whose component a dropped call was on, so no ack covers that call.
                actor.needsConfirmation = true;
            }
        }
    }

    /** {@return the actors whose ends were predicted, and that the server is now known to have kept} They are predicted no longer. */
    public List<Replica> takeSurvivors() {
        if (actors.all().isEmpty()) {
            return List.of();
        }
        List<PredictedActor> survivors = actors.all().stream()
                .filter(actor -> actor.isGone()
                        && actor.confirmed
                                .max(timeline.at(actor.replica.stateTick()))
                                .includes(requireNonNull(actor.endedBy)))
                .collect(toFixedList());
        survivors.forEach(actors::leave);
        mustReplay |= !survivors.isEmpty();
        return survivors.isEmpty()
                ? List.of()
                : survivors.stream().map(actor -> actor.replica).collect(toFixedList());
    }

    /** {@return whether a replica is of a placed actor whose end was predicted} */
    public boolean isPlacedAndGone(Replica replica) {
        PredictedActor actor = actors.of(replica);
        return actor != null && actor.replica == replica && actor.isGone() && actor.core.isBuiltByClients();
    }

    private void advance(Progress done) {
        if (!timeline.base().includes(done)) {
            mustReplay |= !timeline.advance(done);
            for (PredictedActor actor : actors.all()) {
                for (Track track : actor.tracks) {
                    track.advance(timeline.base());
                }
            }
        }
    }

    private static boolean isMispredicted(PredictedActor actor) {
        for (Track track : actor.tracks) {
            if (track.isMispredicted(actor.confirmed)) {
                return true;
            }
        }
        return false;
    }

    /** Settles what this client predicts of an actor that is about to be assigned, and returns whether its steps run ahead. */
    private boolean updatePredictionMode(
            Replica replica, @Nullable Resimulation resimulation, @Nullable PredictionAck ack) {
        ActorCore core = requireNonNull(replica.core).actorCore();
        if (resimulation != null) {
            Stepper.mirrorSetting(core, resimulation.on());
        }
        boolean isOwn = replica.isPredictable();
        boolean isAhead = replica.isOpen()
                && (core.isResimulated()
                        || (isOwn && replica.members().stream().anyMatch(member -> member.layout.hasInputs())));
        PredictedActor actor = isAhead ? actors.enter(replica) : actors.of(replica);
        if (actor == null) {
            if (replica.wasVisible(BuiltIn.PREDICTION_ACK) && core.movement.isSmoothed()) {
                correctLater(replica, core, null);
            }
            return false;
        }
        boolean lostCalls = !isOwn && timeline.calls.removeIf(call -> call.target.root == replica);
        if (lostCalls || (!isAhead && actor.isAhead()) || (!isOwn && replica.wasVisible(BuiltIn.PREDICTION_ACK))) {
            actor.tracks.forEach(Track::discardRuns);
            mustReplay = true;
        }
        actors.setAhead(actor, isAhead);
        actor.needsConfirmation |= isAhead;
        actor.inputs = isAhead && !isOwn && resimulation != null ? resimulation.inputs() : List.of();
        Progress reported = timeline.at(
                replica.sampledTick() + (replica.sampledTick() < replica.stateTick() ? SAMPLE_SLACK_TICKS : 0));
        actor.confirmed = actor.confirmed.max(ack == null ? reported : new Progress(reported.step(), ack.calls()));
        if (ack != null) {
            advance(new Progress(0, ack.calls()));
        }
        update(actor);
        return isAhead;
    }

    private void update(PredictedActor actor) {
        if (!actor.inUpdate && !actor.isGone()) {
            actor.inUpdate = true;
            updated.add(actor);
            correctLater(actor.replica, actor.core, actor);
        }
    }

    /** Notes an actor's pose now, so that the smoother can hide the jump to the pose that it has after the batch. */
    private void correctLater(Replica replica, ActorCore core, @Nullable PredictedActor actor) {
        Smoother smoother = core.movement.smoother();
        Pose before = smoother.live();
        boolean teleported = replica.hasTeleported();
        if (actor != null && actor.isAhead()) {
            smoother.predictWhole();
        }
        corrections.add(() -> smoother.corrected(
                before,
                actor != null || replica.isPredictable(),
                teleported,
                actor != null && actor.isAhead()
                        ? actor.stepLength() * context.stepper.rate().perSecond()
                        : Double.NaN));
    }

    private void replay() {
        mustReplay = false;
        List<PredictedActor> gone = new ArrayList<>();
        for (PredictedActor actor : actors.all()) {
            if (!actor.isGone()) {
                if (!actor.inUpdate) {
                    actor.tracks.forEach(track -> assigner.noteOwnWrites(track.replica));
                }
                update(actor);
            } else if (!timeline.base().includes(requireNonNull(actor.endedBy))) {
                // The runs up to its end must find it, or what they gained by it would be lost.
                context.lifecycle.showToReplay(actor.core, true);
                gone.add(actor);
            }
            actor.caughtUp = actor.core.hasBegunPlay();
            actor.reached = Progress.NONE;
        }
        updated.forEach(actor -> actor.tracks.forEach(Track::rollBack));
        gone.forEach(actor -> actor.tracks.forEach(Track::rollBack));
        predictor.replay(this::update);
        updated.forEach(actor -> actor.tracks.forEach(Track::endReplay));
        gone.forEach(actor -> context.lifecycle.showToReplay(actor.core, false));
    }

    /**
     * Marks every field that a prediction may have changed for reassignment. Rounding, clamping or a codec can hide such a change from a
     * comparison.
     */
    private void markPredictedFields(Replica replica) {
        for (int i = 0; i < replica.layout.fieldCount(); i++) {
            Field field = replica.layout.field(i);
            if ((replica.wasVisible(i) || replica.isVisible(field))
                    && (replica.isStale(i) || replica.layout.isQuantized(i) || !replica.liveAgrees(field))) {
                replica.refresh(i);
            }
        }
    }

    private static <T> @Nullable T decode(Replica replica, int field, Function<Bits, @Nullable T> reader) {
        EncodedValue value = replica.received.encoded(FieldValues.ONLY, field);
        return value == null ? null : reader.apply(value.bits());
    }
}
