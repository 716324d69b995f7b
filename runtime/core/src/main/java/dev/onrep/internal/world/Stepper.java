package dev.onrep.internal.world;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.component.ComponentCore;
import dev.onrep.wire.Bits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Keeps the actors that take part in fixed steps in the order that every side has, runs their hooks, and collects the inputs that this
 * side makes. The {@code prediction} package decides when a step runs.
 */
public final class Stepper {
    /** An input that this side has made for the next step. */
    public record Offer(NetCore target, RemoteMethod method, Bits arguments) {
        /** {@return the input as other players get it} They need no view time, which changes in every step. */
        public Input withoutViewTime() {
            return new Input(target.id, number(), method.withoutViewTime(arguments));
        }

        private int number() {
            return target.layout().spoken().numberOf(method);
        }

        public Input input() {
            return new Input(target.id, number(), arguments);
        }
    }

    /** The server's actors by age, and then a client's own. */
    private static final Comparator<ActorCore> ORDER =
            Comparator.comparingLong(core -> core.id > 0 ? core.id : Long.MAX_VALUE / 2 - core.id);

    private final WorldContext context;
    private final List<ActorCore> actors = new ArrayList<>();
    private final List<Runnable> deferred = new ArrayList<>();
    private final List<ActorCore> switched = new ArrayList<>();

    /** The next step's inputs by actor, so that one bot's costs nothing for each of the others. */
    private final Map<ActorCore, List<Offer>> offers = new LinkedHashMap<>();

    private StepRate rate;
    private boolean predicted;
    private boolean mayResimulate = true;
    private boolean producing;
    private boolean stepping;
    private double nextStepSeconds;
    private double drawnSeconds;

    Stepper(WorldContext context, StepRate rate) {
        this.context = context;
        this.rate = rate;
    }

    public StepRate rate() {
        return rate;
    }

    /** Gives a client its server's rate. */
    public void setRate(StepRate announced) {
        rate = announced;
    }

    /** {@return whether any actor has had an input method, or been resimulated} Clients then need reports. */
    public boolean isPredicted() {
        return predicted;
    }

    public boolean isEmpty() {
        return actors.isEmpty();
    }

    /** Takes an actor or a component that has just begun play, and lists the actor if either takes part in steps. */
    public void add(NetCore core) {
        if (core.type.steps) {
            Stepping part = of(core.actorCore());
            predicted |= core.layout().hasInputs();
            if (!part.listed) {
                part.listed = true;
                actors.add(core.actorCore());
            }
        }
    }

    public static Stepping of(ActorCore core) {
        core.stepping = core.stepping == null ? new Stepping() : core.stepping;
        return core.stepping;
    }

    /** Has every actor drawn from its states, in a world that has no server to run ahead of. */
    public void neverResimulate() {
        mayResimulate = false;
    }

    public void setResimulated(ActorCore core, boolean on) {
        if (!mayResimulate) {
            return;
        } else if (core.isReplica() && core.hasBegunPlay()) {
            if (!Objects.equals(of(core).choice, on) && !switched.contains(core)) {
                switched.add(core);
            }
            of(core).choice = on;
        } else {
            of(core).setting = on;
            predicted |= on;
            core.flush();
        }
    }

    /** {@return the replicas that this client has switched since the last call} */
    public List<ActorCore> takeSwitched() {
        List<ActorCore> taken = switched.isEmpty() ? List.of() : List.copyOf(switched);
        switched.clear();
        return taken;
    }

    /** Gives a replica the setting that the server has sent. */
    public static void mirrorSetting(ActorCore core, boolean on) {
        of(core).setting = on;
    }

    /** Notes how far this side's step clock has come, with the part of a step that has passed since the last. */
    public void setClock(double steps) {
        nextStepSeconds = context.clock.networkNanos() / 1e9 + (1 + Math.floor(steps) - steps) * rate.seconds();
        drawnSeconds = (steps - 1) / rate.perSecond();
    }

    /** {@return the game time at which this side draws what it steps} That lies between the last two steps. */
    public double drawnSeconds() {
        return drawnSeconds;
    }

    /** Returns the network time by which the last step's moves are to be drawn. */
    double nextStepSeconds() {
        return nextStepSeconds;
    }

    /** Returns whether a step's inputs or hooks are running. */
    boolean isStepping() {
        return stepping;
    }

    /** Begins a step. It returns the step's actors, so that one which is spawned during it waits for the next. */
    public List<ActorCore> beginStep() {
        actors.removeIf(core -> core.endedPlay);
        actors.sort(ORDER);
        stepping = true;
        return List.copyOf(actors);
    }

