package dev.onrep.internal.world;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.motion.CoordinateFrames;
import dev.onrep.internal.motion.DrawnMoment;
import dev.onrep.internal.motion.Leg;
import dev.onrep.internal.motion.Playback;
import dev.onrep.internal.motion.Pose;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.motion.Smoother;
import dev.onrep.internal.motion.TransformUpdate;
import dev.onrep.internal.protocol.Motion;
import org.jspecify.annotations.Nullable;

/**
 * Draws one actor by its {@link Smoother}, on the parent that it had at the moment which is being drawn. A replica's teleports and changes
 * of parent wait here until drawing reaches them. {@link Rewinder} follows the same rules on the server.
 */
final class ActorSmoothing {
    /** The most legs that wait to be drawn. Beyond that, the oldest is skipped. */
    private static final int MOST_WAITING = 128;

    /** An actor that nobody draws forgets a leg this long after the next has begun. */
    private static final double OVERDUE_SECONDS = 1;

    final Smoother smoother;

    private final ActorCore core;

    // These three are null unless the server is sending the transform.
    private @Nullable ServerClock clock;
    private @Nullable Leg<ActorCore> shown;
    private @Nullable Leg<ActorCore> newest;

    private int waiting;
    private double latestSeconds;

    // What the latest frame showed. The teleports are those of the actor and all its ancestors together.
    private Pose drawnPose = Pose.ZERO;
    private @Nullable ActorCore drawnParent;
    private char drawnTeleports;
    private boolean wasDrawnAtOnce;

    private boolean isBeingDrawn;

    ActorSmoothing(ActorCore core) {
        this.core = core;
        smoother = new Smoother(
                core.movement::relativePose, core.movement::pathSegment, core.movement::mover, core.context.clock);
    }

    /** Records the transform that the actor has just received. */
    void follow(TransformUpdate update, ServerClock serverClock) {
        clock = serverClock;
        latestSeconds = update.serverSeconds();
        Movement movement = core.movement;
        Leg<ActorCore> last = newest;
        if (last == null) {
            newest = new Leg<>(
                    movement.pathSegment(), movement.namedParent(), update.serverSeconds(), serverClock.tickSeconds());
            shown = newest;
            smoother.startFollowing(newest, update);
        } else if (last.segment() == movement.pathSegment()) {
            smoother.follow(last, update, movement.relativePose());
        } else {
            smoother.end(last, update.serverSeconds(), serverClock.tickSeconds());
            newest = last.append(movement.pathSegment(), movement.namedParent(), update.serverSeconds());
            waiting++;
            smoother.follow(newest, update, movement.relativePose());
            skipLegsBefore(smoother.predictsPlace() ? Double.POSITIVE_INFINITY : ownSeconds() - OVERDUE_SECONDS);
        }
    }

    /** Has the actor come to rest after its last transform, because a child may still be drawn on it when it has been removed. */
    void rest() {
        ServerClock serverClock = clock;
        if (serverClock != null) {
            follow(
                    new TransformUpdate(
                            latestSeconds + serverClock.tickSeconds(),
                            0,
                            serverClock.viewSeconds(0),
                            core.type.layout.movesUnevenly()),
                    serverClock);
        }
    }

    void unfollow() {
        if (newest != null) {
            clock = null;
            shown = null;
            newest = null;
            waiting = 0;
            smoother.unfollow();
        }
    }

    int prefetch() {
        return smoother.prefetch() + (newest == null ? 0 : newest.prefetch());
    }

    /** Returns where in the world to draw the actor now. */
    Pose drawn() {
        return drawn(0);
    }

    private Pose drawn(int depth) {
        if (isBeingDrawn || depth > Attachment.MOST_DEPTH) {
            // Two actors that have swapped roles can each be drawn at a moment when it was the other's child.
            return Attachment.worldPose(core);
        }
        showDueLegs();
        Movement movement = core.movement;
        Leg<ActorCore> late = smoother.predictsPlace() ? null : shown;
        long segment = late == null ? movement.pathSegment() : late.segment();
        ActorCore parent = late == null || segment == movement.pathSegment() ? movement.namedParent() : late.parent;
        char teleports = Movement.teleportsOf(segment);
        Pose pose = smoother.drawn();
        boolean atOnce = late == null;
        if (parent != null) {
            ActorSmoothing above = parent.movement.smoothing();
            isBeingDrawn = true;
            pose = CoordinateFrames.toWorld(above.drawn(depth + 1), pose);
            isBeingDrawn = false;
            teleports = (char) (teleports + above.drawnTeleports);
            atOnce |= above.wasDrawnAtOnce;
        } else if (drawnParent != null && (atOnce || wasDrawnAtOnce) && smoother.continues()) {
            // The actor and its former parent are drawn at different times, which leaves a gap to close.
            pose = hasTeleportedSinceDrawn(drawnParent) ? pose : smoother.easeFrom(drawnPose);
        }
        drawnPose = pose;
        drawnParent = parent;
        drawnTeleports = teleports;
        wasDrawnAtOnce = atOnce;
        return pose;
    }

