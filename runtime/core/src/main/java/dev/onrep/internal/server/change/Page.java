package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.state.DirtyMaskScanner;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.NetCore;
import dev.onrep.spi.NetObject;
import dev.onrep.wire.EncodedValue;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Up to 64 actors or added components of one class, a row for each. A row has each field's value as it travels, and its
 * {@link Stamps stamp}. A set of rows is the bits of a long, so a round passes over many at once. Other packages can only read.
 */
public final class Page {
    /** A field counts as recent for at least this many rounds after a change. */
    public static final int RECENT_ROUNDS = 16;

    static final int ROW_BITS = 6;
    static final int ROWS = 1 << ROW_BITS;

    /** The note on a row that has a bit for each field that has changed lately. The last bit stands for all further fields. */
    static final int RECENT = 0;

    /** The note on a row that has the tick of its last move. */
    static final int MOVED_TICK = 1;

    private static final int NOTES = 2;

    /** Tick lengths are floats, so a due time that falls on a tick may be missed by a rounding error. */
    private static final long SLACK_NANOS = 100_000;

    public final ClassLayout layout;

    /** A small number that identifies the class within the level. */
    public final int classNumber;

    public final int fieldCount;
    public final boolean isForComponents;
    public final RecentSteps steps;

    final int firstSlot;
    private final boolean hasHook;
    final boolean dependsOnAudience;
    final FieldValues values;
    final DirtyMaskScanner scanner;

    NetObject[] objects = {};
    TrackedActor[] actors = {};

    /** Whether the class is among the table's used ones. */
    boolean isUsed;

    // Sets of rows.
    long awake;
    long hasFrequency;
    long replicatesMovement;
    long inMotion;
    long builtInsChanged;
    long resimulated;
    long hasAdded;

    /** The rows that have an added component now, and those that have ever had one with a {@code preReplication} hook. */
    long hasMembers;

    long hasAddedHook;

    /** The rows that some client holds, and that the scan therefore keeps current. */
    long held;

    /** The awake rows that this round has compared one by one. */
    long compared;

    private long used;

    /** For each row when its next comparison is due, and the time between two. */
    private long[] schedule = {};

    Page(ClassLayout layout, int classNumber, int firstSlot, boolean hasHook, boolean isForComponents) {
        this.layout = layout;
        this.classNumber = classNumber;
        this.firstSlot = firstSlot;
        this.hasHook = hasHook;
        dependsOnAudience =
                layout.predicts() || layout.declaredFields().stream().anyMatch(Field::dependsOnAudience);
        this.isForComponents = isForComponents;
        values = new FieldValues(layout, 1, NOTES);
        scanner = new DirtyMaskScanner(values);
        fieldCount = layout.fieldCount();
        steps = new RecentSteps(fieldCount);
    }

    public static int rowOf(int slot) {
        return slot & (ROWS - 1);
    }

    public TrackedActor actor(int row) {
        return actors[row];
    }

    /** {@return a primitive field's value} */
    public long packed(int row, int field) {
        return values.cell(row, 2 * field);
    }

    /** {@return the value of a field that is not primitive} */
    public EncodedValue encoded(int row, int field) {
        return requireNonNull(values.encoded(row, field));
    }

    /** {@return a field's stamp, which is 0 while it has never had a value that could be encoded} */
    public long stamp(int row, int field) {
        return values.cell(row, 2 * field + 1);
    }

    /** {@return a bit for each field that changed after a recent baseline} The last bit says only that fields from 63 on may have. */
    public long changedSince(int row, long baseline) {
        long recent = note(row, RECENT);
        long changed = recent & Long.MIN_VALUE;
        for (long left = recent & Long.MAX_VALUE; left != 0; left &= left - 1) {
            int field = Long.numberOfTrailingZeros(left);
            changed |= (baseline - Stamps.round(stamp(row, field))) >>> 63 << field;
        }
        return changed;
    }

    /** {@return a bit for each field that has changed in the last 16 rounds, and perhaps for some that changed before} */
    public long mayHaveChanged(int row) {
        return note(row, RECENT);
    }

    /** {@return a bit for each of the last 16 rounds in which a field changed, with the lowest for the present one} */
    public int changeRounds(int row, int field, long now) {
        long stamp = stamp(row, field);
        return stamp == 0 ? 0 : steps.rounds(row, field, now - Stamps.round(stamp));
    }

    /** {@return false for a {@code CUSTOM} field that is switched off} */
    public boolean isOn(int row, Field field) {
        return !layout.hasCustom() || !field.isCustom() || actors[row].isFieldOn(field.index());
    }

    /** {@return the same as {@link TrackedActor#componentEndedIn}} For most rows this avoids loading the actor. */
    public long componentEndedIn(int row, int field) {
        return has(hasAdded, row) ? actors[row].componentEndedIn(field) : Round.NEVER;
    }

