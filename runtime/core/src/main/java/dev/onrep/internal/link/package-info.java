/**
 * Turns a transport's datagrams into a connection: numbered packets with acks, two reliable streams, and congestion control. It
 * knows nothing of actors, opens no socket and reads no clock. The caller passes in each datagram and the time.
 *
 * <h2>Data</h2>
 *
 * <p>A {@link Connection} owns the handshake, timeouts and closing. Its {@link Link} sends the game's packets, each of which holds
 * acks, segments of the game's stream, and an unreliable payload. Its {@link BackgroundStream} sends large messages in packets of
 * their own. Both are built from the same four classes, with the sizes in a {@link StreamFormat}:
 *
 * <ul>
 *   <li>{@link StreamSender} cuts messages into segments, and keeps each until it is acknowledged.
 *   <li>{@link SentPackets} numbers packets, reads acks and detects losses.
 *   <li>{@link ReceivedPackets} remembers which packets came, and writes acks.
 *   <li>{@link StreamReceiver} reorders segments and joins them into messages.
 * </ul>
 *
 * <p>A server query needs no connection. {@link QueryClient} is its client, and {@link QueryDatagrams} has its format.
 *
 * <h2>When a packet is lost</h2>
 *
 * <ol>
 *   <li>No ack names it. The same happens if the receiver could not use its payload, and so did not call {@link Link#acknowledge}.
 *   <li>In the first tick after the retransmission timeout from {@link RttEstimator}, {@link SentPackets#detectLosses} declares it
 *       lost. The packet itself is never sent again. {@code SentPackets.resolve} tells the owners of its contents:
 *   <li>{@link StreamSender#resolved} marks its segments, which go out again in new packets, ahead of new data. Meanwhile the peer's
 *       {@code StreamReceiver} holds back the later segments. After a loss, a client also repeats segments without waiting for the
 *       timeout, in {@link Link#writeStream}.
 *   <li>The {@link PacketFate} that was passed to {@link Link#follow} is set. On the server, {@code Baselines} reads it in the next
 *       round, and has the newest state of the packet's actors sent again, unless a later packet already holds it. Unreliable calls in
 *       the payload are gone.
 *   <li>The {@link SentPackets.Listener} is told. The game's rate stays as it is, because {@link CongestionControl} reacts only to
 *       delay, but {@link MtuBlackHoleDetector} closes a connection that loses all its large packets. {@link
 *       BackgroundCongestionControl} shrinks its window if it sees far more loss than usual.
 * </ol>
 *
 * <h2>When the server reads slowly</h2>
 *
 * <p>A server joins segments only as it takes messages, so those of a client whose calls wait stay in the {@code StreamReceiver}. When
 * that is half full, {@link Backpressure} pauses the client's stream. When it is full, packets with further segments go unacknowledged.
 *
 * <h2>Invariants</h2>
 *
 * <ul>
 *   <li>A numbered packet is resolved at most once, as delivered or lost. A delivered packet has arrived; a lost one may have too.
 *   <li>Packet numbers never run so far ahead of the acks that their low bits could be misread, however long an outage lasts.
 *   <li>A segment never changes once it is cut. A stream delivers each message that is not withdrawn once, whole and in order, also
 *       across a change of transport.
 *   <li>Windows and message limits bound what a peer can make this side hold. A datagram that breaks them throws {@code
 *       MalformedException}.
 *   <li>The background allocates and sends nothing until it is used, and never takes from the game's allowance.
 * </ul>
 *
 * <p>{@code docs/internals/wire-format.md} gives the bits.
 */
package dev.onrep.internal.link;