    /** Returns the server's network time at which a replica is drawn now, unless this side predicts it. */
    DrawnMoment moment() {
        showDueLegs();
        DrawnMoment playing = newest == null ? null : smoother.moment(ownSeconds());
        if (playing != null) {
            return playing;
        }
        double interval =
                Math.max(core.context.serverClock.tickSeconds(), Motion.roundedSeconds(core.settings.intervalNanos()));
        double delay = Playback.delay(core.movement.isReplicated() ? interval : core.context.serverClock.tickSeconds());
        double seconds = viewSeconds() - (newest == null ? delay : Math.max(delay, newest.delaySeconds()));
        return new DrawnMoment(seconds, 0, seconds);
    }

    /** Returns where in the world the actor was drawn in a frame, or null unless that is its latest frame. */
    @Nullable
    Pose drawnIn(double frameSeconds) {
        return smoother.isLatestFrame(frameSeconds) ? drawnPose : null;
    }

    private boolean hasTeleportedSinceDrawn(ActorCore formerParent) {
        int teleports = core.movement.teleports();
        for (ActorCore each = formerParent; each != null; each = each.movement.parent()) {
            teleports += each.movement.teleports();
        }
        return (char) teleports != drawnTeleports;
    }

    private void showDueLegs() {
        while (waiting > 0 && isDue(requireNonNull(shown), nextLeg())) {
            showNextLeg();
        }
    }

    private boolean isDue(Leg<ActorCore> before, Leg<ActorCore> after) {
        // A predicted rotation is relative to the present parent, so it cannot be drawn on an earlier one.
        if (smoother.predictsPlace() || (smoother.isPredicting() && before.parent != after.parent)) {
            return true;
        }
        ActorCore pacer = Playback.pacer(before.parent, after.parent);
        return Playback.reach(pacer == null ? ownSeconds() : carriedSeconds(pacer)) >= after.startSeconds;
    }

    private void skipLegsBefore(double seconds) {
        while (waiting > MOST_WAITING || (waiting > 0 && nextLeg().startSeconds < seconds)) {
            showNextLeg();
        }
    }

    private Leg<ActorCore> nextLeg() {
        return requireNonNull(requireNonNull(shown).next());
    }

    private void showNextLeg() {
        shown = nextLeg();
        waiting--;
        smoother.play(shown);
    }

    /** Returns the server's time at which this actor is being drawn. */
    private double ownSeconds() {
        return viewSeconds() - requireNonNull(newest).delaySeconds();
    }

    /** Returns the server's time at which a parent is being drawn. That is its root's, and is infinite if the root is drawn at once. */
    private double carriedSeconds(ActorCore parent) {
        ActorCore root = parent;
        for (int depth = 0; depth < Attachment.MOST_DEPTH; depth++) {
            ActorSmoothing smoothing = root.movement.smoothingIfAny();
            ActorCore above = smoothing == null ? root.movement.parent() : smoothing.parentAtOwnTime();
            if (above == null) {
                break;
            }
            root = above;
        }
        ActorSmoothing smoothing = root.movement.smoothingIfAny();
        if (smoothing != null && smoothing.newest != null) {
            return smoothing.smoother.predictsPlace() ? Double.POSITIVE_INFINITY : smoothing.ownSeconds();
        }
        boolean movesHere = !root.isReplica() || root.id < 0 || !root.movement.isReplicated();
        return movesHere
                ? Double.POSITIVE_INFINITY
                : viewSeconds() - Playback.delay(requireNonNull(clock).tickSeconds());
    }

    private @Nullable ActorCore parentAtOwnTime() {
        Leg<ActorCore> leg = shown;
        if (leg == null || smoother.predictsPlace()) {
            return core.movement.parent();
        }
        double seconds = Playback.reach(ownSeconds());
        for (Leg<ActorCore> next = leg.next(); next != null && next.startSeconds <= seconds; next = next.next()) {
            leg = next;
        }
        return leg.parent;
    }

    /** Returns the view time as a rewinding call sends it, so that both sides put a frame on the same side of a teleport. */
    private double viewSeconds() {
        return Math.round(1000 * core.context.serverClock.viewSeconds(core.context.clock.networkNanos() / 1e9))
                / 1000.0;
    }
}
