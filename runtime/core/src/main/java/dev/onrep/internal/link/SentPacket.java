package dev.onrep.internal.link;

import dev.onrep.internal.base.IntList;
import org.jspecify.annotations.Nullable;

/** What one packet carried, kept until it is acknowledged or given up. Pooled, so not to be held afterwards. */
final class SentPacket {
    final IntList segments = new IntList();

    @Nullable
    PacketFate fate;

    int bytes;
    boolean ping;
}
