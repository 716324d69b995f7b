package dev.onrep.internal.server;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.FrameRecord;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** One tick's calls to one client, and the way that each takes. */
final class ViewCalls {
    private record Entry(OutgoingCall outgoing, Channel channel) {}

    private final RemoteClient client;
    private final Faults faults;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Call> inPackets = new ArrayList<>();

    ViewCalls(RemoteClient client, Faults faults) {
        this.client = client;
        this.faults = faults;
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
                outgoing.reportNotHeld(faults);
            } else if (outgoing.isReliable()) {
                outgoing.call().write(frames.record(FrameRecord.CALL));
            } else if (channel.state == Channel.State.QUEUED
                    || bitsLeft <= (allInFrame ? 8 * client.connection().link.waitingBytes() : 0)) {
                faults.report(
                        outgoing.method().label(),
                        Faults.Kind.OVER_BUDGET,
                        "An unreliable call was dropped, because a client's bytes per second were used up.");
            } else {
                int bits = outgoing.call().arguments().length() + 48;
                bitsLeft -= bits;
                if (allInFrame) {
                    BitWriter out = frames.record(FrameRecord.UNRELIABLE_CALL);
                    out.writeVar(client.nextCallSerial());
                    outgoing.call().write(out);
                } else {
                    inPackets.add(outgoing.call());
                    packetBits += bits;
                }
            }
        }
        entries.clear();
        return packetBits / 8;
    }

    void writePackets(Payloads payloads) {
        for (int i = 0; i < inPackets.size(); i++) {
            payloads.addCall(client.connection().link, client.nextCallSerial(), inPackets.get(i));
        }
        inPackets.clear();
    }

    private static boolean needsStream(Entry entry) {
        return entry.channel().baseline() == Ticks.NEVER
                || entry.channel().actor.leaving
                || entry.outgoing().call().mostBits() > Link.MAX_PAYLOAD_BITS - 64;
    }
}
