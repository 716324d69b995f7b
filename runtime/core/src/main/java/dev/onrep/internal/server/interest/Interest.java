package dev.onrep.internal.server.interest;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.IndexSet;
import dev.onrep.internal.base.IntList;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.schema.Audience;
import dev.onrep.internal.server.change.ActorEvents;
import dev.onrep.internal.server.change.ActorTable;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.channel.Channel;
import dev.onrep.internal.server.channel.Channels;
import dev.onrep.internal.server.visibility.Clearance;
import dev.onrep.internal.server.visibility.VisibilityGate;
import dev.onrep.internal.world.ActorCore;
import dev.onrep.internal.world.Verdict;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Keeps each client's channels in line with the gate's verdicts, while asking for as few verdicts as it can. An event is handled in its
 * round. Scans of the grid find gradual movement, and polls find an override's new result. Both are spread over rounds.
 */
public final class Interest {
    public static final long SCAN_NANOS = Limits.SECOND / 5;
    public static final long POLL_NANOS = Limits.SECOND / 2;

    private static final long GRACE_NANOS = Limits.SECOND;

    /**
     * The most pairs of a viewer and an actor that one period of polls checks, among the actors whose override has never reached beyond its
     * cull distance.
     */
    private static final int POLLED_PAIRS = 16_384;

    /** Changed actors with an override are checked for all viewers at once, unless a round has more pairs of actor and viewer than this. */
    private static final int CHANGED_PAIRS = 1024;

    private final ActorTable actors;
    private final VisibilityGate gate;
    private final Round round;
    private final RelevancyIndex index = new RelevancyIndex();
    private final IndexSet near = new IndexSet();

    private final Candidates candidates = new Candidates();

    /** The slots that one poll asks about. */
    private final IntList asked = new IntList();

    private int viewerCount;
    private boolean anyPolled;

    public Interest(ActorTable actors, VisibilityGate gate, Round round) {
        this.actors = actors;
        this.gate = gate;
        this.round = round;
    }

    /** Indexes the actors that have moved or have events, and makes candidates of those whose relevancy may have changed abruptly. */
    public void takeEvents(ActorEvents events, int viewers) {
        viewerCount = viewers;
        candidates.clear();
        index.grid.takeMoves(events.moves);
        for (int i = 0; i < events.reconsidered.size(); i++) {
            TrackedActor actor = events.reconsidered.get(i);
            index.put(actor);
            index.jumped.clear(actor.slot);
            candidates.add(actor);
        }
        for (int slot = index.jumped.next(0); slot >= 0; slot = index.jumped.next(slot + 1)) {
            index.jumped.clear(slot);
            candidates.add(actors.at(slot));
        }
        anyPolled = !index.polled.isEmpty();
    }

    /**
     * Makes candidates of the changed actors that have an override. An override mostly reads its own actor's fields, so a change there best predicts a
     * new result.
     */
    public void takeChanges(IntList changed) {
        candidates.clear();
        for (int i = 0; anyPolled && i < changed.size(); i++) {
            if (index.polled.get(changed.get(i))) {
                candidates.add(actors.at(changed.get(i)));
            }
            if ((long) candidates.size() * viewerCount > CHANGED_PAIRS) {
                candidates.clear();
                return;
            }
        }
    }

    /** Does one viewer's work for the round: the candidates, and whichever scan, poll or grace period is due. */
    public void update(Viewer viewer) {
        float moved = viewer.beginRound(round.nowNanos());
        boolean isNew = viewer.channels.isFirstRound();
        if (isNew) {
            considerAll(viewer, index.askedAtJoin);
        }
        considerCandidates(viewer);
        if (isNew || viewer.isDue(SCAN_NANOS)) {
            scan(viewer, index.grid.levelsInUse(), index.inGrid);
        } else {
            for (long left = index.grid.levelsJumpedBy(moved); left != 0; left &= left - 1) {
                scan(viewer, Long.lowestOneBit(left), index.grid.slotsOf(Long.numberOfTrailingZeros(left)));
            }
        }
        if (anyPolled && viewer.isDue(POLL_NANOS)) {
            poll(viewer);
        }
        for (TrackedActor over; (over = viewer.graceOver()) != null; ) {
            confirm(viewer, over);
        }
    }

    /** Asks about the candidates from the latest events. */
    public void considerCandidates(Viewer viewer) {
        for (int i = candidates.nextFor(viewer, 0); i >= 0; i = candidates.nextFor(viewer, i + 1)) {
            consider(viewer, actors.at(candidates.slot(i)));
        }
    }

