package dev.onrep.internal.client;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.profile.Meter;
import dev.onrep.internal.state.Call;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.BitWriter;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A client's calls, which wait here for the end of the tick. */
final class Outbox {
    private record Entry(ClassLayout layout, RemoteMethod method, Call call) {}

    @Nullable
    Meter meter;

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> inPackets = new ArrayList<>();
    private final BitWriter payload = new BitWriter();
    private final Faults faults;
    private long serial;
    private long reliableCalls;

    Outbox(Faults faults) {
        this.faults = faults;
    }

    /** Returns how many reliable calls there have been, with this one. */
    long add(ClassLayout layout, RemoteMethod method, Call call) {
        entries.add(new Entry(layout, method, call));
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
                link.sendReliably(write(Message.CALL.begin(), entry, true));
                link.markCall();
            } else if (bytesLeft <= 0) {
                faults.report(
                        entry.method().label(),
                        Faults.Kind.OVER_BUDGET,
                        "An unreliable call was dropped, because this client's bytes per second were used up.");
            } else {
                bytesLeft -= entry.call().arguments().length() / 8 + 6;
                if (allInStream) {
                    link.sendReliably(write(Message.LARGE_CALL.begin(), entry, true));
                } else {
                    inPackets.add(entry);
                }
            }
        }
        entries.clear();
        link.writeStream(allInStream ? total : (int) Math.max(total - total / 2, total - (forCalls - bytesLeft)));
        sendPackets(link);
    }

    private void sendPackets(Link link) {
        for (Entry entry : inPackets) {
            if (payload.length() + entry.call().mostBits() > link.room()) {
                flush(link);
            }
            payload.writeBoolean(true);
            write(payload, entry, false);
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

    private BitWriter write(BitWriter out, Entry entry, boolean inStream) {
        int start = out.length();
        if (!entry.method().rpc().isReliable()) {
            out.writeVar(++serial);
        }
        entry.call().write(out);
        if (meter != null) {
            (inStream ? meter.stream : meter.packets)
                    .call(entry.layout(), entry.method().index(), out.length() - start);
        }
        return out;
    }
}
