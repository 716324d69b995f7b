package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import java.util.ArrayDeque;
import java.util.Set;

/**
 * Feeds the background's messages to a {@link StreamSender}, one segment to a packet, as fast as the congestion window allows. A
 * body is copied only a segment at a time, so many connections can share it, and the rest can still be withdrawn.
 */
final class BackgroundSender implements SentPackets.Listener {
    /** The timeout is measured on the game's packets, and a background ack can wait one tick longer than theirs. */
    private static final long EXTRA_TIMEOUT_NANOS = Limits.SECOND / 25;

    private final PeerSocket socket;
    private final RttEstimator gameRtt;
    private final BackgroundCongestionControl congestion;
    private final StreamSender stream;
    private final SentPackets packets;
    private final ArrayDeque<BackgroundMessage> queue = new ArrayDeque<>();
    private final ArrayDeque<Bits> largeBodies = new ArrayDeque<>();
    private final BitWriter out = new BitWriter();

    /** How much of the first message's body is in the stream, or -1 if not even its head is. */
    private int bodyBitsWritten = -1;

    /** What the queued messages have yet to put into the stream. */
    private long queuedBytes;

    private long largeBodyBytes;
    private long markedMessages;
    private long nowNanos;
    private long oneWayDelayNanos;

    BackgroundSender(PeerSocket socket, Link game, StreamFormat format, int bytesPerSecond) {
        this.socket = socket;
        gameRtt = game.rtt();
        congestion = new BackgroundCongestionControl(game, bytesPerSecond);
        stream = new StreamSender(format);
        packets = new SentPackets(format, stream, this);
    }

    void add(BackgroundMessage message) {
        // A running count, unlike a flag, stays right when the receiver never sees a withdrawn message.
        markedMessages += message.isMarked() ? 1 : 0;
        BitWriter head = new BitWriter();
        head.writeVar(markedMessages);
        head.append(message.head());
        queue.add(new BackgroundMessage(
                head, message.body(), message.isMarked(), message.withdrawal(), message.progress()));
        queuedBytes += StreamSender.framedBytes(byteLength(queue.getLast()));
        if (isLarge(message)) {
            largeBodies.add(message.body());
            largeBodyBytes += message.body().length() / 8;
        }
    }

    /** Is 0 only when all is acknowledged. Small messages count for more than their bytes, as they take more memory. */
    long backlogBytes() {
        return queuedBytes
                + Math.max(stream.backlogBytes(), stream.unacknowledgedSegments())
                + (long) BackgroundStream.OVERHEAD_BYTES * Math.max(0, queue.size() - 2);
    }

    /** A body stays in memory, whole, until the last of it has entered the stream. */
    long memoryBytes(Set<Bits> large) {
        large.addAll(largeBodies);
        long alreadyWritten = Math.max(0, bodyBitsWritten) / 8;
        return backlogBytes() + alreadyWritten - largeBodyBytes;
    }

    long resentBytes() {
        return stream.counts().resent();
    }

    void send(long nowNanos) {
        this.nowNanos = nowNanos;
        // At the end of a transfer, all of it waits for each loss. If the path has shown no limit, a lost segment
        // is therefore sent again sooner, and twice.
        boolean isTail = queue.isEmpty() && congestion.isInSlowStart();
        packets.detectLosses(nowNanos, gameRtt, isTail ? 0 : EXTRA_TIMEOUT_NANOS);
        if (backlogBytes() == 0) {
            return;
        }
        congestion.beginTick(nowNanos);
        while (stream.canSend() && congestion.hasRoom()) {
            sendPacket(false);
            if (isTail) {
                sendPacket(true);
            }
        }
        while (!queue.isEmpty() && stream.hasWindow() && congestion.hasRoom() && congestion.isUnderRateLimit()) {
            writeSegment(queue.element());
            sendPacket(false);
        }
    }

    /** Puts one segment's worth of a message into the stream, or withdraws the rest of it. */
    private void writeSegment(BackgroundMessage message) {
        boolean first = bodyBitsWritten < 0;
        int from = Math.max(0, bodyBitsWritten);
        int left = message.body().length() - from;
        boolean done = true;
        if (message.withdrawal().getAsBoolean()) {
            queuedBytes -= first ? StreamSender.framedBytes(byteLength(message)) : (left + 7) / 8;
            stream.abortMessage();
        } else {
            out.truncate(0);
            if (first) {
                stream.beginMessage(byteLength(message));
                out.append(message.head());
            }
            int count = Math.min(
                    left,
                    8 * (congestion.segmentBytes(maxSegmentBytes()) - (int) stream.waitingBytes()) - out.length());
            out.append(message.body(), from, count);
            stream.write(out);
            bodyBitsWritten = from + count;
            done = count == left;
            queuedBytes -= stream.waitingBytes();
            congestion.countTowardsRateLimit(stream.waitingBytes());
            message.progress().sent(out.length(), done);
        }
        if (done) {
            queue.remove();
            bodyBitsWritten = -1;
            largeBodyBytes -= isLarge(message) ? largeBodies.remove().length() / 8 : 0;
        }
    }

    private void sendPacket(boolean duplicate) {
        out.truncate(0);
        out.writeBits(BackgroundStream.DATA, Byte.SIZE);
        SentPacket packet = packets.begin(out);
        out.writeBits(BackgroundStream.millis(nowNanos), Integer.SIZE);
        out.writeBits(stream.writtenBytes() + queuedBytes, Integer.SIZE);
        if (duplicate) {
            stream.repeatLast(out, packet);
        } else {
            stream.writeNext(out, packet, Integer.MAX_VALUE, maxSegmentBytes());
        }
        out.writeBoolean(false);
        packet.bytes = out.byteLength();
        packets.add(packet, nowNanos);
        congestion.sent(packet.bytes);
        socket.send(out);
    }

    private int maxSegmentBytes() {
        return socket.maxDatagramBytes() - BackgroundStream.HEADER_BYTES;
    }

    void receiveAck(BitReader in, long nowNanos) {
        this.nowNanos = nowNanos;
        oneWayDelayNanos = (int) in.readBits(Integer.SIZE) * Limits.MILLI;
        packets.readAcks(in);
    }

    @Override
    public void resolved(SentPacket packet, boolean delivered) {
        congestion.resolved(packet.bytes, delivered);
    }

    @Override
    public void roundTripEnded(long sentNanos, long ackSpanNanos) {
        congestion.sampled(nowNanos - sentNanos, oneWayDelayNanos);
    }

    void changePath() {
        packets.changePath();
        congestion.restart();
    }

    private static boolean isLarge(BackgroundMessage message) {
        return message.body().length() / 8 >= BackgroundStream.LARGE_BODY_BYTES;
    }

    private static int byteLength(BackgroundMessage message) {
        return (message.head().length() + message.body().length() + 7) / 8;
    }
}
