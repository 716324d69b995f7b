package dev.onrep.internal.prediction;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.world.NetCore;
import java.util.ArrayDeque;
import java.util.function.IntPredicate;

/**
 * The predicted history of one actor or added component: its state at the timeline's base, and after each later run that changed it.
 *
 * <p>The base is the server's state if this client has one that includes every run before it. Otherwise a packet is lost or late, and
 * the base is what was predicted there. So all actors replay from one moment, and no run counts twice.
 */
final class Track {
    private record Entry(Progress run, Snapshot after) {}

    /** If this many states in a row have come too late to replay from, the next is taken anyway. */
    private static final int MOST_LATE_STATES = 30;

    final Replica replica;
    private final NetCore core;
    private final ClassLayout layout;
    private final Snapshots snapshots;
    private final ArrayDeque<Entry> history = new ArrayDeque<>();
    private final IntPredicate sent = this::isSent;
    private final IntPredicate hidden = this::isHidden;
    private final IntPredicate all = this::rollsBack;

    private Snapshot server;
    private Snapshot base;

    /** What the object held when it was last read or written here. */
    private Snapshot present;

    /** The object's fields from before the running replay, for those that the server does not send. */
    private Snapshot beforeReplay;

    /** The runs before the base that have changed the object. A state of the server's must include them to take the base's place. */
    private Progress needed = Progress.NONE;

    private int lateStates;

    Track(Replica replica, Snapshots snapshots) {
        this.replica = replica;
        this.snapshots = snapshots;
        core = requireNonNull(replica.core);
        layout = replica.layout;
        present = snapshots.take(core, Snapshot.blank(layout));
        server = present;
        base = present;
        beforeReplay = present;
    }

    Snapshot read() {
        present = snapshots.take(core, present);
        return present;
    }

    /** Notes what a run has made of the object. */
    void record(Progress run) {
        Snapshot before = history.isEmpty() ? base : history.getLast().after;
        if (read() != before) {
            history.add(new Entry(run, present));
        }
    }

    /** Moves the base past the runs that the server has done. */
    void advance(Progress done) {
        while (!history.isEmpty() && done.includes(history.element().run)) {
            Entry entry = history.remove();
            needed = differ(base, entry.after) ? needed.max(entry.run) : needed;
            base = entry.after;
        }
    }

    /**
     * Takes the state that the object has just been assigned, and returns whether that calls for a replay.
     *
     * @param included the runs that the state includes
     */
    boolean takeServersState(Progress included) {
        Snapshot earlier = server;
        Snapshot predicted = base;
        server = replica.root.isOpen() ? read() : server;
        lateStates = included.includes(needed) ? 0 : lateStates + (differ(server, earlier) ? 1 : 0);
        if (lateStates > MOST_LATE_STATES) {
            forgetRuns();
        }
        boolean isLate = !included.includes(needed);
        base = predicted.with(server, field -> isSent(field) && (!isLate || predicted.hasSame(field, earlier)));
        for (int i = 0; base != predicted && i < layout.fieldCount(); i++) {
            if (!snapshots.agree(layout, i, base, predicted)) {
                return true;
            }
        }
        return false;
    }

    /** Forgets all runs ahead of a replay. Another actor's ack may move the base before that, and must not find them. */
    void discardRuns() {
        history.clear();
        forgetRuns();
    }

    /** Lets the next state of the server's count, whatever it includes. */
    private void forgetRuns() {
        needed = Progress.NONE;
        lateStates = 0;
    }

    /** Puts the prediction back in place of the server's state, which has agreed with it. */
    void resume() {
        restore(history.isEmpty() ? base : history.getLast().after, sent);
        markUnconfirmed();
    }

    void rollBack() {
        beforeReplay = read();
        history.clear();
        restoreLossyFields();
        restore(base, all);
    }

    /** Writes the base to the fields in which a snapshot may not show what a run has changed. */
    void restoreLossyFields() {
        for (Field field : layout.lossyFields()) {
            if (present.hasSame(field.index(), base) && isSent(field.index())) {
                snapshots.restore(core.object(), field, base);
            }
        }
    }

    /** Gives the fields that the server does not send their values of an earlier moment. */
    void restoreHidden(Snapshot earlier) {
        restore(earlier, hidden);
    }

    /** A field that the server does not send keeps the effect of each run once. */
    void endReplay() {
        restoreHidden(beforeReplay);
        markUnconfirmed();
    }

    /** Has the next assignment write each field that does not hold the server's value. */
    void markUnconfirmed() {
        for (int i = 0; present != server && i < layout.fieldCount(); i++) {
            if (!present.hasSame(i, server)) {
                replica.markStale(i);
            }
        }
        for (Field field : layout.lossyFields()) {
            replica.markStale(field.index());
        }
    }

    /** Returns whether the server's state is known to be other than the base, now that it includes some runs. */
    boolean isMispredicted(Progress included) {
        return included.includes(needed) && differ(base, server);
    }

    /** Returns whether any prediction has yet to be confirmed or taken back. */
    boolean isUnconfirmed() {
        return differ(base, server) || history.stream().anyMatch(entry -> differ(entry.after, server));
    }

    private void restore(Snapshot wanted, IntPredicate fields) {
        Snapshot next = present.with(wanted, fields);
        if (next == present) {
            return;
        }
        // The parent goes first, because breaking a cycle needs the place that the actor has had until now.
        restore(BuiltIn.PARENT, next);
        for (int i = 0; i < layout.fieldCount(); i++) {
            if (i != BuiltIn.PARENT) {
                restore(i, next);
            }
        }
        present = next;
    }

    private void restore(int field, Snapshot wanted) {
        if (!present.hasSame(field, wanted)) {
            snapshots.restore(core.object(), layout.field(field), wanted);
        }
    }

    private boolean differ(Snapshot first, Snapshot second) {
        for (int i = 0; first != second && i < layout.fieldCount(); i++) {
            if (!first.hasSame(i, second) && isSent(i)) {
                return true;
            }
        }
        return false;
    }

    /** No prediction changes an actor's owner, its settings or its components. */
    private boolean rollsBack(int field) {
        return field >= BuiltIn.TRANSFORM && field != layout.destroyedField();
    }

    /** A placed actor without a channel has the server's values already, as far as this client may know. */
    private boolean isSent(int field) {
        return rollsBack(field) && (!replica.root.isOpen() || replica.isVisible(layout.field(field)));
    }

    private boolean isHidden(int field) {
        return rollsBack(field) && !isSent(field);
    }
}
