package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Numbered packets with acks, one reliable stream, and a send rate, over a {@link PeerSocket}. The caller owns the clock.
 *
 * <p>A tick's sending is {@link #beginTick}, {@link #writeStream}, any number of {@link #sendPayload}, {@link #endTick}.
 */
public final class Link {
    /** Takes the unreliable rest of a packet, and passes its sequence to {@link #acknowledge} if it could use all of it. */
    @FunctionalInterface
    public interface PayloadReader {
        void read(long sequence, BitReader in);
    }

    /** Room for the longest packet header, so that a segment that was lost always fits an empty packet. */
    private static final int MAX_HEADER_BYTES = 150;

    /** A server's payload of this size always fits a packet of its own. */
    public static final int MAX_PAYLOAD_BITS = (Transport.MAX_DATAGRAM_BYTES - MAX_HEADER_BYTES) * 8;

    /** A client's payload of this size always fits a packet of its own. */
    public static final int MAX_CLIENT_PAYLOAD_BITS = (Transport.MAX_CLIENT_DATAGRAM_BYTES - MAX_HEADER_BYTES) * 8;

    private static final int TRAILER_BITS = 2;
    private static final int MIN_SEGMENT_BYTES = 200;

    private static final int REPEATED_BYTES = 400;

    /** A client repeats its stream for this long after a loss. */
    private static final long REPEAT_AFTER_LOSS_NANOS = 30 * Limits.SECOND;

    private static final long PING_NANOS = Limits.SECOND / 2;
    private static final long HITCH_NANOS = Limits.SECOND / 10;
    private static final BitWriter NOTHING = new BitWriter();

    public final Strain strain;

    final Backpressure backpressure = new Backpressure();

    private final PeerSocket socket;
    private final boolean repeatsStream;
    private final CongestionControl congestion;
    private final RttEstimator rtt = new RttEstimator();
    private final MtuBlackHoleDetector mtu = new MtuBlackHoleDetector();
    private final SentPackets sent;
    private final ReceivedPackets received = new ReceivedPackets(StreamFormat.GAME);
    private final StreamSender outgoing = new StreamSender(StreamFormat.GAME);
    private final StreamReceiver incoming;
    private final ArrayDeque<Bits> messages = new ArrayDeque<>();
    private final BitWriter out = new BitWriter();
    private @Nullable SentPacket open;
    private long tickNanos;
    private long tickIntervalNanos = Limits.SECOND;
    private long receivedNanos;
    private long lastPacketNanos;

    /** Where in the stream the last reliable call ends. */
    private long callsEndBytes;

    private long heldBackBytes;
    private boolean sentThisTick;
    private boolean peerSilent;
    private boolean suspended;

    /** Whether the latest packet had a segment that found no room. Only a server refuses any, and it acknowledges as it reads. */
    private boolean hasRefusedSegment;

    Link(PeerSocket socket, Limits limits, boolean isClient, long nowNanos) {
        this.socket = socket;
        repeatsStream = isClient;
        strain = new Strain(nowNanos);
        congestion = new CongestionControl(limits.bytesPerSecond(), nowNanos);
        int maxMessageBytes = isClient ? Integer.MAX_VALUE / 8 : limits.messageBytesFromClient();
        incoming = new StreamReceiver(
                StreamFormat.GAME,
                "a message",
                maxMessageBytes,
                () -> isClient || messages.isEmpty(),
                message -> messages.add(message.toBits()));
        sent = new SentPackets(StreamFormat.GAME, outgoing, new PathFeedback());
        tickNanos = nowNanos;
        lastPacketNanos = nowNanos;
    }

    void receive(BitReader in, long nowNanos, PayloadReader payloads) {
        in.skip(1);
        receivedNanos = nowNanos;
        sent.readAcks(in);
        if (in.readBoolean()) {
            long sequence = received.readSequence(in);
            hasRefusedSegment = !incoming.readSegments(in);
            if (in.readBoolean()) {
                payloads.read(sequence, in);
            } else {
                acknowledge(sequence);
            }
        }
    }

    /** Has the packet acknowledged, unless one of its segments found no room. */
    public void acknowledge(long sequence) {
        if (!hasRefusedSegment) {
            received.accept(sequence);
        }
    }

    /** {@return the next whole message of the stream, padded to a byte, or null} */
    public @Nullable Bits nextMessage() {
        incoming.joinReady();
        return messages.poll();
    }

