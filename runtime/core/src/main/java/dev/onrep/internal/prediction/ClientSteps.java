package dev.onrep.internal.prediction;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.protocol.InputPacket;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Stepper;
import dev.onrep.internal.world.WorldContext;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Runs a client's fixed steps by its {@link StepClock}, and makes the packets that take their inputs to the server. */
public final class ClientSteps {
    /** Without a report from the server, predicted steps stop this far beyond a round trip. That bounds a replay. */
    private static final double MOST_AHEAD_SECONDS = 1.25;

    /** The clock keeps its setting for this long without an echo, as between two lives of a pawn. */
    private static final long STALE_NANOS = 3 * Limits.SECOND;

    /** If the clock goes back by more steps than this, they are run again. Otherwise stepping waits for the clock. */
    private static final int MOST_STEPS_TO_WAIT = 3;

    /** Each packet repeats this many steps' inputs. Any earlier one would come too late. */
    private static final int REPEATED_STEPS = 3;

    private static final double SEND_EVERY_STEPS = 0.45;

    private final WorldContext context;
    private final Stepper stepper;
    private final Uplink uplink;
    private final ClientPrediction prediction;
    private final Timeline timeline;
    private final StepClock clock = new StepClock();
    private long step;
    private long reportNanos;
    private long syncedUntilNanos = -1;
    private long sentNanos;
    private int unsentSteps;
    private int firstUnconfirmed;

    /** The latest step whose inputs differ from those before, and those inputs. */
    private long changedStep;

    private List<Input> lastInputs = List.of();

    ClientSteps(WorldContext context, Uplink uplink, ClientPrediction prediction) {
        this.context = context;
        this.uplink = uplink;
        this.prediction = prediction;
        stepper = context.stepper;
        timeline = prediction.timeline;
    }

    void take(TickReport report) {
        long now = context.clock.networkNanos();
        reportNanos = report.step() >= timeline.base().step() ? now : reportNanos;
        if (report.echo() != TickReport.NO_ECHO && now <= syncedUntilNanos) {
            clock.takeEcho(report.step(), report.echo());
            syncedUntilNanos = now + STALE_NANOS;
        }
    }

    /** Returns whether steps are predicted at present, so that a call belongs after the last of them. */
    boolean isAhead() {
        return !prediction.actors.ahead().isEmpty() && timeline.hasReport();
    }

    /** Returns whether the server has run the last input that differed. */
    boolean isAtRest() {
        return !isAhead() || changedStep <= timeline.base().step();
    }

    /** {@return the last step that has been predicted, in the server's count, if steps are predicted at present} */
    public OptionalLong predictedStep() {
        return isAhead() ? OptionalLong.of(timeline.step()) : OptionalLong.empty();
    }

    /** Runs the steps that a tick has made due, up to {@code lastStep}. {@code reconcile} does any replay that has been asked for. */
    public void run(long elapsedNanos, long lastStep, Runnable reconcile) {
        StepRate rate = stepper.rate();
        clock.advance(elapsedNanos / 1e9 * rate.perSecond());
        long now = context.clock.networkNanos();
        if (isAhead()
                && (now > syncedUntilNanos || clock.now() < timeline.base().step())) {
            double behindSeconds = Math.min((now - reportNanos) / 1e9, MOST_AHEAD_SECONDS) + uplink.roundTripSeconds();
            clock.set(timeline.base().step() + 1 + behindSeconds * rate.perSecond());
            syncedUntilNanos = now + STALE_NANOS;
            step = Math.min(step, (long) clock.now());
            step = Math.max(step, (long) clock.now() - 1);
        }
        // The slack keeps a step that falls on a tick from being missed by a rounding error.
        double time = clock.now() + rate.stepAt(0);
        long due = (long) time;
        stepper.setClock(time);
        step = due < step - MOST_STEPS_TO_WAIT ? due : Math.max(step, due - StepRate.MOST_PER_TICK);
        while (step < Math.min(due, lastStep)) {
            step++;
            if (!isAhead()) {
                runStep(false);
            } else if (step > timeline.base().step()
                    && step - timeline.base().step() <= rate.stepsIn(MOST_AHEAD_SECONDS + uplink.roundTripSeconds())) {
                if (timeline.step() != step - 1) {
                    prediction.moveTo(step - 1);
                    reconcile.run();
                }
                runStep(true);
            }
        }
        step = due > lastStep ? due : step;
    }

    /** {@return the packet to send in this tick, if any} */
    public @Nullable InputPacket poll() {
        long now = context.clock.networkNanos();
        if (!prediction.needsReports()
                || (unsentSteps == 0
                        && now - sentNanos < SEND_EVERY_STEPS * stepper.rate().seconds() * 1e9)) {
            return null;
        }
        List<List<Input>> inputs = new ArrayList<>();
        for (long each = timeline.step();
                inputs.size() < Math.min(InputPacket.MOST_STEPS, unsentSteps + REPEATED_STEPS)
                        && timeline.inputs.containsKey(each);
                each--) {
            inputs.add(requireNonNull(timeline.inputs.get(each)).stream()
                    .map(PredictedCall::input)
                    .collect(toFixedList()));
        }
        sentNanos = now;
        unsentSteps = 0;
        ServerClock server = context.serverClock;
        double aheadSeconds = isAhead() ? stepper.drawnSeconds() - server.viewTime(server.viewSeconds(now / 1e9)) : 0;
        int aheadMillis = (int) Math.max(0, Math.min(InputPacket.MOST_AHEAD_MILLIS, Math.round(1000 * aheadSeconds)));
        return new InputPacket(clock.stamp(), aheadMillis, timeline.step(), inputs, nextUnconfirmed());
    }

    /** Returns the actors to ask about, which take turns if there are too many. One that has just had a state needs no answer. */
    private List<Long> nextUnconfirmed() {
        List<Long> all = prediction.actors.all().stream()
                .filter(actor -> actor.needsConfirmation
                        && !(actor.isAhead()
                                && !actor.isGone()
                                && actor.confirmed.includes(
                                        new Progress(timeline.base().step(), 0)))
                        && actor.isUnconfirmed())
                .map(actor -> actor.replica.id)
                .collect(toFixedList());
        firstUnconfirmed = firstUnconfirmed + InputPacket.MOST_DOUBTS < all.size()
                ? firstUnconfirmed + InputPacket.MOST_DOUBTS / 2 + 1
                : 0;
        return all.subList(firstUnconfirmed, Math.min(all.size(), firstUnconfirmed + InputPacket.MOST_DOUBTS));
    }

    private void runStep(boolean predicts) {
        if (stepper.isEmpty() && !predicts) {
            return;
        }
        List<ActorCore> actors = stepper.beginStep();
        List<Stepper.Offer> offers = stepper.produce(actors);
        if (predicts) {
            noteChange(offers);
            prediction.step(step, offers);
            unsentSteps++;
        }
        // What this client has made for itself is never replayed.

        for (ActorCore actor : actors) {
            if (!actor.isReplica() || actor.id < 0) {
                stepper.simulate(actor, context.faults::thrown);
            }
        }

        stepper.endStep();
    }

    private void noteChange(List<Stepper.Offer> offers) {
        List<Input> inputs = offers.stream().map(Stepper.Offer::withoutViewTime).collect(toFixedList());
        changedStep = inputs.equals(lastInputs) ? Math.min(changedStep, step) : step;
        lastInputs = inputs;
    }
}
