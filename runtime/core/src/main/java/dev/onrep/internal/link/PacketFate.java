package dev.onrep.internal.link;

/** Hears once whether a packet arrived. */
public interface PacketFate {
    void resolved(boolean delivered);
}
