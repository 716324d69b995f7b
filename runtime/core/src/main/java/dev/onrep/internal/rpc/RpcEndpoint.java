package dev.onrep.internal.rpc;

import dev.onrep.internal.base.Limits;
import dev.onrep.internal.link.BackgroundMessage;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.SentClasses;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One side's end of the remote calls on one connection. An endpoint outlasts levels. */
public final class RpcEndpoint {
    public final Connection connection;
    public final Link link;
    public final @Nullable Meter meter;
    public final PendingRequests requests;
    public final DroppedCalls dropped;
    public final SentClasses classes = new SentClasses(this::protocol);

    /** On the server, the protocol that the login has settled on. */
    private int protocol;

    private long serialSent;
    private long serialReceived;
    private long reliableCallsTaken;
    private long cancelsSentNanos;
    private long cancelsEndBytes;

    /** The label names the other side in the log. */
    public RpcEndpoint(Connection connection, @Nullable Meter meter, RpcResults results, String label) {
        this.connection = connection;
        this.meter = meter;
        link = connection.link;
        requests = new PendingRequests(
                results,
                Limits.MOST_PENDING_REQUESTS,
                connection.isClient ? Limits.MOST_OPEN_REQUESTS : Limits.MOST_PENDING_REQUESTS);
        dropped = new DroppedCalls(label, results.faults);
    }

    public int protocol() {
        return protocol;
    }

    public void setProtocol(int common) {
        protocol = common;
    }

    /** Sends a reliable call or a result at once, as a message of its own. */
    public void sendReliably(OutgoingRpc rpc) {
        if (rpc.isForBackground()) {
            sendInBackground(rpc, false, () -> false);
        } else {
            rpc.reportTo(streamMeter(), sendInStream(rpc.message()), true);
        }
    }

    /** Responds to a request that has not run with the reason. A call without a result gets no response. */
    public void refuse(RpcMessage call, RpcMessage.Response.Outcome why) {
        if (call instanceof RpcMessage.Request request) {
            sendInStream(RpcMessage.Response.failure(request.number(), why));
        }
    }

    /**
     * Tells the peer of the requests that the game has cancelled. A cancellation can overtake a request that waits or travels in the
     * background, so it is repeated each second until the response comes.
     */
    public void sendCancellations(long nowNanos) {
        boolean again = nowNanos - cancelsSentNanos >= Limits.SECOND && link.acknowledgedBytes() >= cancelsEndBytes;
        List<Long> numbers = requests.takeCancelled(again);
        for (int i = 0; i < numbers.size(); i++) {
            BitWriter out = Message.CANCEL.begin();
            out.writeVar(numbers.get(i));
            link.sendReliably(out);
        }
        if (again) {
            cancelsSentNanos = nowNanos;
            cancelsEndBytes = numbers.isEmpty() ? 0 : link.writtenBytes();
        }
    }

    /** See {@link BackgroundMessage} for the mark and the withdrawal. */
    public void sendInBackground(OutgoingRpc rpc, boolean marked, BooleanSupplier withdrawal) {
        BitWriter head = rpc.message().kind().begin();
        rpc.message().writeHead(head);
        connection.background.send(new BackgroundMessage(
                head,
                rpc.message().body(),
                marked,
                withdrawal,
                (bits, last) -> rpc.reportTo(packetMeter(), bits, last)));
    }

    /** {@return the next message of the background stream, given the total number of marks that the main stream has had} */
    public @Nullable RpcMessage nextFromBackground(long marks) {
        BitReader in = connection.background.nextMessage(marks);
        return in == null ? null : RpcMessage.read(Message.read(in), in);
    }

    /** Writes an unreliable call with its serial number, into the stream or a packet. */
    public void writeUnreliable(BitWriter out, OutgoingRpc rpc, boolean inStream) {
        int start = out.length();
        out.writeVar(nextSerial());
        rpc.message().write(out);
        rpc.reportTo(inStream ? streamMeter() : packetMeter(), out.length() - start, true);
    }

    /** {@return the serial number of an unreliable call that is about to be written} */
    public long nextSerial() {
        return ++serialSent;
    }

    /** {@return whether an unreliable call may run} It may not if a later one has overtaken it, or if it is a duplicate. */
    public boolean acceptSerial(long serial) {
        boolean newest = serial > serialReceived;
        serialReceived = Math.max(serial, serialReceived);
        return newest;
    }

    /** Counts a client's reliable call on the server. The client counts its calls too, so their numbers need not be sent. */
    public void countReliableCall() {
        reliableCallsTaken++;
    }

    public long reliableCallsTaken() {
        return reliableCallsTaken;
    }

    public Meter.@Nullable Writes streamMeter() {
        return meter == null ? null : meter.stream();
    }

    public Meter.@Nullable Writes packetMeter() {
        return meter == null ? null : meter.packets();
    }

    /** Returns the bits that the message took. */
    private int sendInStream(RpcMessage message) {
        BitWriter out = message.kind().begin();
        int start = out.length();
        message.write(out);
        link.sendReliably(out);
        link.markCall();
        return out.length() - start;
    }
}
