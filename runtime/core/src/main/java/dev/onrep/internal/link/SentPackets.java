package dev.onrep.internal.link;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Numbers outgoing packets, and learns from the peer's acks which arrived and how long that took. */
final class SentPackets {
    private static final int WINDOW = ReceivedPackets.WINDOW;
    private static final double LOSS_WEIGHT = 1.0 / 64;

    final RoundTrip roundTrip = new RoundTrip();

    private final @Nullable SentPacket[] inFlight = new SentPacket[WINDOW];
    private final long[] sentNanos = new long[WINDOW];
    private final ArrayDeque<SentPacket> pool = new ArrayDeque<>();
    private final SentPacket.Listener listener;
    private final SendRate rate;
    private long next = Sequences.FIRST;
    private long oldest = next;
    private long largestAcked = next - 1;
    private int carrying;
    private double loss;

    SentPackets(SendRate rate, SentPacket.Listener listener) {
        this.rate = rate;
        this.listener = listener;
    }

    /** Writes the next number, and returns a blank record to {@link #add} once the packet is complete. */
    SentPacket begin(BitWriter out) {
        out.writeBits(next, Sequences.BITS);
        SentPacket packet = pool.isEmpty() ? new SentPacket() : pool.pop();
        packet.channels.clear();
        packet.segments.clear();
        return packet;
    }

    void add(SentPacket packet, long nowNanos) {
        if (next - oldest == WINDOW) {
            resolve(oldest++, false);
        }
        int slot = ReceivedPackets.slot(next++);
        inFlight[slot] = packet;
        sentNanos[slot] = nowNanos;
        carrying += packet.ping ? 0 : 1;
    }

    void readAcks(BitReader in, long nowNanos) {
        if (!in.readBoolean()) {
            return;
        }
        long largest = Sequences.read(in, next);
        long top = largest;
        for (int runs = 1; ; runs++) {
            long bottom = top - in.readSmall();
            if (top >= next || bottom < Sequences.FIRST || runs > ReceivedPackets.MAX_RUNS) {
                throw new MalformedException("it acknowledges a packet that was never sent");
            }
            for (long sequence = Math.max(bottom, oldest); sequence <= top; sequence++) {
                resolve(sequence, true);
            }
            if (!in.readBoolean()) {
                break;
            }
            top = bottom - 2 - in.readSmall();
        }
        // A packet that was given up still yields a sample, or a round trip above the first guess would never be
        // learned.
        if (largest > largestAcked && largest >= next - WINDOW) {
            largestAcked = largest;
            long sample = nowNanos - sentNanos[ReceivedPackets.slot(largest)];
            roundTrip.sample(sample);
            rate.sampled(sample);
        }
    }

    void giveUpOverdue(long nowNanos) {
        for (; oldest < next; oldest++) {
            int slot = ReceivedPackets.slot(oldest);
            if (inFlight[slot] != null
                    && nowNanos - sentNanos[slot] <= roundTrip.patienceNanos(oldest < largestAcked)) {
                return;
            }
            resolve(oldest, false);
        }
    }

    /** Whether nothing but pings awaits an ack. */
    boolean isIdle() {
        return carrying == 0;
    }

    double loss() {
        return loss;
    }

    private void resolve(long sequence, boolean delivered) {
        int slot = ReceivedPackets.slot(sequence);
        SentPacket packet = inFlight[slot];
        if (packet == null) {
            return;
        }
        inFlight[slot] = null;
        carrying -= packet.ping ? 0 : 1;
        loss += ((delivered ? 0 : 1) - loss) * LOSS_WEIGHT;
        if (delivered) {
            rate.delivered(packet.bytes);
        }
        listener.resolved(packet, delivered);
        pool.push(packet);
    }
}
