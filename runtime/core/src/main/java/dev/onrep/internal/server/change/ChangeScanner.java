package dev.onrep.internal.server.change;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IntList;
import dev.onrep.internal.collection.Differ;
import dev.onrep.internal.prediction.AckEncoder;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.schema.BuiltIn;
import dev.onrep.internal.schema.Field;
import dev.onrep.internal.schema.FieldRule;
import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.world.Stepping;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.spi.DirtyMask;
import dev.onrep.wire.EncodedValue;
import dev.onrep.wire.Encoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Compares live actors with their rows, and stamps what differs. A round compares the actors that were flushed, and the awake ones
 * that some client holds and that are due. All others cost nothing.
 */
public final class ChangeScanner {
    /** The x and the z of the location, which are what usually changes among the built-in fields. */
    private static final long LOCATION_ENDS = 0b101L << BuiltIn.TRANSFORM;

    /** The slots of the actors in which this round found something that a client might see. */
    public final IntList changed = new IntList();

    final Stamper stamper;

    /** The actors that a client has gained, and whose rows are out of date if they are awake. */
    final List<TrackedActor> newlyHeld = new ArrayList<>();

    private final ActorTable actors;
    private final Round round;
    private final ChangeDetector detector;
    private final Differ differ;
    private final AckEncoder acks;
    private final WorldPlaces worldPlaces;
    private final MotionTracker motions = new MotionTracker();
    private final List<TrackedActor> forced = new ArrayList<>();
    private final List<TrackedActor> aboutToSpawn = new ArrayList<>();
    private final long[] changes = new long[Page.ROWS];

    /** Nothing reads this field. Storing to it keeps the compiler from dropping the prefetching loads. */
    long readAhead;

    public ChangeScanner(WorldContext context, ActorTable actors, Round round) {
        this.actors = actors;
        this.round = round;
        stamper = new Stamper(round, context.faults);
        detector = new ChangeDetector(context.actors, context.limits);
        differ = new Differ(new Encoder(context.actors, context.limits.nesting(), context.limits.stateBytes()));
        acks = new AckEncoder(context.actors, context.limits);
        worldPlaces = new WorldPlaces(context, round);
    }

    /** Counts a channel that a client has gained for an actor. */
    public void addChannel(TrackedActor actor) {
        if (actor.channels++ == 0) {
            actors.listIfKnown(actor);
            actors.noteUsed(actor);
            newlyHeld.add(actor);
        } else {
            renew(actor);
        }
    }

    /**
     * Has an actor with an update frequency compared in the next scan. A client may now see it, and its row may hold values that have come
     * and gone while it was hidden.
     */
    public void renew(TrackedActor actor) {
        if (!actor.renewed && actor.isSampled()) {
            actor.renewed = true;
            newlyHeld.add(actor);
        }
    }

    /** {@return after the scan, whether an actor's row is recent enough for a client that has gained the actor in this round} */
    public boolean isFresh(TrackedActor actor) {
        return actor.isFresh(round);
    }

    /** Counts a channel that a client has lost. An actor without channels is no longer scanned. */
    public void removeChannel(TrackedActor actor) {
        if (--actor.channels == 0 && actor.isTracked()) {
            actor.page.held &= ~(1L << actor.row());
        }
    }

    /** Finds this round's changes. {@code onChanged} gets each changed awake actor's slot at once, while its row is in the CPU's cache. */
    public void scan(IntConsumer onChanged) {
        changed.clear();
        motions.beginTick(round.tick(), round.nowNanos());
        for (int i = actors.awakePages.next(0); i >= 0; i = actors.awakePages.next(i + 1)) {
            actors.pages[i].compared = 0;
        }
        for (int i = 0; i < forced.size(); i++) {
            TrackedActor actor = forced.get(i);
            if (!compare(actor.page, actor.row(), DirtyMask.UNKNOWN)) {
                // A CUSTOM field may have been switched, which was stamped before this comparison.
                changed.add(actor.slot);
            }
        }
        forced.clear();
        worldPlaces.scan(changed, motions.tickSeconds());
        for (int i = 0; i < newlyHeld.size(); i++) {
            TrackedActor actor = newlyHeld.get(i);
            if (actor.isAwake() && !actor.wasCompared(round)) {
                compare(actor.page, actor.row(), DirtyMask.UNKNOWN);
            }
        }
        for (int i = actors.awakePages.next(0); i >= 0; i = actors.awakePages.next(i + 1)) {
            Page page = actors.pages[i];
            long rows = page.takeDue(round.nowNanos()) & ~page.compared;
            if (rows != 0) {
                scan(page, rows, onChanged);
            }
        }
    }

