package dev.onrep.internal.motion;

import dev.onrep.internal.base.WorldClock;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Decides where to draw one actor: from the {@link InterpolationBuffer} of the server's transforms, or from a {@link StepInterpolator}
 * after this side's own moves. Any discontinuity goes into an offset, which then fades. A <em>frame</em> is a time at which the game has
 * asked where to draw the actor.
 */
public final class Smoother {
    private static final double FADE_SECONDS = 0.1;

    /** A stepped actor's offset closes at this share of the actor's speed, so that a correction does not look like a dash. */
    private static final double FADE_SHARE = 0.8;

    /** It closes faster if it would otherwise take longer than this. */
    private static final double LONGEST_FADE_SECONDS = 1;

    private static final double SETTLED = 0.01;
    private static final double NEGLIGIBLE = 1e-5;

    /** After this long without a frame, the last drawn pose is too old to blend from. */
    static final double UNWATCHED_SECONDS = 0.5;

    private final Supplier<Pose> pose;
    private final LongSupplier pathSegment;
    private final Supplier<Mover> mover;
    private final WorldClock clock;

    // Location and rotation are interpolated separately, because a game may turn an actor in every frame and move it in
    // fixed steps.
    private final StepInterpolator place = new StepInterpolator();
    private final StepInterpolator turn = new StepInterpolator();

    private @Nullable InterpolationBuffer buffer;

    private Pose offset = Pose.ZERO;
    private double offsetSince;

    /** The speed at which the offset closes at most. */
    private double fadeSpeed = Double.POSITIVE_INFINITY;

    private Pose lastDrawn = Pose.ZERO;
    private @Nullable Handover handover;
    private @Nullable Overshoot overshoot;
    private double handedFrame;
    private long segment;
    private double frame = Double.NEGATIVE_INFINITY;
    private double frameBefore = Double.NEGATIVE_INFINITY;

    /**
     * @param pose where the actor really is
     * @param pathSegment changes with each teleport and change of parent, neither of which may be drawn as travel
     * @param mover what moves the actor on this side
     */
    public Smoother(Supplier<Pose> pose, LongSupplier pathSegment, Supplier<Mover> mover, WorldClock clock) {
        this.pose = pose;
        this.pathSegment = pathSegment;
        this.mover = mover;
        this.clock = clock;
    }

    /** {@return what to draw now} Each angle is within half a turn of the actor's own. */
    public Pose drawn() {
        double now = seconds();
        Pose live = pose.get();
        if (now > frame) {
            frameBefore = frame;
            frame = now;
            place.span.countFrame();
            turn.span.countFrame();
        }
        if (segment != drawnSegment() || now - frameBefore > UNWATCHED_SECONDS) {
            segment = drawnSegment();
            jumpTo(live);
        } else {
            place.aimAt(live.location(), frameBefore, now, mover.get());
            turn.aimAt(live.rotation(), frameBefore, now, mover.get());
        }
        if (overshoot != null && now > offsetSince) {
            fadeWithoutGoingBack(overshoot, now);
        }
        Pose smoothed = base(now).plus(offset(now));
        if (handover != null && buffer != null && now != handedFrame) {
            handedFrame = now;
            Pose next = handover.next(lastDrawn, now - frameBefore, smoothed, buffer.speed(), now);
            handover = handover.isOver(now)
                            && buffer.isUnderWay()
                            && next.equals(smoothed)
                            && offset(now).largestPart() < SETTLED
                    ? null
                    : handover;
            smoothed = next;
        } else if (handover != null && buffer != null) {
            smoothed = lastDrawn;
        }
        lastDrawn = live.towards(smoothed, 1);
        return lastDrawn;
    }

    public boolean isLatestFrame(double frameSeconds) {
        return frame == frameSeconds;
    }

    /** {@return whether the frame that was just drawn had one shortly before it} */
    public boolean continues() {
        return frame - frameBefore <= UNWATCHED_SECONDS;
    }

