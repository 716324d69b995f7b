package dev.onrep.internal.prediction;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.replica.RepNotifies;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.CallScope;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.RunningCall;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.Bits;
import dev.onrep.wire.Decoder;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a client's calls and steps ahead of the server, and again on top of the server's states. */
final class Predictor implements References {
    private final WorldContext context;
    private final CallScope scope;
    private final Replicas replicas;
    private final Assigner assigner;
    private final RepNotifies notifies;
    private final Timeline timeline;
    private final PredictedActors actors;
    private final Outcomes outcomes;
    private final Consumer<Throwable> onStepError = this::stepThrew;

    /** The actors that the present run may write to. */
    private final List<PredictedActor> inRun = new ArrayList<>();

    /** Hears of each actor that a replay reaches, before it is written to. It is null outside a replay. */
    private @Nullable Consumer<PredictedActor> replayReaches;

    private @Nullable ActorCore stepped;
    private boolean hasOwnWrites;

    Predictor(
            WorldContext context,
            Replicas replicas,
            Assigner assigner,
            RepNotifies notifies,
            Timeline timeline,
            PredictedActors actors,
            Outcomes outcomes) {
        this.context = context;
        this.replicas = replicas;
        this.assigner = assigner;
        this.notifies = notifies;
        this.timeline = timeline;
        this.actors = actors;
        this.outcomes = outcomes;
        scope = context.calls;
        scope.onJoined(core -> reach(core).needsConfirmation = true);
    }

    /** Returns whether the game has written to a predicted actor between two runs since this was last asked, which only a replay undoes. */
    boolean takeOwnWrites() {
        boolean found = hasOwnWrites;
        hasOwnWrites = false;
        return found;
    }

    /** Runs a new call, and schedules the callbacks for what it changes. */
    void predict(PredictedCall call) {
        beginRun();
        PredictedActor target = reach(requireNonNull(call.target.core).actorCore());
        call.before = new HashMap<>();
        target.tracks.forEach(track -> call.before.put(track, track.read()));
        timeline.calls.add(call);
        run(call);
        endRun(call.progress());
    }

    /** Runs a new step. */
    void predict(long step, List<PredictedCall> inputs) {
        timeline.inputs.put(step, inputs);
        timeline.setStep(step);
        runStep(step);
    }

    /** Runs all calls and steps after the base again, in the order in which the server will. Every predicted actor must have been rolled back. */
    void replay(Consumer<PredictedActor> onReached) {
        replayReaches = onReached;
        long step = timeline.base().step();
        long last = actors.ahead().isEmpty() ? step : timeline.step();
        for (PredictedCall call : timeline.calls) {
            while (step < Math.min(call.step, last)) {
                runStep(++step);
            }
            if (call.target.core != null) {
                beginRun();
                reach(call.target.core.actorCore()).tracks.forEach(track -> {
                    Snapshot before = call.before.get(track);
                    if (before != null) {
                        track.restoreHidden(before);
                    }
                });
                run(call);
                endRun(call.progress());
            }
        }
        while (step < last) {
            runStep(++step);
        }
        replayReaches = null;
    }

    private boolean isReplay() {
        return replayReaches != null;
    }

    private void runStep(long step) {
        beginRun();
        int count = inRun.size();
        boolean isLatest = step == timeline.step();
        for (int i = 0; isLatest && i < count; i++) {
            inRun.get(i).notePose();
        }
        List<PredictedCall> own = timeline.inputs.getOrDefault(step, List.of());
        RunningCall outer = scope.switchTo(scope.forStep(RunningCall.Kind.REPEATED, step));
        for (int i = 0; i < count; i++) {
            runInputs(inRun.get(i), own);
        }
        scope.switchTo(scope.forStep(RunningCall.Kind.SIMULATION, step));
        for (int i = 0; i < count; i++) {
            stepped = inRun.get(i).core;
            scope.beginPrediction(stepped, isReplay());
            context.stepper.simulate(stepped, onStepError);
            scope.endPrediction();
        }
        scope.switchTo(outer);
        for (int i = 0; isLatest && i < count; i++) {
            inRun.get(i).measureStep();
        }
        endRun(new Progress(step, 0));
    }