    public boolean replicatesMovement(int row) {
        return has(replicatesMovement, row);
    }

    /** {@return whether an actor has ever gained or lost a component} */
    public boolean hasComponentHistory(int row) {
        return has(hasAdded, row);
    }

    static boolean has(long rows, int row) {
        return (rows & (1L << row)) != 0;
    }

    boolean isFull() {
        return used == -1;
    }

    /** The arrays grow with the rows in use, so that a class with few actors pays for few. */
    TrackedActor add(NetCore core, @Nullable TrackedActor root) {
        int row = Long.numberOfTrailingZeros(~used);
        if (row == objects.length) {
            int rows = Math.max(1, 4 * row);
            objects = Arrays.copyOf(objects, rows);
            actors = Arrays.copyOf(actors, rows);
            schedule = Arrays.copyOf(schedule, 2 * rows);
            values.resize(rows);
            steps.resize(rows);
        }
        used |= 1L << row;
        actors[row] = new TrackedActor(core, root, this, row);
        objects[row] = core.object();
        scanner.put(row, core.object());
        return actors[row];
    }

    void freeRow(int row) {
        used &= ~(1L << row);
        awake &= used;
        held &= used;
        inMotion &= used;
        hasAdded &= used;
        resimulated &= used;
        hasMembers &= used;
        hasAddedHook &= used;
        values.clear(row);
        steps.clear(row);
        scanner.clear(row);
        Arrays.fill(objects, row, row + 1, null);
        Arrays.fill(actors, row, row + 1, null);
        Arrays.fill(schedule, 2 * row, 2 * row + 2, 0);
    }

    /** Applies an actor's settings. A shorter interval brings its next comparison forward. */
    void configure(int row, boolean isAwake, long intervalNanos, boolean movementReplicates) {
        schedule[2 * row] -= Math.max(0, schedule[2 * row + 1] - intervalNanos);
        schedule[2 * row + 1] = intervalNanos;
        hasFrequency = with(hasFrequency, row, intervalNanos > 0);
        replicatesMovement = with(replicatesMovement, row, movementReplicates);
        awake = with(awake, row, isAwake);
        builtInsChanged |= 1L << row;
    }

    AddedComponents componentsOf(TrackedActor actor) {
        actor.added = actor.added == null ? new AddedComponents() : actor.added;
        hasAdded |= 1L << actor.row();
        return actor.added;
    }

    /** Returns the rows that have a {@code preReplication} hook to run. */
    long withHooks() {
        return hasHook ? -1 : hasAddedHook;
    }

    void noteMembers(int row, AddedComponents added) {
        hasMembers = with(hasMembers, row, !added.members.isEmpty());
    }

    /** Returns the awake rows that a client holds, less those that their update frequency does not yet make due. */
    long due(long nowNanos) {
        long rows = awake & held;
        for (long timed = rows & hasFrequency; timed != 0; timed &= timed - 1) {
            int row = Long.numberOfTrailingZeros(timed);
            rows &= ~((nowNanos + SLACK_NANOS - schedule[2 * row]) >>> 63 << row);
        }
        return rows;
    }

    /** Like {@link #due}, and schedules their next turn. */
    long takeDue(long nowNanos) {
        long rows = due(nowNanos);
        for (long timed = rows & hasFrequency; timed != 0; timed &= timed - 1) {
            int at = 2 * Long.numberOfTrailingZeros(timed);
            long onBeat = schedule[at] + schedule[at + 1];
            schedule[at] = onBeat > nowNanos ? onBeat : nowNanos + schedule[at + 1];
        }
        return rows;
    }

    long intervalNanos(int row) {
        return schedule[2 * row + 1];
    }

    long longestIntervalNanos() {
        long longest = 0;
        for (long rows = awake & held & hasFrequency; rows != 0; rows &= rows - 1) {
            longest = Math.max(longest, intervalNanos(Long.numberOfTrailingZeros(rows)));
        }
        return longest;
    }

    /** Stores a stamp. A field's first change in an epoch also drops the fields that are no longer recent from the row's mask. */
    void setStamp(int row, int field, long stamp) {
        long recent = Stamps.inSameEpoch(stamp(row, field), stamp)
                ? note(row, RECENT)
                : changedSince(row, Stamps.round(stamp) - RECENT_ROUNDS);
        values.setCell(row, 2 * field + 1, stamp);
        setNote(row, RECENT, recent | (1L << Math.min(field, Long.SIZE - 1)));
    }

    long note(int row, int kind) {
        return values.cell(row, 2 * fieldCount + kind);
    }

    void setNote(int row, int kind, long value) {
        values.setCell(row, 2 * fieldCount + kind, value);
    }

    private static long with(long rows, int row, boolean member) {
        return member ? rows | (1L << row) : rows & ~(1L << row);
    }
}