    /** {@return the pose for the present frame, redrawn at an earlier pose} The following frames ease away from there. */
    public Pose easeFrom(Pose earlier) {
        offset = earlier.minus(base(frame));
        offsetSince = frame;
        return drawn();
    }

    /** Hides the correction of a predicted spawn that started from the wrong place, and has been moved by {@code difference}. */
    public void nudged(Pose difference) {
        withoutJump(() -> place.shift(difference));
    }

    /** Blends a predicted spawn onto the server's path, after it has moved by {@code travelled} in {@code ageSeconds} on its own. */
    public void handOver(Pose travelled, double ageSeconds) {
        segment = drawnSegment();
        handover = isWatched() ? Handover.of(lastDrawn, frame, travelled, ageSeconds) : null;
    }

    /** {@return whether the server is sending the actor's transform} */
    public boolean followsServer() {
        return buffer != null;
    }

    /** {@return the live value of the number that changes with each teleport and change of parent} */
    public long liveSegment() {
        return pathSegment.getAsLong();
    }

    public Pose live() {
        return pose.get();
    }

    /** {@return whether this side predicts the location, which is then drawn at once} */
    public boolean predictsPlace() {
        return place.predicting;
    }

    /** {@return whether this side predicts the location or the rotation} */
    public boolean isPredicting() {
        return place.predicting || turn.predicting;
    }

    /** Starts to draw the server's transforms, of which the actor has the first. */
    public void startFollowing(Leg<?> first, TransformUpdate update) {
        play(first);
        first.buffer.add(update, pose.get(), seconds());
        if (!isPredicting()) {
            jumpTo(pose.get());
        }
    }

    /** Draws from another leg of the server's path. */
    public void play(Leg<?> leg) {
        buffer = leg.buffer;
    }

    /** Adds the transform that the actor has just received from the server to a leg. */
    public void follow(Leg<?> leg, TransformUpdate update, Pose received) {
        if (leg.buffer == buffer && isWatched()) {
            withoutJump(() -> leg.buffer.add(update, received, frame));
        } else {
            leg.buffer.add(update, received, seconds());
        }
    }

    /** Ends a leg, because the next starts at {@code seconds}. */
    public void end(Leg<?> leg, double seconds, double tickSeconds) {
        withoutJump(() -> leg.buffer.end(seconds, tickSeconds));
    }

    /** Drops the buffer, because the server has stopped sending the transform. */
    public void unfollow() {
        withoutJump(() -> {
            buffer = null;
            place.predicting = false;
            turn.predicting = false;
            restartSteps(pose.get());
        });
    }

    /**
     * Called after a predicted call. If the call changed the location or the rotation, that part follows the prediction from now on, and
     * not the buffer. A teleport or a change of parent counts as a change of the location.
     */
    public void predicted(Pose before, long segmentBefore) {
        Pose after = pose.get();
        boolean jumped = segmentBefore != pathSegment.getAsLong();
        if (jumped || !before.location().equals(after.location())) {
            predict(place, before.location());
        }
        if (!before.rotation().equals(after.rotation())) {
            predict(turn, before.rotation());
        }
    }

    /** Has all of the pose follow this side's steps from now on. The drawn place blends over. */
    public void predictWhole() {
        if (!place.predicting || !turn.predicting) {
            boolean followed = buffer != null;
            withoutJump(() -> {
                if (followed && !place.predicting) {
                    place.restartAt(pose.get().location());
                }
                if (followed && !turn.predicting) {
                    turn.restartAt(pose.get().rotation());
                }
                place.predicting = true;
                turn.predicting = true;
                overshoot = null;
            });
        }
    }

    /** {@return the moment of the server's path that is drawn now, or null if none is being played} */
    public @Nullable DrawnMoment moment(double reachedSeconds) {
        return buffer == null ? null : buffer.moment(seconds(), reachedSeconds);
    }

