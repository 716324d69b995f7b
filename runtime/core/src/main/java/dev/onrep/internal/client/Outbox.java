package dev.onrep.internal.client;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.Faults;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;

/** A client's calls, which wait here for the end of the tick. */
final class Outbox {
    private record Entry(RemoteMethod method, Call call) {}

    private final List<Entry> entries = new ArrayList<>();
    private final List<Call> inPackets = new ArrayList<>();
    private final BitWriter payload = new BitWriter();
    private final Faults faults;
    private long serial;
    private long reliableCalls;

    Outbox(Faults faults) {
        this.faults = faults;
    }

    /** Returns how many reliable calls there have been, with this one. */
    long add(RemoteMethod method, Call call) {
        entries.add(new Entry(method, call));
        reliableCalls += method.rpc().isReliable() ? 1 : 0;
        return reliableCalls;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    void send(Link link) {
        // The server skips an unreliable call that a later one has overtaken, so one tick's calls travel together.
        boolean allInStream = entries.stream()
                .anyMatch(entry ->
                        !entry.method().rpc().isReliable() && entry.call().mostBits() > Link.MAX_PAYLOAD_BITS);
        // Unreliable calls and the stream each keep half of the allowance, however much the other wants.
        int total = link.allowance();
        long forCalls = allInStream ? total - link.waitingBytes() : total - Math.min(link.waitingBytes(), total / 2);
        long bytesLeft = forCalls;
        for (Entry entry : entries) {
            if (entry.method().rpc().isReliable()) {
                BitWriter out = Message.CALL.begin();
                entry.call().write(out);
                link.sendReliably(out);
            } else if (bytesLeft <= 0) {
                faults.report(
                        entry.method().label(),
                        Faults.Kind.OVER_BUDGET,
                        "An unreliable call was dropped, because this client's bytes per second were used up.");
            } else {
                bytesLeft -= entry.call().arguments().length() / 8 + 6;
                if (allInStream) {
                    link.sendReliably(writeNumbered(Message.LARGE_CALL.begin(), entry.call()));
                } else {
                    inPackets.add(entry.call());
                }
            }
        }
        entries.clear();
        link.writeStream(allInStream ? total : (int) Math.max(total - total / 2, total - (forCalls - bytesLeft)));
        sendPackets(link);
    }

    private void sendPackets(Link link) {
        for (Call call : inPackets) {
            if (payload.length() + call.mostBits() > link.room()) {
                flush(link);
            }
            payload.writeBoolean(true);
            writeNumbered(payload, call);
        }
        if (!inPackets.isEmpty()) {
            flush(link);
            inPackets.clear();
        }
    }

    private void flush(Link link) {
        if (payload.length() > 0) {
            payload.writeBoolean(false);
        }
        link.sendPayload(payload);
        payload.truncate(0);
    }

    private BitWriter writeNumbered(BitWriter out, Call call) {
        out.writeVar(++serial);
        call.write(out);
        return out;
    }
}
