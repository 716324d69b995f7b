package dev.onrep.internal.link;

/** What one packet carried, kept until it is acknowledged or given up. Pooled, so not to be held afterwards. */
public final class SentPacket {
    /** Hears the fate of each packet, once. */
    public interface Listener {
        void resolved(SentPacket packet, boolean delivered);
    }

    /** For the layer above: the channels that the packet updates. */
    public final IntList channels = new IntList();

    /** For the layer above: the server tick that the packet describes. */
    public long tick;

    final IntList segments = new IntList();
    int bytes;
    boolean ping;
}
