/**
 * Turns dirty channels and queued calls into one client's frame and packets, within that client's budget.
 *
 * <p>{@link ClientSender} divides the budget. Updates normally go in packets: {@link UpdatePacker} picks and joins them, and
 * {@link PacketWriter} sends them. Spawns, removals, reliable calls and the states that those need go in the reliable stream,
 * as one frame for each round: see {@link StateStream}, {@link ServerOutbox} and {@link FrameWriter}. {@link UpdateEncoder}
 * selects the fields for both, and {@link UpdateCache} and {@link StateCache} share that work between clients. {@link Reports}
 * adds what a predicting client must know of each tick.
 *
 * <p>In a packet, {@link DeltaWindow} says which earlier states an update builds on, and how many low bits each number needs. {@link
 * Grouper} and {@link GroupWriter} join updates of one {@link UpdateShape} into columns, and {@link SharedBodies} copies the result to
 * clients that need the same.
 *
 * <p>Each protocol in use has {@link SendBuffers} of its own, whose {@link Translator} leaves out what that protocol lacks.
 *
 * <ul>
 *   <li>Nothing here runs game code, reads a live actor's fields or writes a row. {@code ArchitectureTest} checks that.
 *   <li>Only a cleared channel's state is encoded, and only through that channel's filter.
 *   <li>A reliable call enters the stream after its actor's state of that round, and after the spawns of its arguments.
 *   <li>All that is sent is reported to {@code Baselines}. Nothing here keeps track of acks or losses.
 * </ul>
 */
package dev.onrep.internal.server.send;
