/**
 * The server's side of each connection: login, seats, reconnecting and the calls that clients make.
 *
 * <p>The {@link Server} owns the transport and a {@link RemoteClient} for each connection. {@link LoginQueue} decides who gets
 * a seat, {@link Reconnects} keeps the seats of those who are away, {@link IncomingMessages} reads what each sends, and
 * {@link IncomingCalls} checks and runs its calls. The game hears of each step as a {@link SessionEvent}.
 *
 * <p>A peer waits among the {@link PreLoginPeers} until its first datagram shows that it is a client. One that asks a query stays there.
 * The rooms behind one port also share {@link ProcessLimits}, of which each holds a {@link ProcessShare}. Only those two are thread-safe.
 *
 * <p>Three things can make a call wait: the client's own {@link CallRates}, the {@link FanOut} that {@link CallCosts} charges for what
 * calls send to others, and the {@link BackgroundBudget}. Only the call at the head of a stream is held here. The rest stay in the link,
 * which pushes back on the client.
 *
 * <ul>
 *   <li>Nothing from a client is trusted. What an honest client can cause waits, or is dropped and counted, and all else closes that
 *       client alone.
 *   <li>A limit on all of a client's calls never drops a reliable one. Calls that wait when their client leaves run before its logout.
 *   <li>The number of connections, and what each can make the server hold, are bounded.
 *   <li>Every share and limit for an address counts an {@link AddressGroup}.
 *   <li>A player id has one seat at most. The game hears that the older client has left before the newer can have loaded.
 *   <li>A connection outlasts levels. Its part in a level's replication does not.
 * </ul>
 */
package dev.onrep.internal.session;
