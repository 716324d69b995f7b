package dev.onrep.internal.world;

import dev.onrep.NetFault;
import dev.onrep.internal.motion.CoordinateFrames;
import dev.onrep.internal.motion.DrawnMoment;
import dev.onrep.internal.motion.FieldSample;
import dev.onrep.internal.motion.FieldTrail;
import dev.onrep.internal.motion.History;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.TickTimes;
import dev.onrep.internal.motion.Transform;
import dev.onrep.internal.protocol.Motion;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the histories of one world's actors, and finds in them what a player saw. */
public final class Rewinder {

    private final WorldContext context;

    private final TickTimes ticks;

    /** The actors and added components with a field that can be rewound. */
    private final List<NetCore> withFields = new ArrayList<>();

    Rewinder(WorldContext context) {
        this.context = context;
        ticks = new TickTimes(context.limits.rewindNanos() / 1e9);
    }

    /** Turns an actor's history on or off. On also covers its ancestors, because a child's past pose is relative to theirs. */
    public void keepHistory(ActorCore core, boolean on) {
        if (!on || context.isClient) {
            core.movement.setHistory(null);
            return;
        }
        for (ActorCore each = core; each != null; each = each.movement.parent()) {
            History<ActorCore> kept = each.movement.history();
            each.movement.setHistory(kept != null ? kept : new History<>(ticks));
        }
    }

    /** Ends a tick, given the tick length that clients know, or 0, and the game seconds per network second. */
    public void endTick(double gameSeconds, double tickSeconds, double gameSpeed) {
        if (!withFields.isEmpty()) {
            withFields.removeIf(core -> core.endedPlay);
            withFields.forEach(core -> core.smoothedFields().endTick(ticks, gameSeconds, tickSeconds));
        }
        ticks.endTick(gameSeconds, tickSeconds, gameSpeed);
    }

    /** Starts the history of the rewindable fields of an actor or an added component that has just begun play. */
    public void add(NetCore core) {
        if (!context.isClient
                && core.carrier() == core
                && !core.layout().smoothed().isEmpty()
                && core.layout().smoothed().stream()
                        .anyMatch(method -> method.declaration().isRewound())) {
            withFields.add(core);
        }
    }

    /** Returns whether a time is to be answered with what this side last drew. */
    boolean isOwnScreen(NetCore core, double seconds, String method) {
        if (Double.isNaN(seconds)) {
            throw new IllegalArgumentException(method + " on " + core + " needs a time, but got NaN.");
        }
        RunningCall call = context.calls.current();
        return context.isClient || (call != null && call.isFromHost && seconds == call.viewTime);
    }

    /** Returns the value of a field that a client drew at a time, unless that time is the present. */
    Optional<FieldSample> valueAt(ActorCore core, FieldTrail trail, double seconds) {
        return viewAt(seconds)
                .map(view -> view.timingOf(core))
                .map(timing -> trail.at(
                        new DrawnMoment(timing.playhead(), timing.blur(), timing.drawnSeconds()),
                        tick -> ticks.isAmong(tick, timing.skipped())));
    }

    private Optional<View> viewAt(double seconds) {
        RunningCall call = context.calls.current();
        double now = context.clock.gameNanos() / 1e9;
        return seconds >= now
                ? Optional.empty()
                : Optional.of(new View(
                        seconds, now, call != null && seconds == call.viewTime ? call.sight : CallerSight.FULL));
    }

    /** {@return where the player who made the running call, or else any client, drew an actor at a given game time} */
    public Transform poseAt(ActorCore core, double seconds, String method) {
        core.requireLive(method);
        if (isOwnScreen(core, seconds, method)) {
            return lastDrawn(core, 0).rounded();
        } else if (core.movement.history() == null && core.movement.parent() == null) {
            context.faults.report(
                    core.type.simpleName() + "." + method,
                    NetFault.Kind.NO_HISTORY,
                    "It gave the present, because the actor keeps no history. Call setNetKeepHistory(true).");
        }
        return viewAt(seconds).map(view -> view.poseOf(core).rounded()).orElseGet(core.movement::inWorld);
    }

    private Pose lastDrawn(ActorCore core, int depth) {
        ActorSmoothing smoothing = core.movement.smoothingIfAny();
        Pose drawn = smoothing == null ? null : smoothing.drawnIn(context.drawnSeconds());
        if (drawn != null) {
            return drawn;
        }
        ActorCore parent = core.movement.parent();
        return parent == null || depth == Attachment.MOST_DEPTH
                ? Attachment.worldPose(core)
                : CoordinateFrames.toWorld(lastDrawn(parent, depth + 1), core.movement.relativePose());
    }

    /** One frame on a client's screen. It follows the rules by which {@link ActorSmoothing} draws. */
    private final class View {
        private final double seconds;
        private final double now;
        private final CallerSight sight;

        /** The actor whose place in the world the client is sent in every tick. Its hidden ancestors are drawn by its timing. */
        private @Nullable ActorCore sentInWorld;

        /** The descendants whose poses are being worked out. */
        private final List<ActorCore> below = new ArrayList<>(0);

        View(double seconds, double now, CallerSight sight) {
            this.seconds = seconds;
            this.now = now;
            this.sight = sight;
        }

        Pose poseOf(ActorCore core) {
            if (sentInWorld == null && sight.lacksParentOf().test(core)) {
                sentInWorld = core;
            }
            History<ActorCore> history = core.movement.history();
            History.Moment<ActorCore> then = history != null
                    ? history.asDrawn(timingOf(core), this::carriedSeconds)
                    : new History.Moment<>(core.movement.relativePose(), core.movement.parent());
            ActorCore parent = then.parent();
            if (parent == null) {
                return then.pose();
            }
            below.add(core);
            return CoordinateFrames.toWorld(
                    below.contains(parent) ? Attachment.worldPose(parent) : poseOf(parent), then.pose());
        }

        /** Returns the time at which a parent was drawn, which is its root's. */
        private double carriedSeconds(ActorCore parent) {
            ActorCore root = parent;
            for (int depth = 0; depth < Attachment.MOST_DEPTH; depth++) {
                History<ActorCore> history = root.movement.history();
                ActorCore above = history == null ? root.movement.parent() : history.parentAtOwnTime(timingOf(root));
                if (above == null) {
                    break;
                }
                root = above;
            }
            return timingOf(root).drawnSeconds();
        }

        private History.Timing timingOf(ActorCore core) {
            double ahead = sight.aheadSeconds().applyAsDouble(core);
            if (ahead > 0) {
                return new History.Timing(Math.min(now, seconds + ahead), 0, 0, now);
            } else if (sentInWorld != null) {
                return History.Timing.of(
                        ticks, seconds, now, 0, sentInWorld.type.layout.movesUnevenly(), sight.unseenTicks());
            }
            boolean replicated = core.movement.isReplicated();
            long intervalNanos = replicated ? core.settings.intervalNanos() : 0;
            return History.Timing.of(
                    ticks,
                    seconds,
                    now,
                    intervalNanos == 0 ? 0 : Motion.roundedSeconds(intervalNanos),
                    replicated && core.type.layout.movesUnevenly(),
                    sight.unseenTicks());
        }
    }
}
