/**
 * Replicates one level to its clients. {@link Replicator#tick} runs one <em>round</em> at the end of each of the world's
 * ticks, and {@link ClientReplication} holds what the round keeps for one client. The phases of a round are:
 *
 * <ol>
 *   <li>Take acks. {@code channel.Baselines} learns which packets arrived, and marks the channels of lost ones dirty.
 *   <li>Settle who holds what. {@code change.PreReplication} runs the hooks, {@code change.ActorEvents} takes in what the game
 *       has done, and {@code interest.Interest} opens and closes channels.
 *   <li>Find changes. {@code change.ChangeScanner} compares actors with their rows, and the channels of changed ones are
 *       marked dirty.
 *   <li>Clear. {@code interest.Clearing} takes each state and call that might be sent through {@code
 *       visibility.VisibilityGate}. The game's rules are asked last, because only now is it known which few actors have
 *       anything to send.
 *   <li>Freeze. The rows get their last writes, which are the transforms that this round's spawns need.
 *   <li>Send. {@code send.ClientSender} spends each client's budget. It runs no game code and writes no row.
 *   <li>End the round. The rows of destroyed actors are freed, and {@code onActorChannelOpen} runs.
 * </ol>
 *
 * <p>A field that does not reach a client has been stopped at one of these, in this order:
 *
 * <ol>
 *   <li>The actor is not relevant to that player, so there is no channel. See {@code world.RelevancyRules}.
 *   <li>The change has not been found, because the actor is dormant and was not flushed, or is not yet due. See {@code
 *       change.ChangeScanner}. A value that cannot be encoded is reported by {@code change.Stamper}.
 *   <li>A rule hides the field. See {@code schema.FieldRule}, which {@code visibility.FieldFilter} applies. Or the client's protocol
 *       lacks it: see {@code schema.WireLayout}.
 *   <li>The actor's spawn is still in the queue, is going in parts, or waits for its parent's. See {@code send.StateStream}.
 *   <li>The update waits for the budget, or was lost. See {@code send.ClientSender} and {@code channel.Baselines}.
 * </ol>
 *
 * <p>{@code diagnose.DeliveryExplainer} goes through the same list to answer {@code NetWorld.explain}.
 */
package dev.onrep.internal.server;
