/**
 * Says what a client may see, and since when. Every state, collection edit and call passes the {@link VisibilityGate}.
 *
 * <p>The gate's answer for one client and one actor is a {@link Clearance}, which the channel keeps. For one update that
 * becomes a {@link FieldFilter}, which the encoder obeys.
 *
 * <ul>
 *   <li>A value is sent only if every rule has said yes in the round in which it was encoded.
 *   <li>Whatever became visible after a client's baseline is sent whole, so a collection's edits from a hidden time stay
 *       hidden.
 *   <li>A rule that throws says no.
 * </ul>
 *
 * <p>A new kind of rule goes in one of three places:
 *
 * <ul>
 *   <li>One that hides whole actors goes in {@code world.RelevancyRules}. Whatever changes its answer must call {@code
 *       Ownership.settingsChanged}, so that every viewer is asked again.
 *   <li>One that hides fields is a constant of {@code schema.FieldRule}. The encoder, prediction acks, recordings, {@code explain}
 *       and the test for convergence all follow that, since each calls {@code FieldRule.hiding}. Two shortcuts must learn of it too.
 *       {@code send.DeltaWindow} uses {@code ClassLayout.seenBy}, which asks only once for each class. The state that all clients get
 *       for resimulation has only the fields for which {@code Field.isPublic} holds.
 *   <li>If its answer differs between clients, the answer and the round of its last change also go in {@link Clearance}, and
 *       the gate works them out. {@link FieldFilter} then has what was revealed sent whole. If it runs game code, its
 *       actors must be among those that {@code interest.Clearing} asks about, as {@code ActorTable.withVisibleIf} does.
 * </ul>
 */
package dev.onrep.internal.server.visibility;
