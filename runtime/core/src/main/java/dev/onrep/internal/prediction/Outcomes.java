package dev.onrep.internal.prediction;

import static dev.onrep.internal.platform.Platform.toFixedList;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.protocol.CallOutcome;
import dev.onrep.internal.protocol.TickReport;
import dev.onrep.internal.world.Effect;
import java.util.ArrayDeque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Plays the effects of a client's predictions, and settles those and its spawns by what the server's runs have done. */
final class Outcomes {
    /** A report settles all that it includes, once every outcome before it has come through the stream. */
    private record Watermark(Progress done, long outcomes) {}

    private static final int MOST_WATERMARKS = 256;

    private final Faults faults;
    private final PredictedSpawns spawns;

    /** The calls that have played an effect, and the inputs that have spawned, by their numbers. */
    private final Map<Long, PredictedCall> awaited = new LinkedHashMap<>();

    private final ArrayDeque<Watermark> watermarks = new ArrayDeque<>();
    private final ArrayDeque<Runnable> due = new ArrayDeque<>();
    private long received;

    Outcomes(Faults faults, PredictedSpawns spawns) {
        this.faults = faults;
        this.spawns = spawns;
    }

    boolean isEmpty() {
        return awaited.isEmpty();
    }

    /** Queues the effects that a run of a call has reached for the first time. */
    void ran(PredictedCall call) {
        Map<String, Effect> effects = call.running.effects();
        if (effects.size() > call.played
                || (call.number < 0 && !call.running.spawns().isEmpty())) {
            effects.values().stream().skip(call.played).forEach(effect -> due.add(effect.play()));
            call.played = effects.size();
            awaited.put(call.number, call);
        }
    }

    void take(CallOutcome outcome) {
        received++;
        settle(outcome);
    }

    void take(TickReport report) {
        if (!awaited.isEmpty()) {
            if (watermarks.size() == MOST_WATERMARKS) {
                watermarks.removeLast();
            }
            watermarks.add(new Watermark(new Progress(report.step(), report.calls()), report.outcomes()));
        }
    }

    /** Refuses the effects and spawns of the calls that the server has run without sending an outcome. */
    void settleReported() {
        while (!watermarks.isEmpty() && watermarks.element().outcomes <= received) {
            Progress done = watermarks.remove().done;
            refuse(call -> done.includes(call.progress()));
        }
    }

    /** Refuses an earlier input with the same number, made before the clock went back, since one outcome can settle only one of the two. */
    void refuseDuplicate(PredictedCall input) {
        if (awaited.containsKey(input.number)) {
            refuse(input.number);
        }
    }

    void refuse(Predicate<PredictedCall> which) {
        awaited.values().stream().filter(which).collect(toFixedList()).forEach(call -> refuse(call.number));
    }

    /** Runs the game's effects. One may make a predicted call, whose own then join the queue. */
    void runDue() {
        while (!due.isEmpty()) {
            faults.guard(due.remove()::run);
        }
    }

    private void refuse(long number) {
        settle(new CallOutcome(number, List.of(), List.of()));
    }

    private void settle(CallOutcome outcome) {
        spawns.settle(outcome);
        PredictedCall call = awaited.remove(outcome.call());
        if (call != null) {
            call.running.effects().forEach((key, effect) -> {
                if (!outcome.effects().contains(key)) {
                    due.add(effect.refused());
                }
            });
        }
    }
}
