package dev.onrep.quic;

import io.netty.buffer.AbstractByteBufAllocator;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.UnpooledDirectByteBuf;
import java.util.ArrayDeque;

/**
 * Lends the same few buffers to one codec, on its thread. The codec takes five for each datagram and its answer, and holds
 * none for long, so a general pool's bookkeeping would be a tenth of the cost. Whatever does not fit comes from Netty's pool.
 */
final class PacketBuffers extends AbstractByteBufAllocator {
    private static final int BUFFERS = 4;

    private final ArrayDeque<Lent> idle = new ArrayDeque<>();
    private int made;
    private boolean closed;

    PacketBuffers() {
        super(true);
    }

    /** Frees the idle buffers now, and the others as they return. */
    void close() {
        closed = true;
        while (!idle.isEmpty()) {
            idle.pop().deallocate();
        }
    }

    @Override
    protected ByteBuf newDirectBuffer(int capacity, int maxCapacity) {
        if (capacity <= Packet.FULL_BYTES && !closed) {
            if (!idle.isEmpty()) {
                return idle.pop().renew();
            } else if (made < BUFFERS) {
                made++;
                return new Lent();
            }
        }
        return ByteBufAllocator.DEFAULT.directBuffer(capacity, maxCapacity);
    }

    @Override
    protected ByteBuf newHeapBuffer(int capacity, int maxCapacity) {
        return ByteBufAllocator.DEFAULT.heapBuffer(capacity, maxCapacity);
    }

    @Override
    public boolean isDirectBufferPooled() {
        return true;
    }

    private final class Lent extends UnpooledDirectByteBuf {
        Lent() {
            super(PacketBuffers.this, Packet.FULL_BYTES, Packet.FULL_BYTES);
        }

        ByteBuf renew() {
            resetRefCnt();
            return clear();
        }

        @Override
        protected void deallocate() {
            if (closed) {
                super.deallocate();
            } else {
                idle.push(this);
            }
        }
    }
}