    /** Asks about those of the candidates that a client lacks. */
    public void acquireCandidates(Viewer viewer) {
        for (int i = 0; i < candidates.size(); i++) {
            acquire(viewer, actors.at(candidates.slot(i)));
        }
    }

    /** Gives a client a channel for an actor that it lacks, if that is relevant. */
    public void acquire(Viewer viewer, TrackedActor actor) {
        if (actor.isTracked() && !viewer.channels.holds(actor)) {
            consider(viewer, actor);
        }
    }

    public void endRound() {
        for (int i = 0; i < actors.leaving.size(); i++) {
            index.remove(actors.leaving.get(i).slot);
        }
    }

    /** {@return how long a change of relevancy can go unnoticed} */
    public long slowestNoticeNanos() {
        return anyPolled ? POLL_NANOS : index.grid.levelsInUse() == 0 ? 0 : SCAN_NANOS;
    }

    boolean anyPolled() {
        return anyPolled;
    }

    boolean isPolled(int slot) {
        return index.polled.get(slot);
    }

    /** Returns whether a client should go on holding an actor. If not, its channel begins to close. */
    boolean confirm(Viewer viewer, TrackedActor actor) {
        Verdict verdict = gate.verdict(actor, viewer.seat);
        if (verdict == Verdict.FAR
                && viewer.channels.hasSent(actor)
                && canPlace(viewer, actor)
                && round.nowNanos() < viewer.graceEnd(actor, round.nowNanos() + GRACE_NANOS)) {
            return true;
        }
        viewer.endGrace(actor);
        if (verdict != Verdict.RELEVANT) {
            viewer.channels.close(requireNonNull(viewer.channels.heldFor(actor)), Channel.Ending.IRRELEVANT);
            checkChildren(viewer, actor);
        }
        return verdict == Verdict.RELEVANT;
    }

    /** Returns the channel of a child's parent, if the client may hold the parent. The client needs it to position the child. */
    @Nullable
    Channel acquireParent(Viewer viewer, TrackedActor child) {
        TrackedActor parent = parentOf(child);
        if (parent != null && !parent.isLeaving()) {
            acquire(viewer, parent);
        }
        return parent == null ? null : viewer.channels.heldFor(parent);
    }

    private void consider(Viewer viewer, TrackedActor actor) {
        Channels channels = viewer.channels;
        boolean wasHeld = channels.holds(actor);
        if (!(wasHeld ? confirm(viewer, actor) : actor.hasState() && gate.isRelevant(actor, viewer.seat))) {
            // The client's own copy of a placed parent may just have gone out of date.
            if (actor.isPlaced) {
                checkChildren(viewer, actor);
            }
            return;
        }
        Channel before = channels.withId(actor.id);
        boolean wasHidden = before != null && before.isClosing();
        Channel channel = channels.hold(actor);
        Clearance clearance = wasHidden ? gate.relevantAgain(channel.clearance(), actor) : channel.clearance();
        channels.setClearance(channel, gate.checkOwner(clearance, actor, viewer.client));
        viewer.owned.set(
                actor.slot, !actor.isPolled() && actor.actor().ownership.player() == viewer.seat.controller());
        openIfEssential(viewer, channel);
        detectFarReach(viewer, actor);
        acquireParent(viewer, actor);
        checkParent(viewer, channel);
        if (!wasHeld) {
            checkChildren(viewer, actor);
        }
    }

    /** A client that lacks a child's parent is sent the child's place in the world. A placed parent that was never sent is no secret. */
    private void checkParent(Viewer viewer, Channel child) {
        Channels channels = viewer.channels;
        TrackedActor parent = parentOf(child.actor);
        Channel held = parent == null ? null : channels.heldFor(parent);
        channels.setClearance(
                child,
                gate.checkParent(
                        child.clearance(),
                        child.actor,
                        parent != null
                                && held == null
                                && (parent.hasState() || !parent.isPlacedFor(viewer.client.protocol()))));
        if (held != null && child.isOpen()) {
            channels.markUnderWay(held);
        }
    }

    private void checkChildren(Viewer viewer, TrackedActor parent) {
        Collection<ActorCore> children = parent.actor().movement.children();
        if (children.isEmpty()) {
            return;
        }
        for (ActorCore each : children) {
            TrackedActor child = actors.withId(each.id);
            Channel channel = child == null ? null : viewer.channels.heldFor(child);
            if (channel != null) {
                checkParent(viewer, channel);
            }
        }
    }

