/**
 * What a client has received of each actor, and how that gets into the live object.
 *
 * <p>A {@link Replica} has two sets of values: the server's as received, and the live object's as last compared. {@link
 * ReceivedTick} decodes into the first, with {@link GroupReader} for a packet's columns and {@link UpdateReader} for all else. In a world
 * without a server, {@link ReplicaFeed} fills it. {@link Assigner} writes what is stale into the object, and {@link RepNotifies} runs the
 * callbacks. {@link WriteAudit} finds what this client has written to actors that get no updates.
 *
 * <ul>
 *   <li>The received values are one whole state of the server's. An older update never replaces a newer one.
 *   <li>Decoding runs no game code but constructors. Values stay encoded until they are assigned.
 *   <li>A field that names an actor is assigned again when that actor comes or goes. {@link ReferenceIndex} finds such fields.
 * </ul>
 */
package dev.onrep.internal.replica;
