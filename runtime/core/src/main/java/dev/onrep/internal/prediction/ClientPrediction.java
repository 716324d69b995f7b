package dev.onrep.internal.prediction;

import dev.onrep.NetFault;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.protocol.CallNotes;
import dev.onrep.internal.protocol.CallOutcome;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.replica.Assigner;
import dev.onrep.internal.replica.RepNotifies;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.replica.Replicas;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.CallerSight;
import dev.onrep.internal.world.RunningCall;
import dev.onrep.internal.world.Stepper;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A client's predictions in one level. It starts each call and step, and owns the parts that replay and confirm them. */
public final class ClientPrediction {
    private static final int MAX_PENDING = 1024;

    public final Reconciler reconciler;
    public final ClientSteps steps;

    final Timeline timeline = new Timeline();
    final PredictedActors actors;

    private final WorldContext context;
    private final Uplink uplink;
    private final Replicas replicas;
    private final RepNotifies notifies;
    private final Predictor predictor;
    private final PredictedSpawns spawns;
    private final Outcomes outcomes;
    private final Consumer<Replica> endPlay;

    /** The methods whose predictions have read the call's time. Only their calls carry a time. */
    private final Set<RemoteMethod> timed;

    /**
     * @param endPlay ends a replica whose end has been predicted
     * @param before the predictions of the level before, from which the set of methods that read the time is carried over
     */
    public ClientPrediction(
            WorldContext context,
            Uplink uplink,
            Replicas replicas,
            Assigner assigner,
            RepNotifies notifies,
            Consumer<Replica> endPlay,
            @Nullable ClientPrediction before) {
        this.context = context;
        this.uplink = uplink;
        this.replicas = replicas;
        this.notifies = notifies;
        this.endPlay = endPlay;
        actors = new PredictedActors(context, replicas, assigner);
        spawns = new PredictedSpawns(context, notifies, assigner.detector);
        outcomes = new Outcomes(context.faults, spawns);
        predictor = new Predictor(context, replicas, assigner, notifies, timeline, actors, outcomes);
        reconciler = new Reconciler(context, replicas, assigner, notifies, timeline, actors, predictor, spawns, uplink);
        steps = new ClientSteps(context, uplink, this);
        timed = before == null ? new HashSet<>() : before.timed;
    }

    /**
     * Queues a predicted call, and runs it now if the server will acknowledge it.
     *
     * @param post queues the call, and returns its place among the connection's reliable calls. It runs the function that it is given
     *     just ahead of sending the call, which sends the {@link CallNotes}.
     */
    public void call(@Nullable Replica target, OutgoingRpc rpc, ToLongFunction<Consumer<Link>> post) {
        RemoteMethod method = rpc.method();
        long step = steps.isAhead() ? timeline.step() : 0;
        long millis = step > 0
                ? context.stepper.rate().millisOf(step)
                : context.serverClock.callMillis(context.clock.networkNanos());
        RunningCall running = scopeOf(method, () -> readCallTime(method, millis));
        long number = post.applyAsLong(stream -> sendNotes(stream, method, running, millis, step));
        if (target == null || target.core == null || !target.isPredictable()) {
            return;
        } else if (timeline.calls.size() == MAX_PENDING) {
            context.faults.report(
                    method.label(),
                    NetFault.Kind.OVER_BUDGET,
                    "A call was sent but not predicted, because it would be number " + (MAX_PENDING + 1)
                            + " to wait for the server's answer, over the limit of " + MAX_PENDING + ".");
            return;
        }
        context.faults.guard(() -> {
            PredictedCall call = new PredictedCall(
                    number, step, target, method, rpc.message().body(), running);
            predictor.predict(call);
            spawns.add(List.of(call));
            showToGame();
        });
    }

    /** Predicts a step, with those of this client's inputs that the server will run. */
    void step(long step, List<Stepper.Offer> offers) {
        double seconds = context.stepper.rate().millisOf(step) / 1000.0;
        List<PredictedCall> inputs = new ArrayList<>();
        for (Stepper.Offer offer : offers) {
            Replica target = replicas.withId(offer.target().id);
            if (target != null && target.isPredictable()) {
                inputs.add(new PredictedCall(
                        offer.input().numberIn(step, inputs.size()),
                        step,
                        target,
                        offer.method(),
                        offer.arguments(),
                        scopeOf(offer.method(), () -> seconds)));
            }
        }
        inputs.forEach(outcomes::refuseDuplicate);
        predictor.predict(step, inputs);
        spawns.add(inputs);
        showToGame();
    }

