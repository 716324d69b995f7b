package dev.onrep.internal.prediction;

/** A position in one client's predictions: the last step, and the number of reliable calls. One step alone has 0 calls, and one call step 0. */
record Progress(long step, long calls) {
    static final Progress NONE = new Progress(0, 0);

    boolean includes(Progress other) {
        return step >= other.step && calls >= other.calls;
    }

    Progress max(Progress other) {
        return includes(other) ? this : new Progress(Math.max(step, other.step), Math.max(calls, other.calls));
    }
}
