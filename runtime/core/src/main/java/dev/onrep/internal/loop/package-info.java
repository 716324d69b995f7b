/**
 * Ticks a world. {@link WorldTick} lists the steps, {@link NetworkSide} is the part that differs between a server, a
 * client and a staged world, and {@link TickLoop} has all that involves threads.
 *
 * <p>Only one thread is inside a tick at a time, and game code runs only there. A tick is told its length, and reads no
 * clock but its transport's. Only {@link TickLoop#run} reads the system's.
 */
package dev.onrep.internal.loop;