    /** {@return after the scan, whether an actor's row is as recent as its dormancy and frequency promise} Only then may it be sent. */
    public boolean isCurrent(TrackedActor actor) {
        return !actor.isAwake() || Page.has(actor.page.held, actor.row()) || actor.wasCompared(round);
    }

    /** {@return after the scan, whether an actor's row has the live value of a field} */
    public boolean hasLiveValue(TrackedActor holder, Field field) {
        if (holder.root.wasCompared(round)) {
            return true;
        }
        FieldValues live = new FieldValues(holder.layout);
        detector.compare(holder.core.object(), live, new ChangeDetector.Listener() {
            @Override
            public void changed(Field any, long previousPacked, @Nullable EncodedValue previous) {}

            @Override
            public boolean skips(Field other) {
                return other.index() != field.index();
            }
        });
        return holder.agrees(field, live);
    }

    /**
     * Has {@link #freeze} read the transform of an actor whose spawn may be sent in this round. A spawn has it even if movement does not
     * replicate.
     */
    public void prepareSpawn(TrackedActor actor) {
        if (actor.spawnReadRound != round.number() && !actor.page.replicatesMovement(actor.row())) {
            actor.spawnReadRound = round.number();
            aboutToSpawn.add(actor);
        }
    }

    /** Makes the last writes to the rows. From here to the end of the round they are only read. */
    public void freeze() {
        for (int i = 0; i < aboutToSpawn.size(); i++) {
            TrackedActor actor = aboutToSpawn.get(i);
            // With events pending, the built-in fields may name an owner that the round does not know of.
            if (!actor.hasEvents) {
                detector.compare(
                        actor.core.object(),
                        actor.page.values,
                        actor.row(),
                        true,
                        false,
                        stamper.at(actor.page, actor.row()));
            }
        }
        aboutToSpawn.clear();
        if (!newlyHeld.isEmpty()) {
            newlyHeld.removeIf(this::startScanning);
        }
    }

    /** Keeps an attached actor's {@link WorldPlace} from now on, for a client that may not have its parent. */
    public void followInWorld(TrackedActor actor) {
        worldPlaces.follow(actor);
    }

    public void endRound() {
        actors.removeDestroyed();
        worldPlaces.endRound();
    }

    /** {@return the tick length that the server announces to clients} */
    public double tickSeconds() {
        return motions.tickSeconds();
    }

    /** {@return the longest time between two comparisons of any awake actor that a client holds} */
    public long longestIntervalNanos() {
        long longest = 0;
        for (int i = actors.awakePages.next(0); i >= 0; i = actors.awakePages.next(i + 1)) {
            longest = Math.max(longest, actors.pages[i].longestIntervalNanos());
        }
        return longest;
    }

    /** Has this round's scan compare an actor, whatever its dormancy and frequency. */
    void force(TrackedActor actor) {
        if (actor.forcedRound != round.number()) {
            actor.forcedRound = round.number();
            actor.hasState = true;
            forced.add(actor);
        }
    }

    /** Fills the row of a placed actor with the values that each client builds, so that {@code explain} can detect a forgotten flush. */
    void fillPristine(TrackedActor actor) {
        detector.compare(
                actor.core.object(), actor.page.values, actor.row(), true, true, stamper.at(actor.page, actor.row()));
    }

    /** Returns false for an actor that got its channel after the scan, and so must be caught up in the next round. */
    private boolean startScanning(TrackedActor actor) {
        if (actor.channels > 0 && actor.isTracked()) {
            if (!isCurrent(actor) || !isFresh(actor)) {
                return false;
            }
            actor.page.held |= 1L << actor.row();
        }
        actor.renewed = false;
        return true;
    }

    private void scan(Page page, long due, IntConsumer onChanged) {
        long declared = page.scanner.scan(due, changes, differ);
        long rows = page.layout.predicts()
                ? due
                : declared | (due & (page.builtInsChanged | page.inMotion | page.hasMembers | page.resimulated));
        // This loop prefetches many rows at once, which the next loop would load one by one.
        for (long left = rows; left != 0; left &= left - 1) {
            int row = Long.numberOfTrailingZeros(left);
            readAhead += page.note(row, Page.RECENT);
            long fields = (changes[row] & Long.MAX_VALUE) << BuiltIn.COUNT
                    | (Page.has(page.builtInsChanged, row) ? LOCATION_ENDS : 0);
            for (; fields != 0; fields &= fields - 1) {
                int field = Long.numberOfTrailingZeros(fields);
                readAhead += page.stamp(row, field) + page.steps.step(row, field, 0);
            }
        }
        for (; rows != 0; rows &= rows - 1) {
            int row = Long.numberOfTrailingZeros(rows);
            if (compare(page, row, changes[row])) {
                onChanged.accept(page.firstSlot + row);
            }
        }
    }

