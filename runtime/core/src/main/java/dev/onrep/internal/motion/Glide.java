package dev.onrep.internal.motion;

/** Spreads each step that this side makes over the frames until the next. What moves in every frame is drawn as it is. */
final class Glide {
    /** Steps that are further apart are no fixed step but single events. */
    private static final double LONGEST_STEP = 0.11;

    private static final double LONGEST_FROM_AFAR = 0.25;
    private static final double EVERY_FRAME = 1.25;

    private Pose target = Pose.ZERO;
    private Pose gap = Pose.ZERO;
    private double start;
    private double duration;

    private double steppedAt = Double.NEGATIVE_INFINITY;
    private int frames;
    private double cadence;
    private double deviation;
    private double framesPerStep;

    void restartAt(Pose pose) {
        target = pose;
        gap = Pose.ZERO;
    }

    /** Moves the whole glide, for a change that is no step. */
    void shift(Pose difference) {
        target = target.plus(difference);
    }

    void countFrame() {
        frames++;
    }

    /** The glide starts from the frame before, so that this one already shows a part of the step. */
    void aimAt(Pose pose, double frameBefore, double now, boolean fromAfar) {
        if (pose.minus(target).largestPart() < 1e-9) {
            target = pose;
            return;
        }
        learnPace(now, fromAfar ? LONGEST_FROM_AFAR : LONGEST_STEP);
        gap = at(frameBefore).minus(pose);
        target = pose;
        start = frameBefore;
        if (fromAfar) {
            duration = Math.min(LONGEST_FROM_AFAR, 2 * ((cadence == 0 ? 1.0 / 30 : cadence) + deviation));
        } else {
            duration = framesPerStep < EVERY_FRAME ? 0 : cadence;
        }
    }

    Pose at(double now) {
        return now - start >= duration ? target : target.plus(gap.times(1 - (now - start) / duration));
    }

    private void learnPace(double now, double longest) {
        double elapsed = now - steppedAt;
        if (elapsed > 0 && elapsed <= longest) {
            double weight = cadence == 0 ? 1 : 0.2;
            cadence += (elapsed - cadence) * weight;
            deviation += (Math.abs(elapsed - cadence) - deviation) * weight;
            framesPerStep += (frames - framesPerStep) * weight;
        }
        steppedAt = now;
        frames = 0;
    }
}
