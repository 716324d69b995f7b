/**
 * Actors as the game has them: their lives, owners, transforms, timers and fixed steps, where their calls run, and where they are
 * drawn. This package works alike with a network and without.
 *
 * <p>{@link WorldContext} holds the parts of one world. An {@link ActorCore} is the runtime's side of one actor, with its
 * {@link ReplicationSettings}, {@link Ownership} and {@link Movement}. {@link RelevancyRules} says whom an actor is relevant
 * to, {@link RpcRouter} where a call runs, and {@link CallScope} what a predicted one may do. {@link Stepper} orders the fixed steps.
 *
 * <p>{@link ActorSmoothing} and {@link SmoothedFields} draw a replica between two of its states. On the server, {@link Rewinder}
 * works out what a client drew, so a change to the rules of one needs the same change to the other.
 *
 * <ul>
 *   <li>Everything here is for the world's ticking thread.
 *   <li>The world does not know the server or the client. It tells them of events through {@link ActorListener} and the {@link MoveLog}.
 *   <li>Ids are never used twice. The authority's count up from 1, and a client's own count down from -1.
 *   <li>On the authority, neither owners nor attachments form a cycle.
 * </ul>
 */
package dev.onrep.internal.world;
