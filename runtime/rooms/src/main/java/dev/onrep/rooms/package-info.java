/**
 * Serves many worlds on one port. Start at {@link dev.onrep.rooms.Rooms}.
 *
 * <p>Inside, one thread runs the {@code Dispatcher}. It alone uses the real transport, through the {@code Switchboard}, and it runs no game
 * code, so no room can stop it. In each frame it polls once, hands every {@code Room} to the {@code TickPool}, and flushes what they send.
 * A room's world comes from the {@code BuildPool}. It has a {@code RoomTransport}, whose peers have bounded queues in both directions.
 */
package dev.onrep.rooms;
