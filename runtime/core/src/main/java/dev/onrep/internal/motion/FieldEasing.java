package dev.onrep.internal.motion;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** Spreads each change that this side makes to a smoothed field over the frames until the next, as {@link StepInterpolator} does for a pose. */
public final class FieldEasing {
    private final StepSpan span = new StepSpan();
    private final double wrap;
    private @Nullable FieldSample from;
    private @Nullable FieldSample target;
    private double frame = Double.NEGATIVE_INFINITY;
    private double frameBefore = Double.NEGATIVE_INFINITY;

    public FieldEasing(double wrap) {
        this.wrap = wrap;
    }

    /** {@return what to draw of the live value in a frame} */
    public FieldSample drawn(FieldSample live, double now, Mover mover) {
        if (now > frame) {
            frameBefore = frame;
            frame = now;
            span.countFrame();
        }
        if (target == null || now - frameBefore > Smoother.UNWATCHED_SECONDS) {
            from = live;
        } else if (!live.isSame(target)) {
            from = at(frameBefore);
            span.restart(frameBefore, now, mover);
        }
        target = live;
        return at(now);
    }

    private FieldSample at(double seconds) {
        return requireNonNull(target).towards(requireNonNull(from), span.leftAt(seconds), wrap);
    }
}