    /**
     * Returns whether anything changed that a client might see. The mask has the declared primitives that differ, or says that any field
     * may.
     */
    private boolean compare(Page page, int row, long dirtyMask) {
        long bit = 1L << row;
        boolean builtIns = (page.builtInsChanged & bit) != 0;
        boolean smooths = !page.layout.smoothed().isEmpty();
        boolean moves = (page.replicatesMovement & (smooths ? -1 : page.builtInsChanged | page.inMotion) & bit) != 0
                && page.values.hasCompared(row);
        page.inMotion &= page.replicatesMovement;
        page.builtInsChanged &= ~bit;
        page.compared |= bit;

        AddedComponents added = (page.hasAdded & bit) == 0 ? null : page.actors[row].added;
        boolean predicts = page.layout.predicts() || (added != null && added.predicts);
        boolean componentsChanged = added != null && compareComponents(page.actors[row], added, predicts);
        detector.takeNumbers(page.values, row, dirtyMask, stamper.at(page, row));
        stamper.hasVisibleChange |= componentsChanged;
        if (builtIns || dirtyMask < 0) {
            detector.compare(page.objects[row], page.values, row, builtIns, dirtyMask < 0, stamper);
        }
        if (moves) {
            motions.refresh(page, row, stamper);
        }
        if (predicts) {
            refreshAck(page.actors[row]);
        }
        if ((page.resimulated & bit) != 0) {
            refreshResimulation(page.actors[row], dirtyMask < 0);
        }
        if (smooths) {
            page.actors[row].core.noteSampled();
        }
        if (stamper.hasVisibleChange) {
            changed.add(page.firstSlot + row);
        }
        return stamper.hasVisibleChange;
    }

    private boolean compareComponents(TrackedActor actor, AddedComponents added, boolean predicts) {
        boolean anyChanged = added.changedRound == round.number();
        actor.needsAck |= anyChanged;
        for (int i = 0; i < added.members.size(); i++) {
            TrackedActor member = added.members.get(i);
            detector.compare(
                    member.core.object(),
                    member.page.values,
                    member.row(),
                    false,
                    true,
                    stamper.at(member.page, member.row()));
            if (predicts) {
                member.needsAck |= actor.needsAck;
                refreshAck(member);
            }
            member.core.noteSampled();
            anyChanged |= stamper.hasVisibleChange;
        }
        return anyChanged;
    }

    private void refreshAck(TrackedActor actor) {
        RpcEndpoint owner = actor.root.owner;
        if (owner != null && (actor.needsAck || stamper.hasVisibleChange)) {
            actor.needsAck = false;
            // The row is shared by all clients, so the ack leaves out the fields that have a visibleIf method.
            Predicate<Field> isShown = field -> actor.componentEndedIn(field.index()) == Round.NEVER
                    && FieldRule.hiding(
                                    field,
                                    actor.audienceOf(owner),
                                    false,
                                    false,
                                    actor.isFieldOn(field.index()),
                                    actor.page.replicatesMovement(actor.row()))
                            == null;
            stamper.set(
                    BuiltIn.PREDICTION_ACK,
                    acks.encode(
                            actor.layout,
                            actor.page.values,
                            actor.row(),
                            actor.root == actor ? owner.reliableCallsTaken() : 0,
                            isShown));
        }
    }

    private void refreshResimulation(TrackedActor actor, boolean mayHaveOtherSetting) {
        Stepping stepping = requireNonNull(actor.actor().stepping());
        if (mayHaveOtherSetting
                || stamper.hasVisibleChange
                || !stepping.inputs().equals(actor.sharedInputs)) {
            actor.sharedInputs = stepping.inputs();
            Predicate<Field> isShown = field -> field.isPublic()
                    && actor.componentEndedIn(field.index()) == Round.NEVER
                    && (!BuiltIn.isTransform(field.index()) || actor.page.replicatesMovement(actor.row()));
            stamper.set(
                    BuiltIn.RESIMULATION, acks.encode(actor.layout, actor.page.values, actor.row(), stepping, isShown));
        }
    }
}
