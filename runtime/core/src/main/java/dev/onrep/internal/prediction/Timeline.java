package dev.onrep.internal.prediction;

import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a client has run ahead of the server: its calls and steps after the <em>base</em>, which is as far as the server is known to have come. */
final class Timeline {
    /** The reports of this many ticks are kept, for states that come late. */
    private static final int KEPT_REPORTS = 256;

    /** Oldest first. */
    final ArrayDeque<PredictedCall> calls = new ArrayDeque<>();

    /** This client's own inputs, by step. A step that it has skipped has no entry. */
    final TreeMap<Long, List<PredictedCall>> inputs = new TreeMap<>();

    private final TreeMap<Long, Progress> reports = new TreeMap<>();
    private Progress base = Progress.NONE;
    private long step;

    Progress base() {
        return base;
    }

    /** Returns the last step that has been predicted. */
    long step() {
        return Math.max(step, base.step());
    }

    void setStep(long last) {
        step = last;
    }

    boolean hasReport() {
        return !reports.isEmpty();
    }

    void noteReport(long tick, Progress reported) {
        reports.put(tick, reported);
        if (reports.size() > KEPT_REPORTS) {
            reports.pollFirstEntry();
        }
    }

    /** Returns the runs that the states of a tick are sure to include. */
    Progress at(long tick) {
        Map.Entry<Long, Progress> latest = reports.floorEntry(tick);
        return latest == null ? Progress.NONE : latest.getValue();
    }

    /** Drops what the server has done. Returns false if it has run a step before a call that this client ran first. */
    boolean advance(Progress done) {
        long stepBefore = base.step();
        base = base.max(done);
        while (!calls.isEmpty() && calls.element().number <= base.calls()) {
            calls.remove();
        }
        inputs.headMap(base.step(), true).clear();
        return calls.isEmpty()
                || calls.element().step == 0
                || calls.element().step >= base.step()
                || base.step() == stepBefore;
    }
}
