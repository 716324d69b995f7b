/**
 * The arithmetic of movement over time: where a client draws an actor, and where the server finds it when it rewinds. This package knows
 * nothing of actors.
 *
 * <p>A {@link Smoother} draws one actor, from an {@link InterpolationBuffer} of the server's transforms or by a {@link
 * StepInterpolator} after this side's own moves. {@link History} keeps an actor's past on the server. {@link ServerClock}
 * estimates the server's time on a client. A smoothed field has a {@link FieldTrail} in place of the buffer and the history, and a {@link
 * FieldEasing} in place of the interpolator.
 *
 * <ul>
 *   <li>Drawing and rewinding use the same delay, from {@link Playback}, so that they agree.
 *   <li>Nothing is interpolated across a teleport or a change of parent. Each of those starts a new {@link Leg} of the path.
 *   <li>A leg begins when drawing reaches it, and not when it arrives. Only what this side predicts or moves is drawn at once.
 * </ul>
 */
package dev.onrep.internal.motion;
