package dev.onrep.internal.world;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.spi.Invocation;
import dev.onrep.spi.Rpc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Knows which predicted or rewinding call is running in one world, and restricts a client's prediction to what can be rolled back. */
public final class CallScope {
    private final WorldContext context;

    /** The actors that the running prediction has given to {@code predictOn}. */
    private final List<ActorCore> joined = new ArrayList<>();

    private Consumer<ActorCore> onJoined = core -> {};
    private @Nullable RunningCall current;

    /** The actor whose call or step a client is predicting. */
    private @Nullable ActorCore predicting;

    private boolean replaying;

    CallScope(WorldContext context) {
        this.context = context;
    }

    public @Nullable RunningCall current() {
        return current;
    }

    /** Makes a call the current one, and returns the previous one, for the caller to restore afterwards. */
    public @Nullable RunningCall switchTo(@Nullable RunningCall call) {
        RunningCall outer = current;
        current = call;
        return outer;
    }

    /** Has a listener hear of each replica that a prediction is about to write to. */
    public void onJoined(Consumer<ActorCore> listener) {
        onJoined = listener;
    }

    /** Notes that a client begins to run an actor's call or step ahead of the server. */
    public void beginPrediction(ActorCore actor, boolean replay) {
        predicting = actor;
        replaying = replay;
    }

    public void endPrediction() {
        predicting = null;
        replaying = false;
        if (!joined.isEmpty()) {
            joined.clear();
        }
    }

    /** {@return whether a client is running a predicted call, in which nothing is sent} */
    boolean isPredicting() {
        return predicting != null;
    }

    /** Returns whether the running code also runs on the other side. An input method that it calls then runs at once, like any method. */
    boolean isShared() {
        return current != null && current.isPredicted;
    }

    public boolean isReplaying() {
        return replaying;
    }

    public void predictOn(ActorCore actor) {
        actor.requireConstructed("predictOn");
        if (actor.context != context) {
            throw new IllegalArgumentException(
                    "predictOn was given " + actor + " of " + actor.context + ", but this is " + context + ".");
        } else if (!context.isClient) {
            actor.flush();
        } else if (actor.isReplica() && predicting == null) {
            throw new IllegalStateException(
                    "On a client predictOn works only inside a predicted call, an input or a simulationTick."
                            + " Ask for a change of " + actor + " with a @Server call.");
        } else if (actor.isReplica() && actor.id > 0 && !actor.isDestroyed() && !joined.contains(actor)) {
            joined.add(actor);
            onJoined.accept(actor);
        }
    }

    /** Returns whether the running prediction may destroy a replica. */
    boolean hasJoined(ActorCore actor) {
        return joined.contains(actor);
    }

    /** Notes an effect of the running call. A client plays it once the prediction is over, and a host at once. */
    public void playOnce(String key, Effect effect) {
        RunningCall call = current;
        if (call == null || !call.isPredicted || call.kind == RunningCall.Kind.SIMULATION) {
            throw new IllegalStateException(
                    "playOnce works only inside a predicted call or an input. Elsewhere play the effect"
                            + " directly, and in a simulationTick only if !isReplaying().");
        } else if (call.kind == RunningCall.Kind.PREDICTED && call.reach(key, effect) && call.isFromHost) {
            current = null;
            try {
                context.faults.guard(effect.play()::run);
            } finally {
                current = call;
            }
        }
    }

    /** Throws if a client is predicting, since the effect of {@code method} could not be rolled back. */
    public void forbid(String method) {
        if (predicting != null) {
            throw new IllegalStateException(method + " cannot be used while a client predicts a call on " + predicting
                    + ", because it could not be rolled back. Use it if hasAuthority(), or in a @ReplicatedUsing callback."
                    + (method.equals("destroy") ? " To predict an actor's end, destroy what predictOn returns." : ""));
        }
    }

    /** {@return the running call's time, or with {@code viewed} its caller's view time} Without such a time, the result is the present. */
    public double time(boolean viewed, DoubleSupplier present) {
        if (current == null || (viewed ? Double.isNaN(current.viewTime) : !current.isPredicted)) {
            return present.getAsDouble();
        }
        return viewed ? current.viewTime : current.time();
    }

    /** {@return the scope for a step's hooks, or for an input of another player} */
    public RunningCall forStep(RunningCall.Kind kind, long step) {
        double seconds = context.stepper.rate().millisOf(step) / 1000.0;
        return new RunningCall(kind, () -> seconds, Double.NaN, false, CallerSight.FULL);
    }

    /** Returns the scope for an input that a host or a bot has made. */
    RunningCall forLocalInput(NetCore core, Rpc rpc, long step) {
        return local(core, rpc, context.stepper.rate().millisOf(step) / 1000.0);
    }

    /** Returns the scope for a local call. A call that is made inside a predicted or rewinding one shares that call's times. */
    @Nullable
    RunningCall forLocalCall(NetCore core, Rpc rpc) {
        RunningCall outer = current;
        double now = context.clock.gameNanos() / 1e9;
        if (outer == null || outer.kind == RunningCall.Kind.SIMULATION) {
            return local(core, rpc, outer == null ? now : outer.time());
        }
        return outer.isPredicted || !rpc.isPredicted()
                ? outer
                : new RunningCall(RunningCall.Kind.PREDICTED, () -> now, outer.viewTime, outer.isFromHost, outer.sight);
    }

    private RunningCall local(NetCore core, Rpc rpc, double seconds) {
        Ownership ownership = core.actorCore().ownership;
        return new RunningCall(
                rpc.isPredicted() ? RunningCall.Kind.PREDICTED : RunningCall.Kind.PLAIN,
                () -> seconds,
                rpc.isRewinding() ? context.clock.gameNanos() / 1e9 : Double.NaN,
                ownership.seat() != null && ownership.client() == null,
                CallerSight.FULL);
    }

    /**
     * Runs a predicted call that a prediction has made on an actor which rolls back with it. On the server a nested call that throws
     * leaves its caller running, so it does here too.
     */
    void runNested(NetCore core, RemoteMethod method, Supplier<Invocation> call) {
        ActorCore actor = core.actorCore();
        boolean rollsBack =
                predicting == actor || joined.contains(actor) || (actor.stepping != null && actor.stepping.isAhead());
        if (!rollsBack || !method.rpc().isPredicted() || core.isDestroyed()) {
            return;
        }
        RunningCall outer = current;
        if (outer != null && outer.kind == RunningCall.Kind.SIMULATION) {
            current = new RunningCall(RunningCall.Kind.REPEATED, outer::time, Double.NaN, false, CallerSight.FULL);
        }
        Throwable error = Guard.attempt(() -> call.get().runUnchecked());
        current = outer;
        if (error != null && replaying) {
            context.faults.reportError(method.label(), NetFault.Kind.NOT_PREDICTED, "threw in a replay", error);
        } else if (error != null) {
            context.faults.thrown(error);
        }
    }

    /** Constructs a predicted spawn outside the prediction, because a constructor runs alike on every side and needs no rollback. */
    public ActorCore constructPredicted(ActorType type) {
        ActorCore caller = predicting;
        predicting = null;
        try {
            return context.lifecycle.create(type, context.actors.reserveIds(1), null, context.isClient);
        } finally {
            predicting = caller;
        }
    }
}
