/**
 * Interest management: decides when to ask the visibility gate about which actor and client, and applies the answers to the
 * channels. This package has no rules of its own, except for the grace period of an actor that has just left a viewer's range.
 *
 * <p>{@link Interest} finds who should hold what, helped by the {@link RelevancyIndex} and its {@link CellGrid}. Events make
 * {@link Candidates}, which are asked about at once. {@link Clearing} asks again just before sending. A {@link Viewer} holds one
 * client's viewpoint and its schedule of scans and polls.
 *
 * <ul>
 *   <li>A change that the world announces counts in its round, gradual movement within 0.2 s, and an override's new answer
 *       within 0.5 s.
 *   <li>A channel that has been cleared in a round is not closed by a rule later in that round.
 *   <li>A client that holds an attached actor gets its parent too, if that is relevant. Otherwise it gets the actor's place in the world.
 * </ul>
 */
package dev.onrep.internal.server.interest;
