package dev.onrep.internal.link;

import dev.onrep.internal.base.Limits;
import dev.onrep.transport.Transport;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A second reliable stream, for large messages. It has its own packet numbers and congestion control, so it holds up nothing else.
 * Each direction is created on first use, so it costs nothing until then.
 */
public final class BackgroundStream {
    /** A body of this size is worth sharing between connections. */
    public static final int LARGE_BODY_BYTES = 1 << 16;

    // The first bytes of its two kinds of datagram.
    static final byte DATA = 5;
    static final byte ACK = 7;

    /** What a packet has beside its segment: the kind, its number, the time, the transfer's end and the segment's header. */
    static final int HEADER_BYTES = 1 + 4 + 4 + 4 + 6;

    /** About how much memory a waiting message takes beside its bytes. */
    static final int OVERHEAD_BYTES = 100;

    private final PeerSocket socket;
    private final Link link;
    private final Limits limits;
    private final boolean isClient;
    private @Nullable BackgroundSender sender;
    private @Nullable BackgroundReceiver receiver;
    private long heldBackBytes;

    BackgroundStream(PeerSocket socket, Link link, Limits limits, boolean isClient) {
        this.socket = socket;
        this.link = link;
        this.limits = limits;
        this.isClient = isClient;
    }

    static int millis(long nanos) {
        return (int) (nanos / Limits.MILLI);
    }

    public void send(BackgroundMessage message) {
        if (sender == null) {
            StreamFormat format = isClient ? StreamFormat.BACKGROUND_TO_SERVER : StreamFormat.BACKGROUND_TO_CLIENT;
            sender = new BackgroundSender(socket, link, format, limits.backgroundBytesPerSecond());
        }
        sender.add(message);
    }

    /**
     * {@return the next whole message, or null} The nth marked message, and all behind it, wait until {@code marks} is at least n.
     *
     * @param marks how many marks the caller has read in the game's stream since the connection began
     */
    public @Nullable BitReader nextMessage(long marks) {
        return receiver == null ? null : receiver.nextMessage(marks);
    }

    public long backlogBytes() {
        return heldBackBytes + (sender == null ? 0 : sender.backlogBytes());
    }

    /** Counts background data that the caller keeps for later as a part of the backlog. */
    public void setHeldBackBytes(long bytes) {
        heldBackBytes = bytes;
    }

    /**
     * {@return the memory that the unacknowledged messages take, apart from their large bodies} Connections may share those, so they are
     * added to a set instead.
     */
    public long memoryBytes(Set<Bits> largeBodies) {
        return heldBackBytes + (sender == null ? 0 : sender.memoryBytes(largeBodies));
    }

    public long resentBytes() {
        return sender == null ? 0 : sender.resentBytes();
    }

    /** {@return how much of the latest transfer has arrived, or {@code withFollowing} the transfer's whole size} */
    public long receivedBytes(boolean withFollowing) {
        if (receiver == null) {
            return 0;
        }
        return withFollowing ? receiver.expectedBytes() : receiver.receivedBytes();
    }

    void receive(BitReader in, long nowNanos) {
        if (in.readBits(Byte.SIZE) == DATA) {
            if (receiver == null) {
                receiver = isClient
                        ? new BackgroundReceiver(
                                StreamFormat.BACKGROUND_TO_CLIENT,
                                Limits.MOST_BACKGROUND_BYTES + Transport.MAX_DATAGRAM_BYTES,
                                false)
                        : new BackgroundReceiver(
                                StreamFormat.BACKGROUND_TO_SERVER, limits.messageBytesFromClient(), true);
            }
            receiver.receive(in, nowNanos);
        } else if (sender == null) {
            throw new MalformedException("it acknowledges a packet that was never sent");
        } else {
            sender.receiveAck(in, nowNanos);
        }
    }

    boolean isBackedUp() {
        return receiver != null && receiver.isBackedUp();
    }

    void changePath() {
        if (sender != null) {
            sender.changePath();
        }
    }

    void endTick(long nowNanos) {
        if (receiver != null) {
            receiver.sendAck(socket);
        }
        if (sender != null
                && !link.isSuspended()
                && !link.isPeerSilent()
                && !link.backpressure.pausesBackground(nowNanos)) {
            sender.send(nowNanos);
        }
    }
}
