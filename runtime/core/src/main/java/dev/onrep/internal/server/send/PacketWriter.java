package dev.onrep.internal.server.send;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.protocol.ChannelList;
import dev.onrep.internal.protocol.PayloadStamps;
import dev.onrep.internal.rpc.CallRun;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.server.change.Round;
import dev.onrep.internal.server.channel.Baselines;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import java.util.List;

/** Puts unreliable calls and then bodies of updates into one client's packets. */
final class PacketWriter {
    /** The flags that end the calls and the groups. */
    private static final int END_BITS = 2;

    private final RpcEndpoint client;
    private final Link link;
    private final Round round;
    private final Reports reports;
    private final BitWriter out;
    private final PayloadStamps stamps = new PayloadStamps();
    private final CallRun calls = new CallRun();

    /** How many updates the payload has. Once it has any, its calls have been ended. */
    private int updates;

    /** What ends the payload. */
    private Bits report = Bits.EMPTY;

    PacketWriter(RpcEndpoint client, SendBuffers shared, Reports reports) {
        this.reports = reports;
        this.client = client;
        link = client.link;
        round = shared.round;
        out = shared.payload;
    }

    void addCall(OutgoingRpc rpc) {
        reserve(rpc.message().mostBits());
        int start = out.length();
        long serial = client.nextSerial();
        if (!calls.isOpen()) {
            out.writeBoolean(true);
            out.writeVar(serial);
        }
        calls.write(out, rpc.message().call());
        rpc.reportTo(client.packetMeter(), out.length() - start, true);
    }

    /** Sends the calls that were added and the updates, or on a quiet link a ping that carries only the tick and the report. */
    void finish(List<Body> bodies, Baselines baselines) {
        for (int i = 0; i < bodies.size(); i++) {
            Body body = bodies.get(i);
            if (updates + body.updates > ChannelList.MOST_IN_PACKET) {
                send(false);
            }
            reserve(body.bits.length());
            if (updates == 0) {
                endCalls();
                link.follow(baselines.beginPacket());
            }
            out.append(body.bits);
            updates += body.updates;
            baselines.sentInPacket(body.channels);
            if (client.meter != null) {
                body.reportTo(client.meter.packets());
            }
        }
        boolean isPing = out.length() == 0;
        if (!isPing || link.needsPing() || reports.isDue()) {
            Bits last = reports.withAnswers();
            reserve(isPing ? last.length() : last.length() - report.length());
            report = last;
            send(isPing);
        }
    }

    private void reserve(int bits) {
        if (out.length() > 0 && out.length() + bits + END_BITS + report.length() > link.room()) {
            send(false);
        }
        if (out.length() == 0) {
            report = reports.plain();
            if (PayloadStamps.MOST_BITS + bits + END_BITS + report.length() > link.room()) {
                link.sendPayload(out);
            }
            stamps.write(out, link.nextSequence(), link.largestAcked(), round.tick(), round.number());
        }
    }

    private void endCalls() {
        if (calls.isOpen()) {
            calls.end(out);
        } else {
            out.writeBoolean(false);
        }
    }

    private void send(boolean ping) {
        if (updates == 0) {
            endCalls();
        }
        out.writeBoolean(false);
        // Only the largest body behind the longest header leaves no room.
        if (report.length() > 0 && out.length() + report.length() <= link.room()) {
            out.append(report);
        }
        if (ping) {
            link.sendPing(out);
        } else {
            link.sendPayload(out);
        }
        out.truncate(0);
        updates = 0;
    }
}
