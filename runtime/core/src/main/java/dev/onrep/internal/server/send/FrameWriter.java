package dev.onrep.internal.server.send;

import dev.onrep.internal.protocol.FrameRecord;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.rpc.CallRun;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import org.jspecify.annotations.Nullable;

/** Writes one client's frame, the one reliable message that holds all that a round puts into the stream. */
final class FrameWriter {
    private final RpcEndpoint client;
    private final SendBuffers shared;
    private final Reports reports;
    private final CallRun calls = new CallRun();
    private @Nullable BitWriter frame;
    private boolean hasReliableCall;

    FrameWriter(RpcEndpoint client, SendBuffers shared, Reports reports) {
        this.reports = reports;
        this.client = client;
        this.shared = shared;
    }

    /** The bytes of the stream that wait to be sent, with the frame so far. */
    long waitingBytes() {
        return client.link.waitingBytes() + (frame == null ? 0 : frame.byteLength());
    }

    /** Begins a record, and returns where to write the rest of it. */
    BitWriter record(FrameRecord kind) {
        if (frame == null) {
            frame = shared.nextFrame();
            Message.FRAME.write(frame);
            frame.writeBits(shared.round.tick(), Ticks.BITS);
            Bits report = reports.plain();
            if (report.length() > 0) {
                FrameRecord.REPORT.write(frame);
                frame.append(report);
            }
        }
        calls.end(frame);
        kind.write(frame);
        return frame;
    }

    void call(OutgoingCall call) {
        OutgoingRpc rpc = call.rpc();
        hasReliableCall |= rpc.isReliable();
        if (rpc.isForBackground()) {
            record(FrameRecord.BACKGROUND_MARK);
            // A client that is to travel still holds the actors that its logout has destroyed.
            client.sendInBackground(rpc, true, () -> !client.connection.isParting() && call.withdrawIfGone(client));
        } else if (!rpc.isReliable()) {
            client.writeUnreliable(record(FrameRecord.UNRELIABLE_CALL), rpc, true);
        } else if (rpc.message() instanceof RpcMessage.Call) {
            reliableCall(rpc);
        } else {
            BitWriter out = record(FrameRecord.MESSAGE);
            int start = out.length();
            rpc.message().kind().write(out);
            rpc.message().write(out);
            rpc.reportTo(client.streamMeter(), out.length() - start, true);
        }
    }

    /** Writes a reliable call that has no result, and is not for the background. */
    void reliableCall(OutgoingRpc rpc) {
        hasReliableCall = true;
        BitWriter out = frame != null && calls.isOpen() ? frame : record(FrameRecord.CALL);
        int start = out.length();
        calls.write(out, rpc.message().call());
        rpc.reportTo(client.streamMeter(), out.length() - start, true);
    }

    void end() {
        if (frame != null) {
            client.link.sendReliably(record(FrameRecord.END));
            frame = null;
        }
        if (hasReliableCall) {
            hasReliableCall = false;
            client.link.markCall();
        }
    }
}