    boolean isBackedUp() {
        return incoming.isBackedUp();
    }

    public void sendReliably(BitWriter message) {
        outgoing.add(message);
    }

    /** Notes that the message which was just sent holds a reliable call. A closing connection waits for its ack. */
    public void markCall() {
        callsEndBytes = outgoing.writtenBytes();
    }

    boolean hasUnackedCalls() {
        return outgoing.acknowledgedBytes() < callsEndBytes;
    }

    /** {@return a number that rises with each packet that the peer acknowledges} */
    public long largestAcked() {
        return sent.largestAcked();
    }

    /** {@return whether a part of the peer's stream waits here for an earlier one} */
    public boolean hasStreamGap() {
        return incoming.hasGap();
    }

    @Nullable
    String mtuProblem() {
        return mtu.problem();
    }

    public long acknowledgedBytes() {
        return outgoing.acknowledgedBytes();
    }

    /** {@return how much of the stream is yet to be sent} */
    public long waitingBytes() {
        return outgoing.waitingBytes();
    }

    /** {@return the length of the stream so far} */
    public long writtenBytes() {
        return outgoing.writtenBytes();
    }

    public StreamCounts streamCounts() {
        return outgoing.counts();
    }

    /** Counts reliable data that the caller keeps for later as a part of the backlog. */
    public void setHeldBackBytes(long bytes) {
        heldBackBytes = bytes;
    }

    /** {@return the reliable data that the peer has yet to acknowledge} */
    public long backlogBytes() {
        return outgoing.backlogBytes() + heldBackBytes;
    }

    /** {@return the bytes that may be sent in this tick, which is negative after a tick that sent more than it was allowed} */
    public int allowance() {
        return suspended ? 0 : congestion.allowance();
    }

    /** {@return whether the connection is interrupted, so that only pings go out} */
    public boolean isSuspended() {
        return suspended;
    }

    /** Declares all packets in flight lost and resets congestion control, because datagrams now take another path. */
    void changePath(long nowNanos) {
        sent.changePath();
        mtu.reset();
        congestion.changePath();
        lastPacketNanos = nowNanos - PING_NANOS;
    }

    boolean isCongestionLimited() {
        return congestion.isCongestionLimited();
    }

    /** {@return the rate that congestion control allows at present} */
    public double bytesPerSecond() {
        return congestion.bytesPerSecond(peerSilent);
    }

    /** {@return the share of the configured budget that about the last second has used} */
    public double budgetUse() {
        return congestion.budgetUse();
    }

    public boolean isPeerSilent() {
        return peerSilent;
    }

    RttEstimator rtt() {
        return rtt;
    }

    void beginTick(long nowNanos, boolean peerSilent, boolean suspended) {
        this.suspended = suspended || sent.isOutOfNumbers();
        tickIntervalNanos = nowNanos > tickNanos ? nowNanos - tickNanos : tickIntervalNanos;
        tickNanos = nowNanos;
        sentThisTick = false;
        this.peerSilent = peerSilent;
        outgoing.beginTick(nowNanos);
        sent.detectLosses(nowNanos, rtt, 0);
        congestion.refill(nowNanos, peerSilent);
    }

    /** Sends about this much of the stream. The last packet stays open for a payload. */
    public void writeStream(int allowanceBytes) {
        int left = backpressure.pausesGame(tickNanos) ? 0 : allowanceBytes;
        while (left > 0 && outgoing.canSend()) {
            int maxNewBytes = Math.min(socket.maxDatagramBytes() - MAX_HEADER_BYTES, Math.max(left, MIN_SEGMENT_BYTES));
            int written = outgoing.writeNext(out, open(), room() / 8, maxNewBytes);
            if (written == 0) {
                sendPayload(NOTHING);
            }
            left -= written;
        }
        int repeats = repeatsStream && left > 0 ? wantedRepeats() : 0;
        if (outgoing.canRepeat(REPEATED_BYTES, repeats)) {
            outgoing.repeat(out, open(), Math.min(room() / 8, REPEATED_BYTES), repeats);
        }
    }

    /** Returns 0 on a path without loss, and otherwise enough repeats that about one segment in 10,000 loses all its copies. */
    private int wantedRepeats() {
        double loss = loss();
        return loss == 0 && !sent.lostWithin(REPEAT_AFTER_LOSS_NANOS) ? 0 : loss < 0.02 ? 2 : loss < 0.1 ? 4 : 6;
    }

