package dev.onrep.internal.server;

import dev.onrep.internal.link.IntList;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.link.SentPacket;
import dev.onrep.internal.profile.Meter;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitWriter;
import org.jspecify.annotations.Nullable;

/** Packs unreliable calls and then updates into one client's packets. One serves all clients, in turn. */
final class Payloads {
    private static final int END_BITS = 2;
    private static final int GAP_BITS = 62;

    private final UpdateCache cache;
    private final BitWriter out = new BitWriter();
    private @Nullable SentPacket packet;
    private long tick;
    private int room;
    private boolean inCalls;

    Payloads(UpdateCache cache) {
        this.cache = cache;
    }

    void begin(long tick) {
        this.tick = tick;
    }

    void addCall(RemoteClient client, OutgoingCall outgoing) {
        reserve(client.connection().link, outgoing.call().mostBits());
        int start = out.length();
        out.writeBoolean(true);
        out.writeVar(client.nextCallSerial());
        outgoing.write(out, start, client.meter == null ? null : client.meter.packets);
    }

    /** Adds all of a plan's updates for packets. This loop runs once for each update to each client, so it is kept tight. */
    void addUpdates(RemoteClient client, UpdatePlan plan, Channels channels) {
        Link link = client.connection().link;
        Meter meter = client.meter;
        IntList indices = plan.inPackets;
        for (int next = 0; next < indices.size(); ) {
            IntList carried = reserve(link, GAP_BITS + cache.length(plan.updateOf(indices.get(next)))).channels;
            endCalls();
            int previousIndex = -1;
            long previousMarks = UpdateCache.UNCOMPARABLE;
            for (; next < indices.size(); next++) {
                int index = indices.get(next);
                int update = plan.updateOf(index);
                int start = out.length();
                if (start + GAP_BITS + cache.length(update) > room) {
                    break;
                }
                long marks = cache.marks(update);
                int step = index - previousIndex;
                if (marks == previousMarks && marks != UpdateCache.UNCOMPARABLE) {
                    int stepLength = BitWriter.smallLength(step);
                    cache.writeValues(out, BitWriter.smallCode(step) | (1L << stepLength), stepLength + 1, update);
                } else {
                    out.writeSmall(step);
                    out.writeBoolean(false);
                    cache.write(out, update);
                }
                if (meter != null) {
                    UpdateCosts.report(
                            meter.packets,
                            client,
                            channels.actorAt(index),
                            channels.baseline(index),
                            out.length() - start);
                }
                carried.add(index);
                channels.sent(index, tick);
                previousIndex = index;
                previousMarks = marks;
            }
        }
    }

    /** Sends the last packet, or on a quiet link one that only tells the time. */
    void end(Link link) {
        if (packet != null) {
            link.sendPayload(finish());
        } else if (link.needsPing()) {
            start(link);
            link.sendPing(finish());
        }
    }

    private SentPacket reserve(Link link, int bits) {
        SentPacket open = packet;
        if (open != null && out.length() + bits <= room) {
            return open;
        }
        if (open != null) {
            link.sendPayload(finish());
        }
        if (Ticks.BITS + bits + END_BITS > link.room()) {
            out.truncate(0);
            link.sendPayload(out);
        }
        return start(link);
    }

    private SentPacket start(Link link) {
        SentPacket opened = link.open();
        opened.tick = tick;
        packet = opened;
        room = link.room() - END_BITS;
        inCalls = true;
        out.truncate(0);
        out.writeBits(tick, Ticks.BITS);
        return opened;
    }

    private BitWriter finish() {
        packet = null;
        endCalls();
        out.writeSmall(0);
        return out;
    }

    private void endCalls() {
        if (inCalls) {
            inCalls = false;
            out.writeBoolean(false);
        }
    }
}
