package dev.onrep.internal.replica;

import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The replica on each open channel. Channels are small numbers that come in blocks, so finding one takes no hashing. */
final class ChannelTable {
    /** The limit is far above the actors that a client can hold. It bounds what one record can make it allocate, to 512 KiB. */
    static final int MOST_CHANNELS = 1 << 22;

    private static final int BLOCK_BITS = 6;
    private static final int IN_BLOCK = (1 << BLOCK_BITS) - 1;

    private @Nullable Replica[] @Nullable [] blocks = {};

    @Nullable
    Replica get(long channel) {
        @Nullable
        Replica[] block = channel >>> BLOCK_BITS < blocks.length ? blocks[(int) (channel >>> BLOCK_BITS)] : null;
        return block == null ? null : block[(int) channel & IN_BLOCK];
    }

    void set(int channel, @Nullable Replica replica) {
        int number = channel >>> BLOCK_BITS;
        blocks = number < blocks.length ? blocks : Arrays.copyOf(blocks, 2 * number + 1);
        @Nullable Replica[] block = blocks[number] == null ? new Replica[IN_BLOCK + 1] : blocks[number];
        blocks[number] = block;
        block[channel & IN_BLOCK] = replica;
    }

    void forEach(Consumer<Replica> action) {
        for (@Nullable Replica[] block : blocks) {
            for (int i = 0; block != null && i < block.length; i++) {
                Replica replica = block[i];
                if (replica != null) {
                    action.accept(replica);
                }
            }
        }
    }
}
