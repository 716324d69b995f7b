package dev.onrep.internal.client;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.call.Postbox;
import dev.onrep.internal.call.Questions;
import dev.onrep.internal.call.Results;
import dev.onrep.internal.call.RunningCall;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.profile.Meter;
import dev.onrep.internal.state.ClassLayout;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.Millis;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.spi.Invocation;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A client's calls and answers, which wait here for the end of the tick. */
final class Outbox {
    /** What an unreliable call takes beside its arguments, about. */
    private static final int CALL_HEADER_BYTES = 6;

    private record Entry(
            ClassLayout layout,
            RemoteMethod method,
            Letter letter,
            @Nullable RunningCall prediction,
            long millis) {}

    final Questions questions;

    private final Results results;
    /** The answers to calls that could not run, and so belong to no method here. */
    private final List<Letter> refusals = new ArrayList<>();

    private final List<Entry> entries = new ArrayList<>();
    private final List<Entry> inPackets = new ArrayList<>();
    /** The methods whose predictions have read the time. Only those pay for sending it. */
    private final Set<RemoteMethod> timed = new HashSet<>();

    private final BitWriter payload = new BitWriter();
    private final Faults faults;
    private long serial;
    private long reliableCalls;
    private int unanswered;

    Outbox(Results results, Faults faults) {
        this.results = results;
        questions = new Questions(results, Limits.UNANSWERED_CALLS);
        this.faults = faults;
    }

    /** Returns how many reliable calls the stream has had, with this one. */
    long add(ClassLayout layout, RemoteMethod method, Letter call, @Nullable RunningCall prediction, long millis) {
        entries.add(new Entry(layout, method, call, prediction, millis));
        reliableCalls += method.rpc().isReliable() && !method.rpc().isBackground() ? 1 : 0;
        return reliableCalls;
    }

    /** Returns the time of a predicted call to the game, which means that the server needs it too. */
    double tellTime(RemoteMethod method, long millis) {
        timed.add(method);
        return millis / 1000.0;
    }

    /** Runs the server's call, and sends its result once there is one. */
    void answer(
            Letter.Question question,
            ClassLayout layout,
            RemoteMethod method,
            Invocation call,
            BooleanSupplier actorIsGone) {
        if (++unanswered > Limits.UNANSWERED_CALLS) {
            throw new MalformedException(
                    "more calls wait for their results than the limit of " + Limits.UNANSWERED_CALLS);
        }
        results.run(question.number(), method, call, actorIsGone, (answer, mentioned) -> {
            unanswered--;
            entries.add(new Entry(layout, method, answer, null, 0));
        });
    }

    /** Tells the server that a call has not run, if it waits for a result. */
    void refuse(Letter call, Letter.Answer.Outcome why) {
        if (call instanceof Letter.Question question) {
            refusals.add(Letter.Answer.failure(question.number(), why));
        }
    }

    boolean isEmpty() {
        return entries.isEmpty() && refusals.isEmpty();
    }

    void send(Postbox postbox) {
        Link link = postbox.connection().link;
        refusals.forEach(postbox::sendInStream);
        refusals.clear();
        // The server skips an unreliable call that a later one has overtaken, so one tick's calls travel together.
        boolean allInStream = entries.stream()
                .anyMatch(entry ->
                        !entry.method().rpc().isReliable() && entry.letter().mostBits() > Link.MAX_PAYLOAD_BITS);
        // Unreliable calls and the stream each keep half of the allowance, however much the other wants.
        int total = link.allowance();
        long forCalls = allInStream ? total - link.waitingBytes() : total - Math.min(link.waitingBytes(), total / 2);
        long bytesLeft = forCalls;
        for (Entry entry : entries) {
            if (entry.method().rpc().isReliable()) {
                sendNotes(entry, link);
                postbox.send(entry.letter(), entry.layout(), entry.method());
            } else if (bytesLeft <= 0) {
                faults.report(
                        entry.method().label(),
                        Faults.Kind.OVER_BUDGET,
                        "An unreliable call was dropped, because this client's bytes per second were used up.");
            } else {
                bytesLeft -= entry.letter().body().length() / 8 + CALL_HEADER_BYTES;
                if (allInStream) {
                    link.sendReliably(write(Message.LARGE_CALL.begin(), entry, postbox.meter(), true));
                } else {
                    inPackets.add(entry);
                }
            }
        }
        entries.clear();
        link.writeStream(allInStream ? total : (int) Math.max(total - total / 2, total - (forCalls - bytesLeft)));
        sendPackets(link, postbox.meter());
    }

    private void sendNotes(Entry entry, Link link) {
        boolean hasTime = entry.prediction() != null && timed.contains(entry.method());
        boolean hasSpawned =
                entry.prediction() != null && !entry.prediction().spawns().isEmpty();
        if (hasTime || hasSpawned) {
            BitWriter out = Message.CALL_NOTES.begin();
            out.writeBoolean(hasTime);
            out.writeBits(entry.millis(), hasTime ? Millis.BITS : 0);
            out.writeBoolean(hasSpawned);
            link.sendReliably(out);
        }
    }

    private void sendPackets(Link link, @Nullable Meter meter) {
        for (Entry entry : inPackets) {
            if (payload.length() + entry.letter().mostBits() > link.room()) {
                flush(link);
            }
            payload.writeBoolean(true);
            write(payload, entry, meter, false);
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

    private BitWriter write(BitWriter out, Entry entry, @Nullable Meter meter, boolean inStream) {
        int start = out.length();
        out.writeVar(++serial);
        entry.letter().write(out);
        if (meter != null) {
            (inStream ? meter.stream : meter.packets)
                    .call(entry.layout(), entry.method().index(), out.length() - start);
        }
        return out;
    }
}
