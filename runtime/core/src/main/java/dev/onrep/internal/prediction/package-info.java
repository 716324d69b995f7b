/**
 * Predicted calls and fixed steps, on both sides. The world's {@code CallScope} only knows what is running, and its {@code Stepper}
 * which actors step.
 *
 * <p>On a client, {@link ClientPrediction} starts each call, and {@link ClientSteps} each step. {@link Predictor} runs them, and they
 * stay in the {@link Timeline} until the server has done them. Each actor that a run reaches has a {@link Track} of snapshots.
 * {@link Reconciler} compares the server's states with those, and has the timeline replayed if they differ. {@link Outcomes} and
 * {@link PredictedSpawns} match effects and spawns with the server's.
 *
 * <p>On the server, {@link AuthoritySteps} runs the steps with the inputs of each {@link InputBuffer}, {@link ServerPrediction} gives
 * each call its time, and {@link AckEncoder} makes the built-in fields that a replay needs.
 *
 * <ul>
 *   <li>A <em>run</em> is one execution of a call or a step. A call is known by its place among the connection's reliable calls, which both sides
 *       count. A step is known by its time.
 *   <li>A replay starts from exactly the server's values, with what quantization took from them put back.
 *   <li>No run counts twice. A state that lacks a run which has left the timeline changes only the fields that were not predicted.
 *   <li>A prediction sends nothing, and may do nothing that could not be rolled back.
 * </ul>
 */
package dev.onrep.internal.prediction;
