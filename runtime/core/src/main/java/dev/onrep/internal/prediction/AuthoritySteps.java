package dev.onrep.internal.prediction;

import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.RunningCall;
import dev.onrep.internal.world.Stepper;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs the fixed steps of a world with authority. Each runs the inputs, then every {@code simulationTick}, then the calls that waited for it. */
public final class AuthoritySteps {
    /** An input that is due in a step. Its {@code run} returns it as other players may get it, or null unless it was valid and ran to its end. */
    public record Due(Stepper.Offer input, Supplier<Stepper.@Nullable Offer> run) {
        private ActorCore actor() {
            return input.target().actorCore();
        }
    }

    private final WorldContext context;
    private final Stepper stepper;
    private final Consumer<Throwable> onError;
    private long step;

    public AuthoritySteps(WorldContext context) {
        this.context = context;
        stepper = context.stepper;
        onError = context.faults::thrown;
    }

    /** {@return the last step that has run or been skipped} */
    public long step() {
        return step;
    }

    /** Passes over the steps that a jump of the game's time has made due. */
    public void skipDue() {
        run(Long.MIN_VALUE, List::of, () -> {});
    }

    /**
     * Runs the steps that the game's time has reached.
     *
     * @param lastStep later steps pass without running
     * @param remote gives the clients' inputs for the running step
     * @param afterStep runs the clients' calls that waited for it
     */
    public void run(long lastStep, Supplier<List<Due>> remote, Runnable afterStep) {
        double now = stepper.rate().stepAt(context.clock.gameNanos());
        long due = (long) now;
        stepper.setClock(now);
        step = Math.max(step, due - StepRate.MOST_PER_TICK);
        while (step < Math.min(due, lastStep)) {
            step++;
            List<Due> inputs = remote.get();
            if (!stepper.isEmpty()) {
                runStep(inputs);
            }
            afterStep.run();
        }
        step = due > lastStep ? due : step;
    }

    private void runStep(List<Due> remote) {
        List<ActorCore> actors = stepper.beginStep();
        Map<ActorCore, List<Due>> inputs = new HashMap<>();
        for (Stepper.Offer offer : stepper.produce(actors)) {
            inputs.computeIfAbsent(offer.target().actorCore(), key -> new ArrayList<>())
                    .add(new Due(offer, () -> context.router.runInput(offer, step) ? offer : null));
        }
        // An input that the server's own code has made takes the place of the player's.
        Set<ActorCore> overridden = inputs.isEmpty() ? Set.of() : new HashSet<>(inputs.keySet());
        for (Due due : remote) {
            if (!overridden.contains(due.actor())) {
                inputs.computeIfAbsent(due.actor(), key -> new ArrayList<>()).add(due);
            }
        }
        for (ActorCore actor : actors) {
            runInputs(actor, inputs.isEmpty() ? List.of() : inputs.getOrDefault(actor, List.of()));
        }
        RunningCall outer = context.calls.switchTo(context.calls.forStep(RunningCall.Kind.SIMULATION, step));
        try {
            actors.forEach(actor -> stepper.simulate(actor, onError));
        } finally {
            context.calls.switchTo(outer);
        }
        stepper.endStep();
    }

    /** Other clients run what is shared without validating it, so they get only what the server has accepted. */
    private void runInputs(ActorCore actor, List<Due> inputs) {
        List<Stepper.Offer> ran = inputs.isEmpty() ? List.of() : new ArrayList<>(inputs.size());
        for (int i = 0; i < inputs.size(); i++) {
            Due due = inputs.get(i);
            Stepper.Offer accepted =
                    due.input().target().isDestroyed() ? null : due.run().get();
            if (accepted != null) {
                ran.add(accepted);
            }
        }
        if (!inputs.isEmpty() || !Stepper.of(actor).inputs().isEmpty()) {
            Stepper.share(actor, ran);
        }
    }
}
