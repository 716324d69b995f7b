package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Numbered packets with acks, one reliable stream, and a send rate, over a pipe of datagrams. The caller owns the clock.
 *
 * <p>A tick's sending is {@link #beginTick}, {@link #writeStream}, any number of {@link #sendPayload}, {@link #endTick}.
 */
public final class Link {
    /** Takes the unreliable rest of a packet, and passes its sequence to {@link #acknowledge} if it could use all of it. */
    public interface PayloadReader {
        void read(long sequence, BitReader in);
    }

    /** A payload of this size always fits a packet of its own. */
    public static final int MAX_PAYLOAD_BITS = 1000 * 8;

    private static final int PACKET_BITS = Transport.MAX_DATAGRAM_BYTES * 8;
    private static final int TRAILER_BITS = 2;
    private static final int LEAST_SEGMENT_BYTES = 200;
    private static final int REPEATED_BYTES = 400;

    /** A client repeats its stream for this long after a loss. */
    private static final long WARY_NANOS = 30 * Limits.SECOND;

    private static final long PING_NANOS = Limits.SECOND / 2;
    private static final BitWriter NOTHING = new BitWriter();

    private final Pipe pipe;
    private final boolean repeatsStream;
    private final SendRate rate;
    private final SentPackets sent;
    private final ReceivedPackets received = new ReceivedPackets();
    private final StreamSender outgoing = new StreamSender();
    private final StreamReceiver incoming;
    private final BitWriter out = new BitWriter();
    private @Nullable SentPacket open;
    private long nowNanos;
    private long lastPacketNanos;

    /** Where in the stream the last reliable call ends. */
    private long callsEndBytes;

    private long heldBackBytes;
    private boolean sentThisTick;
    private boolean peerSilent;
    private boolean suspended;

    Link(Pipe pipe, Limits limits, boolean isClient, long nowNanos) {
        this.pipe = pipe;
        repeatsStream = isClient;
        rate = new SendRate(limits.bytesPerSecond(), nowNanos);
        incoming = new StreamReceiver(isClient ? Integer.MAX_VALUE / 8 : limits.messageBytesFromClient());
        sent = new SentPackets(rate, outgoing, nowNanos);
        lastPacketNanos = nowNanos;
    }

    void receive(BitReader in, long nowNanos, PayloadReader payloads) {
        in.skip(1);
        sent.readAcks(in, nowNanos);
        if (in.readBoolean()) {
            long sequence = received.readSequence(in);
            incoming.readSegments(in);
            if (in.readBoolean()) {
                payloads.read(sequence, in);
            } else {
                acknowledge(sequence);
            }
        }
    }

    public void acknowledge(long sequence) {
        received.accept(sequence);
    }

    /** {@return the next whole message of the stream, padded to a byte, or null} */
    public @Nullable Bits nextMessage() {
        return incoming.nextMessage();
    }

    public void sendReliably(BitWriter message) {
        outgoing.add(message);
    }

    /** The message that was just sent holds a reliable call, for which a closing connection waits. */
    public void markCall() {
        callsEndBytes = outgoing.counts().written();
    }

    boolean owesCalls() {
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
    String pathVerdict() {
        return sent.path.verdict();
    }

    public long acknowledgedBytes() {
        return outgoing.acknowledgedBytes();
    }

    /** {@return how much of the stream is yet to be sent} */
    public long waitingBytes() {
        return outgoing.waitingBytes();
    }

    public StreamCounts streamCounts() {
        return outgoing.counts();
    }

    /** Counts reliable data that the caller keeps for later as a part of the backlog. */
    public void setHeldBackBytes(long bytes) {
        heldBackBytes = bytes;
    }

    long backlogBytes() {
        return outgoing.backlogBytes() + heldBackBytes;
    }

    /** {@return the bytes that may be sent in this tick, which is negative after an overdraft} */
    public int allowance() {
        // Packet numbers would wrap in a long interruption.
        return suspended ? 0 : rate.allowance();
    }

    /** {@return whether the connection is interrupted, so that only pings go out} */
    public boolean isSuspended() {
        return suspended;
    }

    /** Datagrams take another path from now on, and what was on the old one is lost. */
    void changePath(long nowNanos) {
        sent.changePath();
        rate.changePath();
        lastPacketNanos = nowNanos - PING_NANOS;
    }

    public boolean isSqueezed() {
        return rate.isSqueezed();
    }

    public boolean isPeerSilent() {
        return peerSilent;
    }

    public long patienceNanos(boolean overtaken) {
        return sent.roundTrip.patienceNanos(overtaken);
    }

    void beginTick(long nowNanos, boolean peerSilent, boolean suspended) {
        this.suspended = suspended;
        this.nowNanos = nowNanos;
        sentThisTick = false;
        this.peerSilent = peerSilent;
        outgoing.beginTick(nowNanos);
        sent.giveUpOverdue(nowNanos);
        rate.refill(nowNanos, peerSilent);
    }

    /** Sends about this much of the stream. The last packet stays open for a payload. */
    public void writeStream(int allowanceBytes) {

        int left = allowanceBytes;
        while (left > 0 && outgoing.canSend()) {
            int written = outgoing.writeNext(out, open(), room() / 8, Math.max(left, LEAST_SEGMENT_BYTES));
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

    /** None on a clean path, and otherwise enough that hardly a segment in ten thousand loses all its copies. */
    private int wantedRepeats() {
        double loss = loss();
        return loss == 0 && !sent.lostWithin(WARY_NANOS) ? 0 : loss < 0.02 ? 2 : loss < 0.1 ? 4 : 6;
    }

    /** {@return the bits that the next payload may take; sending an empty one makes room for {@link #MAX_PAYLOAD_BITS}} */
    public int room() {
        open();
        return PACKET_BITS - TRAILER_BITS - out.length();
    }

    /** Asks to hear of the packet that the next payload will go in. */
    public void follow(PacketFate fate) {
        open().fate = fate;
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

    /** {@return whether the peer has heard nothing for a while, nor will in this tick} */
    public boolean needsPing() {
        return open == null && nowNanos - lastPacketNanos >= PING_NANOS;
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
        } else if (!sentThisTick && received.owesReport()) {
            writeHeader(false);
            transmit();
        }
        if (sent.path.takesProbe(nowNanos)) {
            sendPing(NOTHING);
        }
        if (sentThisTick) {
            received.reported();
        }
    }

    boolean isIdle() {
        return sent.isIdle() && backlogBytes() == 0;
    }

    public long roundTripNanos() {
        return sent.roundTrip.nanos();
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
        out.writeBoolean(false);
        out.writeBoolean(payload.length() > 0);
        out.append(payload);
        packet.bytes = out.byteLength();
        packet.ping = ping;
        sent.add(packet, nowNanos);
        lastPacketNanos = nowNanos;
        transmit();
    }

    private void transmit() {
        sentThisTick = true;
        rate.spent(out.byteLength());
        pipe.send(out);
    }
}