    /**
     * Has the next replay end at another step than the last that was predicted. What later steps have spawned and played still awaits
     * the server, which may run them.
     */
    void moveTo(long step) {
        timeline.inputs.tailMap(step, false).clear();
        timeline.setStep(step);
        reconciler.requireReplay();
    }

    public void take(CallOutcome outcome) {
        outcomes.take(outcome);
    }

    /** Takes the reports of a tick, once all of that tick has been read. */
    public void take(long tick, List<TickReport> reports) {
        for (int i = 0; i < reports.size(); i++) {
            if (i == 0) {
                steps.take(reports.get(i));
                outcomes.take(reports.get(i));
            }
            reconciler.take(tick, reports.get(i));
        }
        outcomes.settleReported();
    }

    /** Starts or stops the resimulation of the replicas that the game has switched. The server must know, to rewind them as they are drawn. */
    public void takeSwitches() {
        for (ActorCore core : context.stepper.takeSwitched()) {
            Replica replica = replicas.withId(core.id);
            if (replica != null && replica.core == core) {
                reconciler.reconsider(replica);
                BitWriter out = Message.RESIMULATES.begin();
                out.writeVar(core.id);
                out.writeBoolean(core.isResimulated());
                uplink.sender().accept(out);
            }
        }
    }

    /** Runs what predictions have caused: callbacks, then effects, then the ends of actors. */
    public void showToGame() {
        notifies.run();
        outcomes.runDue();
        if (actors.all().stream().anyMatch(ClientPrediction::isAboutToEnd)) {
            for (PredictedActor actor : List.copyOf(actors.all())) {
                if (isAboutToEnd(actor)) {
                    endPlay.accept(actor.replica);
                }
            }
        }
    }

    /** Ends the predicted spawns that the server has not made, and lets go of the actors that need no more predicting. */
    public void endTick() {
        spawns.endRejected();
        outcomes.runDue();
        actors.release(timeline.base());
    }

    /** Refuses the effects that still wait. Every outcome of the level has come by now, so the server has not reached those. */
    public void endLevel() {
        outcomes.refuse(call -> true);
        outcomes.runDue();
    }

    /** {@return whether the server has confirmed or corrected every prediction} */
    public boolean isAtRest() {
        return outcomes.isEmpty() && steps.isAtRest() && actors.all().stream().noneMatch(PredictedActor::isUnconfirmed);
    }

    boolean needsReports() {
        return !outcomes.isEmpty()
                || (!actors.all().isEmpty() && actors.all().stream().anyMatch(actor -> actor.needsConfirmation));
    }

    private static boolean isAboutToEnd(PredictedActor actor) {
        return actor.endedBy != null && !actor.isGone();
    }

    private RunningCall scopeOf(RemoteMethod method, DoubleSupplier time) {
        ServerClock clock = context.serverClock;
        double viewTime =
                method.rpc().isRewinding() ? clock.viewTime(clock.viewSeconds(context.drawnSeconds())) : Double.NaN;
        RunningCall running = new RunningCall(RunningCall.Kind.PREDICTED, time, viewTime, false, CallerSight.FULL);
        running.onConstructed(spawns::constructed);
        return running;
    }

    /** Returns a predicted call's time to the game, and notes that calls of this method must carry their time to the server. */
    private double readCallTime(RemoteMethod method, long millis) {
        timed.add(method);
        return millis / 1000.0;
    }

    private void sendNotes(Link stream, RemoteMethod method, RunningCall running, long millis, long step) {
        CallNotes notes = new CallNotes(
                timed.contains(method) ? millis : -1, !running.spawns().isEmpty(), step > 0 || needsReports(), step);
        if (!notes.equals(CallNotes.NONE)) {
            stream.sendReliably(notes.toMessage());
        }
    }
}
