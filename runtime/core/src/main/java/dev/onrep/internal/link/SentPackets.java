package dev.onrep.internal.link;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/**
 * Numbers outgoing packets, and decides for each, once, that it was delivered or lost. An ack delivers it. The retransmission
 * timeout, a full window or a change of path loses it. {@link #resolve} tells everyone who needs to know.
 */
final class SentPackets {
    /** The sender's congestion control, and whatever else it measures about the path. */
    interface Listener {
        void resolved(SentPacket packet, boolean delivered);

        /**
         * An ack has named a packet newer than any before it.
         *
         * @param ackSpanNanos how much earlier the oldest packet that this ack newly covers was sent
         */
        void roundTripEnded(long sentNanos, long ackSpanNanos);
    }

    private final StreamFormat format;
    private final StreamSender stream;
    private final Listener listener;

    /** Two rings, which grow up to the window while the peer has yet to acknowledge what they hold. */
    private @Nullable SentPacket[] inFlight = new SentPacket[8];

    private long[] sentNanos = new long[inFlight.length];
    private final ArrayDeque<SentPacket> pool = new ArrayDeque<>();
    private long next = StreamFormat.FIRST_SEQUENCE;
    private long oldest = next;
    private long largestAcked = next - 1;
    private long firstOnPath = next;
    private int awaitedNonPings;

    /** The number that all pings share while the numbers have run out. No other packet ever has it. */
    private long sharedPing = -1;

    private final LossHistory losses = new LossHistory();

    /** The time of the latest loss of a packet after which a later one had arrived. */
    private long gapLossNanos = Long.MIN_VALUE / 2;

    private long tickNanos;

    SentPackets(StreamFormat format, StreamSender stream, Listener listener) {
        this.format = format;
        this.stream = stream;
        this.listener = listener;
    }

    /** Writes the next number, and returns a blank record to {@link #add} once the packet is complete. */
    SentPacket begin(BitWriter out) {
        out.writeBits(next, format.sequenceBits());
        SentPacket packet = pool.isEmpty() ? new SentPacket() : pool.pop();
        packet.fate = null;
        packet.segments.clear();
        return packet;
    }

    void add(SentPacket packet, long nowNanos) {
        if (next - oldest == format.packetWindow()) {
            retireOldest();
        } else if (next - Math.min(oldest, largestAcked + 1) == inFlight.length
                && inFlight.length < format.packetWindow()) {
            grow();
        }
        int slot = slot(next++);
        inFlight[slot] = packet;
        sentNanos[slot] = nowNanos;
        awaitedNonPings += packet.ping ? 0 : 1;
    }

    /**
     * Whether so many packets have gone unacknowledged that the peer, which sees only a number's low bits, might soon take a new number
     * for an old one.
     */
    boolean isOutOfNumbers() {
        return next - largestAcked > 1L << (format.sequenceBits() - 2);
    }

    /** Loses a packet that was begun, but for which there is no number. */
    void discard(SentPacket packet) {
        settle(packet, false);
    }

    /** Writes the number for an empty ping while {@link #isOutOfNumbers}. An ack of any such ping makes numbers available again. */
    void writeLastNumber(BitWriter out) {
        if (sharedPing != next - 1) {
            sharedPing = next;
            SentPacket ping = new SentPacket();
            ping.ping = true;
            add(ping, tickNanos);
            // An ack does not say which of the pings has arrived, so it measures no round trip.
            firstOnPath = next;
        }
        out.writeBits(sharedPing, format.sequenceBits());
    }