    /** {@return the bits that the next payload may take; sending an empty one makes room for the largest} */
    public int room() {
        open();
        return socket.maxDatagramBytes() * 8 - TRAILER_BITS - out.length();
    }

    /** Has {@code fate} told whether the packet that the next payload goes in is acknowledged or lost. */
    public void follow(PacketFate fate) {
        open().fate = fate;
        fate.follow(sent.nextSequence());
    }

    /** {@return whether a recent packet that was declared lost has been acknowledged after all} Only its acks had been lost. */
    public boolean arrivedLate(long sequence) {
        return sent.arrivedLate(sequence);
    }

    private SentPacket open() {
        if (open == null) {
            writeHeader(true);
            open = sent.begin(out);
        }
        return open;
    }

    /** Completes the open packet and sends it. */
    public void sendPayload(BitWriter payload) {
        send(payload, false);
    }

    /** {@return whether a keep-alive is due, because no packet has been sent for a while and none is open} */
    public boolean needsPing() {
        return open == null && tickNanos - lastPacketNanos >= PING_NANOS;
    }

    /** Sends a packet that does not count as traffic. */
    public void sendPing(BitWriter payload) {
        send(payload, true);
    }

    void endTick() {
        if (open != null) {
            sendPayload(NOTHING);
        } else if (needsPing()) {
            sendPing(NOTHING);
        }
        if (!sentThisTick && received.owesAck()) {
            writeHeader(false);
            transmit();
        }
        if (mtu.pollProbe(tickNanos)) {
            sendPing(NOTHING);
        }
        if (sentThisTick) {
            received.acksSent();
        }
        strain.endTick(tickNanos, waitingBytes() > 0, suspended);
    }

    boolean isIdle() {
        return sent.isIdle() && backlogBytes() == 0;
    }

    public long roundTripNanos() {
        return rtt.nanos();
    }

    /** {@return how long a packet's ack usually takes at most} That is well short of the time after which the packet counts as lost. */
    public long usualAckNanos() {
        return rtt.usualAckNanos();
    }

    /** {@return the number of the packet that the next payload will go in, or 0 if the numbers have run out and it will not be sent} */
    public long nextSequence() {
        return sent.isOutOfNumbers() ? 0 : sent.nextSequence();
    }

    public double loss() {
        return sent.loss(peerSilent);
    }

    private void writeHeader(boolean numbered) {
        out.truncate(0);
        out.writeBoolean(false);
        received.writeAcks(out);
        out.writeBoolean(numbered);
    }

    private void send(BitWriter payload, boolean ping) {
        SentPacket packet = open();
        open = null;
        if (sent.isOutOfNumbers()) {
            sent.discard(packet);
            repeatLastPing();
            return;
        }
        out.writeBoolean(false);
        out.writeBoolean(payload.length() > 0);
        out.append(payload);
        packet.bytes = out.byteLength();
        packet.ping = ping;
        sent.add(packet, tickNanos);
        lastPacketNanos = tickNanos;
        transmit();
    }

    /** Keeps asking for an ack without using up another packet number. */
    private void repeatLastPing() {
        if (tickNanos - lastPacketNanos >= PING_NANOS) {
            writeHeader(true);
            sent.writeLastNumber(out);
            out.writeBits(0, TRAILER_BITS);
            lastPacketNanos = tickNanos;
            transmit();
        }
    }

    private void transmit() {
        sentThisTick = true;
        congestion.spent(out.byteLength());
        socket.send(out);
    }

    /** Passes what acks and losses show about the path to the estimators and to congestion control. */
    private final class PathFeedback implements SentPackets.Listener {
        @Override
        public void resolved(SentPacket packet, boolean delivered) {
            mtu.resolved(packet.bytes, delivered, tickNanos);
            if (delivered) {
                congestion.delivered(packet.bytes);
            }
        }

        @Override
        public void roundTripEnded(long sentNanos, long ackSpanNanos) {
            // After a hitch on this side, the sample would mostly measure how long the ack waited here.
            if (receivedNanos - tickNanos <= 4 * tickIntervalNanos + HITCH_NANOS) {
                rtt.sample(receivedNanos - sentNanos, ackSpanNanos);
                congestion.sampled(receivedNanos - sentNanos);
            }
        }
    }
}
