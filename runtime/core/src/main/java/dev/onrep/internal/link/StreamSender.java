package dev.onrep.internal.link;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Limits;
import dev.onrep.wire.BitWriter;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Cuts length-prefixed messages into numbered segments, and sends each again until it is acknowledged. */
final class StreamSender {
    static final int WINDOW = 256;
    static final int LENGTH_BITS = 10;

    /** Leaves room for the longest packet header, so a segment that was lost always fits an empty packet. */
    private static final int MAX_SEGMENT_BYTES = 1000;

    private static final int HEADER_BYTES = 4;

    /** A client ticks at its frame rate, and more copies than one in a frame of 60 Hz buy nothing. */
    private static final long REPEAT_NANOS = Limits.SECOND * 15 / 1000;

    private static final class Segment {
        final byte[] bytes;
        boolean acknowledged;
        boolean lost;
        int copiesInFlight;
        int repeats;
        long sentNanos;

        Segment(byte[] bytes) {
            this.bytes = bytes;
        }
    }

    private final ArrayDeque<ByteBuffer> uncut = new ArrayDeque<>();
    private final @Nullable Segment[] segments = new Segment[WINDOW];
    private long oldest = Sequences.FIRST;
    private long next = oldest;
    private long writtenBytes;
    private long cutBytes;
    private long sentBytes;
    private long acknowledgedBytes;
    private int lostBytes;
    private long nowNanos;

    void beginTick(long nanos) {
        nowNanos = nanos;
    }

    void add(BitWriter message) {
        ByteBuffer framed = ByteBuffer.allocate(message.byteLength() + 5);
        int length = message.byteLength();
        for (; length > 0x7F; length >>>= 7) {
            framed.put((byte) (length | 0x80));
        }
        // Android lacks ByteBuffer's own flip.
        Buffer filled = framed.put((byte) length).put(message.toBytes());
        filled.flip();
        uncut.add(framed);
        writtenBytes += framed.limit();
    }

    /** The length of the stream's start that the peer has without a gap. */
    long acknowledgedBytes() {
        return acknowledgedBytes;
    }

    long backlogBytes() {
        return writtenBytes - acknowledgedBytes;
    }

    /** What is yet to be sent, for the first time or again. */
    long waitingBytes() {
        return writtenBytes - cutBytes + lostBytes;
    }

    StreamCounts counts() {
        return new StreamCounts(writtenBytes, cutBytes, sentBytes - cutBytes);
    }

    boolean canSend() {
        return lostBytes > 0 || (cutBytes < writtenBytes && next - oldest < WINDOW);
    }

    /** Writes the most urgent segment, and returns its size, or 0 if it needs more room. Only if {@link #canSend}. */
    int writeNext(BitWriter out, SentPacket packet, int roomBytes, int allowanceBytes) {
        int room = roomBytes - HEADER_BYTES;
        if (lostBytes > 0) {
            long number = oldest;
            while (!segment(number).lost) {
                number++;
            }
            return segment(number).bytes.length <= room ? write(out, packet, number) : 0;
        }
        long size = Math.min(writtenBytes - cutBytes, Math.min(MAX_SEGMENT_BYTES, allowanceBytes));
        if (room < Math.min(size, 64)) {
            return 0;
        }
        segments[slot(next)] = new Segment(cut((int) Math.min(size, room)));
        return write(out, packet, next++);
    }

    /** Whether {@link #repeat} has anything to write. */
    boolean canRepeat(int roomBytes, int mostRepeats) {
        for (long number = oldest; mostRepeats > 0 && number < next; number++) {
            if (isRepeatDue(segment(number), roomBytes, mostRepeats)) {
                return true;
            }
        }
        return false;
    }

    /** Writes further copies of the oldest unacknowledged segments, so that one lost packet costs no round trip. */
    void repeat(BitWriter out, SentPacket packet, int roomBytes, int mostRepeats) {
        int room = roomBytes;
        for (long number = oldest; number < next; number++) {
            if (isRepeatDue(segment(number), room, mostRepeats)) {
                segment(number).repeats++;
                room -= write(out, packet, number);
            }
        }
    }

    private boolean isRepeatDue(Segment segment, int roomBytes, int mostRepeats) {
        return !segment.acknowledged
                && segment.repeats < mostRepeats
                && nowNanos - segment.sentNanos >= REPEAT_NANOS
                && segment.bytes.length + HEADER_BYTES <= roomBytes;
    }

    void resolved(SentPacket packet, boolean delivered) {
        for (int i = 0; i < packet.segments.size(); i++) {
            long number = oldest + (packet.segments.get(i) - (int) oldest);
            if (number >= oldest) {
                Segment segment = segment(number);
                segment.copiesInFlight--;
                segment.acknowledged |= delivered;
                setLost(segment, !segment.acknowledged && segment.copiesInFlight == 0);
            }
        }
        for (; oldest < next && segment(oldest).acknowledged; oldest++) {
            acknowledgedBytes += segment(oldest).bytes.length;
            segments[slot(oldest)] = null;
        }
    }

    private int write(BitWriter out, SentPacket packet, long number) {
        Segment segment = segment(number);
        setLost(segment, false);
        segment.copiesInFlight++;
        segment.sentNanos = nowNanos;
        sentBytes += segment.bytes.length;
        packet.segments.add((int) number);
        out.writeBoolean(true);
        out.writeBits(number, Sequences.BITS);
        out.writeBits(segment.bytes.length, LENGTH_BITS);
        out.writeBytes(segment.bytes, 0, segment.bytes.length);
        return segment.bytes.length + HEADER_BYTES;
    }

    private void setLost(Segment segment, boolean lost) {
        if (segment.lost != lost) {
            segment.lost = lost;
            lostBytes += lost ? segment.bytes.length : -segment.bytes.length;
        }
    }

    private byte[] cut(int size) {
        byte[] bytes = new byte[size];
        for (int filled = 0; filled < size; ) {
            ByteBuffer head = uncut.element();
            int step = Math.min(head.remaining(), size - filled);
            head.get(bytes, filled, step);
            filled += step;
            if (!head.hasRemaining()) {
                uncut.remove();
            }
        }
        cutBytes += size;
        return bytes;
    }

    private Segment segment(long number) {
        return requireNonNull(segments[slot(number)]);
    }

    static int slot(long number) {
        return (int) number & (WINDOW - 1);
    }
}
