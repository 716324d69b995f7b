package dev.onrep.internal.server;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Ticks;
import java.util.ArrayList;
import java.util.List;

/** One tick's calls to one client, and the way that each takes. */
final class ViewCalls {
    private record Entry(OutgoingCall outgoing, Channel channel) {}

    private final RemoteClient client;

    private final List<Entry> entries = new ArrayList<>();
    private final List<OutgoingCall> inPackets = new ArrayList<>();

    ViewCalls(RemoteClient client) {
        this.client = client;
    }

    boolean anyReliable() {
        for (int i = 0; i < entries.size(); i++) {
            if (entries.get(i).outgoing().isReliable()) {
                return true;
            }
        }
        return false;
    }

    void add(OutgoingCall outgoing, Channel channel) {
        entries.add(new Entry(outgoing, channel));
    }

    /** Writes the calls that go in the frame, and returns the bytes of those left for {@link #writePackets}. */
    int writeFrame(Frames frames, int allowanceBytes) {
        boolean allInFrame = false;
        for (int i = 0; i < entries.size(); i++) {
            Entry entry = entries.get(i);
            // The client skips an unreliable call that a later one has overtaken, so one tick's calls travel together.
            allInFrame |= !entry.outgoing().isReliable() && needsStream(entry);
        }
        long bitsLeft = 8L * allowanceBytes;
        int packetBits = 0;
        for (int i = 0; i < entries.size(); i++) {
            OutgoingCall outgoing = entries.get(i).outgoing();
            Channel channel = entries.get(i).channel();
            if (channel.state == Channel.State.QUEUED && frames.waitingBytes() <= Math.max(0, allowanceBytes)) {
                frames.open(channel);
            }
            if (channel.state == Channel.State.CLOSED) {
                outgoing.reportNotHeld();
            } else if (outgoing.isReliable()) {
                frames.call(outgoing);
            } else if (channel.state == Channel.State.QUEUED
                    || bitsLeft <= (allInFrame ? 8 * client.connection().link.waitingBytes() : 0)) {
                outgoing.drop(
                        client,
                        Faults.Kind.OVER_BUDGET,
                        "it is unreliable and that client's bytes per second were used up");
            } else {
                int bits = outgoing.call().arguments().length() + 48;
                bitsLeft -= bits;
                if (allInFrame) {
                    frames.call(outgoing);
                } else {
                    inPackets.add(outgoing);
                    packetBits += bits;
                }
            }
        }
        entries.clear();
        return packetBits / 8;
    }

    void writePackets(Payloads payloads) {
        for (int i = 0; i < inPackets.size(); i++) {
            payloads.addCall(client, inPackets.get(i));
        }
        inPackets.clear();
    }

    private static boolean needsStream(Entry entry) {
        return entry.channel().baseline() == Ticks.NEVER
                || entry.channel().actor.leaving
                || entry.outgoing().call().mostBits() > Link.MAX_PAYLOAD_BITS - 64;
    }
}
