/**
 * The messages and records that a server and a client exchange, most with their reading and writing side by side. {@code
 * docs/internals/wire-format.md} gives the bits.
 *
 * <p>Calls are in {@code internal.rpc}. States and groups of updates are written in {@code internal.server.send} and read in {@code
 * internal.replica}, and only the parts that both need are here, such as {@link UpdateHeader}, {@link ChannelList} and {@link LowBits}.
 *
 * <p>The order of the constants in {@link Message} and {@link FrameRecord} is part of the wire format. Reading checks each
 * count against a limit or the bits that are left, and throws {@code MalformedException}.
 */
package dev.onrep.internal.protocol;
