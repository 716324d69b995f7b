/**
 * What the transports over real sockets share: the hand-over of datagrams between their I/O threads and the game thread, their
 * limits, and checks of text from outside. It opens no socket and starts no thread. Rooms use the same hand-over, because
 * the port's thread is to a room's world what an I/O thread is to any other.
 *
 * <h2>Data</h2>
 *
 * <p>A transport has one {@link PeerTable}, with a {@link QueuedPeer} for each connection. An {@link IoThread} adds peers and fills
 * their inboxes, which the game thread empties when it polls. The game thread's datagrams wait in each peer's {@link DatagramSender}
 * until it flushes. In a browser, the page's one thread does both jobs.
 *
 * <h2>Invariants</h2>
 *
 * <ul>
 *   <li>Only the game thread calls a {@code TransportListener}. For each peer it reports the connection, then datagrams, and then at
 *       most one end, and it reports nothing after the game has closed that peer.
 *   <li>Each peer has its own queues, bounded by {@link PeerLimits}, so one peer's flood cannot crowd out another. A full queue drops
 *       its oldest datagram, which the link treats as any other packet loss.
 *   <li>Polling and flushing never wait for the network. Each step of closing waits for a limited time.
 * </ul>
 */
package dev.onrep.internal.peer;