    void readAcks(BitReader in) {
        if (!in.readBoolean()) {
            return;
        }
        long largest = format.readSequence(in, next);
        long top = largest;
        long firstNewlyAcked = largest;
        for (int ranges = 1; ; ranges++) {
            long bottom = top - in.readSmall();
            if (top >= next || bottom < StreamFormat.FIRST_SEQUENCE || ranges > format.maxAckRanges()) {
                throw new MalformedException("it acknowledges a packet that was never sent");
            }
            for (long sequence = Math.max(bottom, oldest); sequence <= top; sequence++) {
                resolve(sequence, true);
            }
            losses.arrived(oldest - 1 - top, oldest - 1 - bottom);
            firstNewlyAcked = top > largestAcked
                    ? Math.max(bottom, Math.max(largestAcked + 1, next - format.packetWindow()))
                    : firstNewlyAcked;
            if (!in.readBoolean()) {
                break;
            }
            top = bottom - 2 - in.readSmall();
        }
        // A packet that was declared lost still yields a sample, or a long round trip would never be learned.
        if (largest > largestAcked && largest >= next - format.packetWindow()) {
            largestAcked = largest;
            if (largest >= firstOnPath) {
                listener.roundTripEnded(
                        sentNanos[slot(largest)], sentNanos[slot(largest)] - sentNanos[slot(firstNewlyAcked)]);
            }
        }
    }

    /** Declares lost each packet that has been unacknowledged for longer than the retransmission timeout and some extra time. */
    void detectLosses(long nowNanos, RttEstimator rtt, long extraNanos) {
        tickNanos = nowNanos;
        while (oldest < next
                && (inFlight[slot(oldest)] == null
                        || nowNanos - sentNanos[slot(oldest)]
                                > rtt.retransmissionTimeoutNanos(oldest < largestAcked) + extraNanos)) {
            retireOldest();
        }
    }

    void changePath() {
        while (oldest < next) {
            resolve(oldest++, false);
        }
        firstOnPath = next;
    }

    /** Stops waiting for the oldest packet, which is lost unless it has been acknowledged. */
    private void retireOldest() {
        boolean lost = inFlight[slot(oldest)] != null;
        gapLossNanos = lost && oldest < largestAcked ? tickNanos : gapLossNanos;
        losses.add(lost);
        resolve(oldest++, false);
    }

    long nextSequence() {
        return next;
    }

    boolean arrivedLate(long sequence) {
        return sequence >= firstOnPath && losses.hasArrived(oldest - 1 - sequence);
    }

    long largestAcked() {
        return largestAcked;
    }

    /** Whether a packet has been lost within some time, and a later one has arrived. */
    boolean lostWithin(long nanos) {
        return tickNanos - gapLossNanos < nanos;
    }

    /** Whether nothing but pings awaits an ack. */
    boolean isIdle() {
        return awaitedNonPings == 0;
    }

    /**
     * Returns the share of recent packets that were lost. A timeout may only mean that the peer is slow, so it counts once a later
     * packet has arrived or the peer has fallen silent.
     */
    double loss(boolean peerSilent) {
        return losses.share(peerSilent ? 0 : Math.max(0, oldest - 1 - largestAcked));
    }

    private void resolve(long sequence, boolean delivered) {
        int slot = slot(sequence);
        SentPacket packet = inFlight[slot];
        if (packet == null) {
            return;
        }
        inFlight[slot] = null;
        awaitedNonPings -= packet.ping ? 0 : 1;
        listener.resolved(packet, delivered);
        settle(packet, delivered);
    }

    private void settle(SentPacket packet, boolean delivered) {
        stream.resolved(packet, delivered);
        if (packet.fate != null) {
            packet.fate.resolved(delivered);
        }
        pool.push(packet);
    }

    private void grow() {
        @Nullable SentPacket[] packets = new SentPacket[2 * inFlight.length];
        long[] times = new long[packets.length];
        for (long sequence = next - inFlight.length; sequence < next; sequence++) {
            packets[(int) sequence & (packets.length - 1)] = inFlight[slot(sequence)];
            times[(int) sequence & (packets.length - 1)] = sentNanos[slot(sequence)];
        }
        inFlight = packets;
        sentNanos = times;
    }

    private int slot(long sequence) {
        return (int) sequence & (inFlight.length - 1);
    }
}