    /** A client cannot play without the game state and its own controller, pawn and player state. */
    private static void openIfEssential(Viewer viewer, Channel channel) {
        ActorCore.Kind kind = channel.actor.actor().kind();
        Audience audience = channel.actor.audienceOf(viewer.client);
        if (kind == ActorCore.Kind.GAME_STATE
                || audience == Audience.AUTONOMOUS
                || (audience == Audience.OWNER && kind == ActorCore.Kind.PLAYER_STATE)) {
            viewer.channels.openUrgently(channel, kind == ActorCore.Kind.GAME_STATE);
        }
    }

    /**
     * Returns whether the client can position an actor. A child that has just been attached to an actor which the client lacks gets no
     * grace period.
     */
    private boolean canPlace(Viewer viewer, TrackedActor actor) {
        TrackedActor parent = parentOf(actor);
        return parent == null || viewer.channels.holds(parent);
    }

    private @Nullable TrackedActor parentOf(TrackedActor child) {
        long id = child.actor().movement.parentId();
        return id == 0 ? null : actors.withId(id);
    }

    /** Asks only about those actors of some levels of the grid that have crossed the edge of their range, one way or the other. */
    private void scan(Viewer viewer, long levels, IndexSet inLevels) {
        IndexSet held = viewer.channels.heldSlots();
        near.clear();
        index.grid.collectNear(viewer, levels, near);
        for (int slot = viewer.far.nextAlsoIn(near, 0); slot >= 0; slot = viewer.far.nextAlsoIn(near, slot + 1)) {
            confirm(viewer, actors.at(slot));
        }
        for (int word = nextDiffering(held, inLevels, 0); word >= 0; word = nextDiffering(held, inLevels, word + 1)) {
            long settled = viewer.far.word(word) | (viewer.owned.word(word) & held.word(word));
            for (long crossed = (near.word(word) ^ held.word(word)) & ~settled & inLevels.word(word);
                    crossed != 0;
                    crossed &= crossed - 1) {
                consider(viewer, actors.at((word << 6) + Long.numberOfTrailingZeros(crossed)));
            }
        }
    }

    /** Returns the next word in which the near and the held slots differ, passing over words that have none of some slots, or -1. */
    private int nextDiffering(IndexSet held, IndexSet among, int fromWord) {
        int first = among.next(fromWord << 6);
        return first < 0 ? -1 : near.nextDifferingWord(held, first >>> 6);
    }

    /** Checks the overrides that can reach far, those of the held actors, and a share of the rest. The scans cover the actors in range. */
    private void poll(Viewer viewer) {
        considerAll(viewer, index.farReaching);
        IndexSet polled = index.polled;
        IndexSet held = viewer.channels.heldSlots();
        asked.clear();
        for (int slot = polled.nextAlsoIn(held, 0); slot >= 0; slot = polled.nextAlsoIn(held, slot + 1)) {
            if (!index.farReaching.get(slot)) {
                asked.add(slot);
            }
        }
        int slot = polled.next(viewer.pollCursor);
        for (int left = POLLED_PAIRS / viewerCount + 1; slot >= 0 && left > 0; slot = polled.next(slot + 1)) {
            if (!held.get(slot) && !index.farReaching.get(slot)) {
                asked.add(slot);
                left--;
            }
        }
        viewer.pollCursor = Math.max(0, slot);
        for (int i = 0; i < asked.size(); i++) {
            gate.prefetch(actors.at(asked.get(i)));
        }
        for (int i = 0; i < asked.size(); i++) {
            if (held.get(asked.get(i))) {
                confirm(viewer, actors.at(asked.get(i)));
            } else {
                consider(viewer, actors.at(asked.get(i)));
            }
        }
    }

    private void considerAll(Viewer viewer, IndexSet slots) {
        for (int slot = slots.next(0); slot >= 0; slot = slots.next(slot + 1)) {
            consider(viewer, actors.at(slot));
        }
    }

    /** Detects an override that has made its actor relevant beyond its cull distance. */
    private void detectFarReach(Viewer viewer, TrackedActor actor) {
        int slot = actor.slot;
        if (actor.isPolled()
                && !index.farReaching.get(slot)
                && !viewer.far.get(slot)
                && actor.audienceOf(viewer.client) == Audience.OTHER
                && !index.grid.isNear(slot, viewer)) {
            index.reachesFar(actor.layout, actors);
        }
    }
}