    /** Ends a step, and makes the calls that have waited for that. */
    public void endStep() {
        stepping = false;
        for (int i = 0; i < deferred.size(); i++) {
            context.faults.guard(deferred.get(i)::run);
        }
        deferred.clear();
    }

    /** Runs {@code produceInput}, and returns all inputs that this side has made since the last step. */
    public List<Offer> produce(List<ActorCore> stepped) {
        producing = true;
        for (ActorCore core : stepped) {
            if (decidesHere(core)) {
                forEachPart(
                        core, part -> context.faults.guard(() -> part.hooks().produceInput(part)));
            }
        }
        producing = false;
        List<Offer> made = new ArrayList<>();
        offers.values().forEach(made::addAll);
        offers.clear();
        made.removeIf(offer -> offer.target.isDestroyed());
        return made;
    }

    /** Makes an input one of the next step's, in place of an earlier one of the same method. */
    public void offer(NetCore target, RemoteMethod method, Bits arguments) {
        ActorCore actor = target.actorCore();
        List<Offer> next = new ArrayList<>(offers.getOrDefault(actor, List.of()));
        next.removeIf(earlier -> earlier.target == target && earlier.method.equals(method));
        next.add(new Offer(target, method, arguments));
        // Only a client's inputs travel together, but a host's must work for a remote player too.
        ActorCore player = actor.ownership.player();
        List<Offer> together = new ArrayList<>(next);
        if (context.isClient || player != null) {
            offers.forEach((other, its) -> {
                if (other != actor && (context.isClient || other.ownership.player() == player)) {
                    together.addAll(its);
                }
            });
        }
        if (!Input.fit(together.stream()
                .filter(each -> !each.target.isDestroyed())
                .map(Offer::input)
                .collect(toFixedList()))) {
            throw new IllegalArgumentException(
                    method.label() + " would take the inputs of one step over the limit of " + Input.MOST_PER_STEP
                            + " calls and " + Input.MOST_BYTES_PER_STEP + " bytes. Send less in each step.");
        }
        offers.put(actor, next);
    }

    /** Returns whether a {@code @Server} call must wait for the end of the step, where the server would run it. */
    boolean isProducing() {
        return producing;
    }

    void defer(Runnable call) {
        deferred.add(call);
    }

    /** Runs the {@code simulationTick} of an actor and of its components, and hands over what they throw. */
    public void simulate(ActorCore core, Consumer<Throwable> onError) {
        simulatePart(core, onError);
        if (core.components != null) {
            List<ComponentCore> components = core.components.all();
            for (int i = 0, count = components.size(); i < count; i++) {
                simulatePart(components.get(i), onError);
            }
        }
    }

    /** Keeps the inputs of a resimulated actor's step for other players. */
    public static void share(ActorCore core, List<Offer> ran) {
        List<Input> inputs =
                core.isResimulated() ? ran.stream().map(Offer::withoutViewTime).collect(toFixedList()) : List.of();
        inputs = Input.fit(inputs) ? inputs : List.of();
        // The game cannot tell when an input ends, and without a flush clients would go on running the last one.
        if (core.settings.has(ReplicationSettings.Flag.DORMANT) && !inputs.equals(of(core).inputs)) {
            core.flush();
        }
        of(core).inputs = inputs;
    }

    private void simulatePart(NetCore part, Consumer<Throwable> onError) {
        if (takesPart(part)) {
            Throwable error = Guard.attempt(() -> part.hooks().simulationTick(part, rate.seconds()));
            if (error != null) {
                onError.accept(error);
            }
        }
    }

    private static void forEachPart(ActorCore core, Consumer<NetCore> action) {
        Stream.concat(Stream.of(core), core.components()).collect(toFixedList()).stream()
                .filter(Stepper::takesPart)
                .forEach(action);
    }

    private static boolean takesPart(NetCore part) {
        return part.type.steps && part.begunPlay && !part.isDestroyed();
    }

    /** Returns whether this side makes an actor's inputs. An actor that nobody controls must not be steered by the host's keys. */
    private boolean decidesHere(ActorCore core) {
        if (context.isClient) {
            return core.audience != Audience.OTHER;
        } else if (core.ownership.player() != null) {
            return core.ownership.seat() != null && core.ownership.client() == null;
        }
        ActorCore above = core;
        while (above != null && above.kind != ActorCore.Kind.BOT) {
            above = above.ownership.owner();
        }
        return above != null;
    }
}
