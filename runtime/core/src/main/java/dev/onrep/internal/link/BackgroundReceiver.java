package dev.onrep.internal.link;

import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Passes the background's packets to a {@link StreamReceiver}, reports progress, and holds messages until their marks come. */
final class BackgroundReceiver {
    private record Message(long marksNeeded, BitReader in, int heldBytes) {}

    private final ReceivedPackets packets;
    private final StreamReceiver stream;
    private final long maxHeldBytes;
    private final ArrayDeque<Message> messages = new ArrayDeque<>();
    private final BitWriter out = new BitWriter();
    private long heldBytes;

    // Offsets in the stream. A transfer lasts until all that the sender has queued has arrived.
    private long transferStart;
    private long transferEnd;

    /** The least one-way delay of the packets since the last ack. It includes the difference between the two clocks. */
    private int oneWayDelayMillis;

    private boolean receivedSinceAck;

    /** A server {@code readsOnDemand}: it leaves segments unjoined while a message waits, which pushes back on the client. */
    BackgroundReceiver(StreamFormat format, int maxMessageBytes, boolean readsOnDemand) {
        packets = new ReceivedPackets(format);
        stream = new StreamReceiver(
                format, "a background call", maxMessageBytes, () -> !readsOnDemand || messages.isEmpty(), this::hold);
        long windowBytes =
                (long) format.segmentWindow() * (Transport.MAX_DATAGRAM_BYTES + BackgroundStream.OVERHEAD_BYTES);
        maxHeldBytes = 2 * (maxMessageBytes + windowBytes);
    }

    void receive(BitReader in, long nowNanos) {
        long sequence = packets.readSequence(in);
        int delay = BackgroundStream.millis(nowNanos) - (int) in.readBits(Integer.SIZE);
        oneWayDelayMillis = receivedSinceAck ? Math.min(oneWayDelayMillis, delay) : delay;
        receivedSinceAck = true;
        long joined = stream.joinedBytes();
        long end = joined + (int) (in.readBits(Integer.SIZE) - joined);
        if (sequence > packets.largest() && end != transferEnd) {
            transferStart = joined >= transferEnd ? joined : transferStart;
            transferEnd = end;
        }
        if (stream.readSegments(in)) {
            packets.accept(sequence);
        }
    }

    boolean isBackedUp() {
        return stream.isBackedUp();
    }

    private void hold(BitWriter bits) {
        BitReader in = new BitReader();
        in.load(bits);
        messages.add(new Message(in.readVar(), in, bits.byteLength() + BackgroundStream.OVERHEAD_BYTES));
        heldBytes += messages.getLast().heldBytes();
        if (heldBytes > maxHeldBytes) {
            throw new MalformedException("background calls wait to run, over the limit of " + maxHeldBytes + " bytes");
        }
    }

    @Nullable
    BitReader nextMessage(long marks) {
        stream.joinReady();
        if (messages.isEmpty() || messages.element().marksNeeded() > marks) {
            return null;
        }
        heldBytes -= messages.element().heldBytes();
        return messages.remove().in();
    }

    long receivedBytes() {
        return stream.joinedBytes() - transferStart;
    }

    long expectedBytes() {
        return Math.max(stream.joinedBytes(), transferEnd) - transferStart;
    }

    void sendAck(PeerSocket socket) {
        if (packets.owesAck()) {
            out.truncate(0);
            out.writeBits(BackgroundStream.ACK, Byte.SIZE);
            out.writeBits(oneWayDelayMillis, Integer.SIZE);
            packets.writeAcks(out);
            packets.acksSent();
            receivedSinceAck = false;
            socket.send(out);
        }
    }
}