    private void runInputs(PredictedActor actor, List<PredictedCall> own) {
        for (int i = 0; i < own.size(); i++) {
            if (own.get(i).target.root == actor.replica && actor.replica.isPredictable()) {
                run(own.get(i));
            }
        }
        for (int i = 0; i < actor.inputs.size(); i++) {
            Input input = actor.inputs.get(i);
            Replica target = replicas.withId(input.id());
            if (target != null && target.root == actor.replica) {
                RemoteMethod method = target.layout.spoken().method(input.method());
                Throwable error = method.rpc().isInput() ? invoke(target, method, input.arguments()) : null;
                if (error != null) {
                    context.faults.reportError(
                            method.label(), NetFault.Kind.NOT_PREDICTED, "threw for another player's input", error);
                }
            }
        }
    }

    private void run(PredictedCall call) {
        call.running.beginReplay();
        RunningCall outer = scope.switchTo(call.running);
        Throwable error = invoke(call.target, call.method, call.arguments);
        scope.switchTo(outer);
        outcomes.ran(call);
        if (error != null && !call.hasThrown) {
            call.hasThrown = true;
            context.faults.thrown(error);
        }
    }

    private @Nullable Throwable invoke(Replica target, RemoteMethod method, Bits arguments) {
        NetCore core = target.core;
        if (core == null || core.isDestroyed()) {
            return null;
        }
        Decoder in = new Decoder(arguments, this, context.limits.nesting(), true).speaking(context.protocol());
        scope.beginPrediction(core.actorCore(), isReplay());
        Throwable error = Guard.attempt(() -> method.receive(core.object(), in).runUnchecked());
        scope.endPrediction();
        return error;
    }

    /** The game's handler runs outside the prediction, and hears of a replay's exception only once. */
    private void stepThrew(Throwable error) {
        ActorCore core = requireNonNull(stepped);
        scope.endPrediction();
        if (isReplay()) {
            context.faults.reportError(
                    core.type.simpleName() + ".simulationTick",
                    NetFault.Kind.NOT_PREDICTED,
                    "threw in a replay",
                    error);
        } else {
            context.faults.thrown(error);
        }
        scope.beginPrediction(core, isReplay());
    }

    /** Any run may write to an actor whose steps run ahead. */
    private void beginRun() {
        List<PredictedActor> ahead = actors.ahead();
        for (int i = 0; i < ahead.size(); i++) {
            PredictedActor actor = ahead.get(i);
            if (actor.caughtUp && !actor.core.isDestroyed()) {
                join(actor);
            }
        }
    }

    private PredictedActor reach(ActorCore core) {
        PredictedActor actor = actors.reach(core);
        if (!actor.inRun) {
            if (replayReaches != null) {
                replayReaches.accept(actor);
            }
            join(actor);
        }
        return actor;
    }

    private void join(PredictedActor actor) {
        actor.inRun = true;
        inRun.add(actor);
        if (!isReplay()) {
            actor.trackMembers();
            actor.notePose();
            for (Track track : actor.tracks) {
                hasOwnWrites |= assigner.noteOwnWrites(track.replica);
            }
        }
    }

    private void endRun(Progress run) {
        for (int i = 0; i < inRun.size(); i++) {
            PredictedActor actor = inRun.get(i);
            actor.inRun = false;
            actor.reached = actor.isAhead() ? actor.reached : actor.reached.max(run);
            for (int t = 0; t < actor.tracks.size(); t++) {
                actor.tracks.get(t).record(run);
            }
            if (actor.endedBy == null && actor.core.isDestroyed()) {
                actor.endedBy = run;
            }
            if (!isReplay()) {
                actor.drawAtOnce();
                actor.tracks.forEach(this::scheduleCallbacks);
            }
        }
        inRun.clear();
    }

    private void scheduleCallbacks(Track track) {
        Replica member = track.replica;
        track.markUnconfirmed();
        PendingCallbacks callbacks = notifies.of(member);
        assigner.detector.compare(member.object(), member.live, (field, packed, encoded) -> {
            requireNonNull(member.core).notePredicted(field);
            callbacks.changed(field, packed, encoded);
            if (field.property().callback() != null) {
                callbacks.forgetIfBack(field, member.live.bitsOf(FieldValues.ONLY, field));
            }
        });
    }

    @Override
    public long idOf(Object actor) {
        return context.actors.idOf(actor);
    }

    /** An actor that this client spawned is null on the server, and so is one that is destroyed. */
    @Override
    public @Nullable Object resolve(long id) {
        NetCore core = replicas.find(id);
        return core == null || core.isDestroyed() ? null : core.object();
    }
}