    private void limitFade(double speed) {
        fadeSpeed = Math.max(FADE_SHARE * speed, offset.distance() / LONGEST_FADE_SECONDS);
    }

    /**
     * Called after a rollback, once the server's state has replaced the prediction and the pending calls have been replayed.
     *
     * @param speed for an actor whose steps run ahead, how fast it has lately moved, and otherwise NaN
     */
    public void corrected(Pose before, boolean stillOwned, boolean teleported, double speed) {
        if (isPredicting()) {
            Pose difference = pose.get().minus(before);
            withoutJump(() -> {
                place.shift(difference.location());
                turn.shift(difference.rotation());
                place.predicting &= stillOwned;
                turn.predicting &= stillOwned;
            });
            overshoot = stillOwned ? overshoot : new Overshoot(seconds());
            if (Double.isNaN(speed)) {
                fadeSpeed = Double.POSITIVE_INFINITY;
            } else if (difference.distance() > NEGLIGIBLE) {
                limitFade(speed);
            }
            // The server's teleport may have replaced a predicted one, which leaves the count of teleports unchanged.
            if (teleported && difference.largestPart() > NEGLIGIBLE) {
                jumpTo(pose.get());
            }
        }
    }

    private void predict(StepInterpolator part, Pose from) {
        if (!part.predicting && buffer != null) {
            withoutJump(() -> {
                part.predicting = true;
                part.restartAt(from);
            });
        }
    }

    private long drawnSegment() {
        return buffer == null || place.predicting ? pathSegment.getAsLong() : buffer.segment;
    }

    private void fadeWithoutGoingBack(Overshoot ahead, double now) {
        Pose step = base(now).minus(base(frameBefore));
        offset = offset.plus(ahead.allowed(offset(now).minus(offset), step, now));
        offsetSince = now;
        overshoot = ahead.isOver(now) || offset.largestPart() < NEGLIGIBLE ? null : ahead;
    }

    private void withoutJump(Runnable change) {
        if (!isWatched()) {
            change.run();
            return;
        }
        Pose before = base(frame);
        change.run();
        offset = offset(frame).plus(before.minus(base(frame)));
        offsetSince = frame;
    }

    private boolean isWatched() {
        return seconds() - frame <= UNWATCHED_SECONDS;
    }

    private void jumpTo(Pose target) {
        handover = null;
        overshoot = null;
        offset = Pose.ZERO;
        restartSteps(target);
    }

    private void restartSteps(Pose target) {
        place.restartAt(target.location());
        turn.restartAt(target.rotation());
    }

    private Pose base(double now) {
        if (buffer != null && !isPredicting()) {
            return buffer.at(now);
        }
        Pose own = place.at(now).plus(turn.at(now));
        Pose servers = buffer == null ? own : buffer.at(now);
        return (place.predicting ? own : servers).location().plus((turn.predicting ? own : servers).rotation());
    }

    /** The offset decays, but its location first closes at a steady speed for as long as decaying would be faster. */
    private Pose offset(double now) {
        double elapsed = now - offsetSince;
        Pose faded = offset.times(Math.exp(-elapsed / FADE_SECONDS));
        double closingSeconds = fadeSpeed == 0 ? 0 : offset.distance() / fadeSpeed;
        if (closingSeconds > FADE_SECONDS) {
            double steady = Math.min(elapsed, closingSeconds - FADE_SECONDS);
            double left = (1 - steady / closingSeconds) * Math.exp((steady - elapsed) / FADE_SECONDS);
            faded = offset.location().times(left).plus(faded.rotation());
        }
        return faded.largestPart() < NEGLIGIBLE ? Pose.ZERO : faded;
    }

    private double seconds() {
        return clock.networkNanos() / 1e9;
    }

    /** {@return a number that only keeps the loads from being optimized away} It prefetches what the next transform will need. */
    public int prefetch() {
        return (int) frame;
    }
}
