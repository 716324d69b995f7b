package dev.onrep.internal.link;

import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** Puts segments back in order and joins them into messages. Memory grows with what arrives, not with what is declared. */
final class StreamReceiver {
    private final byte[] @Nullable [] early = new byte[StreamSender.WINDOW][];
    private final ArrayDeque<Bits> messages = new ArrayDeque<>();
    private final int maxMessageBytes;
    private long next = Sequences.FIRST;
    private long end = next;
    private @Nullable BitWriter body;
    private long length;
    private int lengthShift;

    StreamReceiver(int maxMessageBytes) {
        this.maxMessageBytes = maxMessageBytes;
    }

    void readSegments(BitReader in) {
        while (in.readBoolean()) {
            long number = Sequences.read(in, next);
            byte[] bytes = in.readBytes((int) in.readBits(StreamSender.LENGTH_BITS));
            if (number >= next + StreamSender.WINDOW) {
                throw new MalformedException("a segment is " + (number - next)
                        + " ahead of the stream, over the limit of " + (StreamSender.WINDOW - 1));
            }
            if (number >= next) {
                early[StreamSender.slot(number)] = bytes;
                end = Math.max(end, number + 1);
                joinReady();
            }
        }
    }

    @Nullable
    Bits nextMessage() {
        return messages.poll();
    }

    /** Whether segments wait for an earlier one. */
    boolean hasGap() {
        return next < end;
    }

    private void joinReady() {
        for (byte[] bytes; (bytes = early[StreamSender.slot(next)]) != null; next++) {
            early[StreamSender.slot(next)] = null;
            for (int at = 0; at < bytes.length; ) {
                at += body == null ? takeLength(bytes[at]) : takeBody(body, bytes, at);
            }
        }
    }

    private int takeLength(byte part) {
        length |= (part & 0x7FL) << lengthShift;
        lengthShift += 7;
        if (length > maxMessageBytes) {
            throw new MalformedException(
                    "a message takes at least " + length + " bytes, over the limit of " + maxMessageBytes);
        }
        if (part < 0 ? lengthShift > 28 : length == 0) {
            throw new MalformedException("a message has no valid length");
        }
        if (part >= 0) {
            body = new BitWriter();
        }
        return 1;
    }

    private int takeBody(BitWriter message, byte[] bytes, int from) {
        int count = (int) Math.min(length - message.byteLength(), bytes.length - from);
        message.writeBytes(bytes, from, count);
        if (message.byteLength() == length) {
            messages.add(message.toBits());
            body = null;
            length = 0;
            lengthShift = 0;
        }
        return count;
    }
}
