package dev.onrep.samples.bench;

import dev.onrep.transport.Peer;

/** A peer with no socket behind it. */
abstract class MemoryPeer implements Peer {
    @Override
    public final String address() {
        return "memory";
    }

    @Override
    public final void close() {}
}
