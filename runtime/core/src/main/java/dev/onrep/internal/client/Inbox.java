package dev.onrep.internal.client;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.LevelOffer;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges what one poll brought, frames from the stream and payloads from packets, and applies it tick by tick. */
final class Inbox implements Link.PayloadReader {
    /** More than a poll of the QUIC transport can bring. The rest go unacknowledged, as if lost. */
    private static final int MAX_PAYLOADS = 4096;

    private record Payload(long tick, long sequence, Bits bits) {}

    final ServerClock clock = new ServerClock();

    @Nullable
    UpdateApplier applier;

    private final ClientHost host;
    private final Link link;
    private final Function<ServerClock, UpdateApplier> appliers;
    private final KnownClasses classes;
    private final PriorityQueue<Payload> payloads =
            new PriorityQueue<>(Comparator.comparingLong(Payload::tick).thenComparingLong(Payload::sequence));

    private long newestTick = Ticks.NEVER;
    private long levelTick;

    Inbox(ClientHost host, Link link, Function<ServerClock, UpdateApplier> appliers) {
        this.host = host;
        this.link = link;
        this.appliers = appliers;
        classes = new KnownClasses(host);
    }

    @Override
    public void read(long sequence, BitReader in) {
        if (applier != null && payloads.size() < MAX_PAYLOADS) {
            payloads.add(new Payload(readTick(in), sequence, in.readSlice(in.remaining())));
        }
    }

    void apply(long nowNanos) {
        for (Bits message; (message = link.nextMessage()) != null; ) {
            BitReader in = new BitReader(message);
            Message kind = Message.read(in);
            if (kind == Message.LOAD_LEVEL) {
                load(
                        in.readBits(Long.SIZE),
                        in.readVar(Integer.MAX_VALUE, "the client's number"),
                        LevelOffer.read(in),
                        nowNanos);
            } else if (kind == Message.FRAME && applier != null) {
                long tick = readTick(in);
                applyPayloadsUpTo(tick - 1, nowNanos);
                applyTick(tick, in, nowNanos);
            } else {
                throw new MalformedException("a client does not expect " + kind);
            }
        }
        applyPayloadsUpTo(Long.MAX_VALUE, nowNanos);
    }

    private void load(long tick, int clientNumber, LevelOffer offer, long nowNanos) {
        applyPayloadsUpTo(tick, nowNanos);
        levelTick = tick;
        newestTick = Math.max(newestTick, tick);
        clock.heard(tick, nowNanos, link.roundTripNanos());
        applier = appliers.apply(clock);
        host.load(offer, clientNumber);
        BitWriter loaded = Message.LEVEL_LOADED.begin();
        loaded.writeVar(offer.firstPlacedId());
        link.sendReliably(loaded);
    }

    private void applyPayloadsUpTo(long tick, long nowNanos) {
        while (!payloads.isEmpty() && payloads.element().tick() <= tick) {
            if (payloads.element().tick() <= levelTick) {
                payloads.remove();
            } else {
                applyTick(payloads.element().tick(), null, nowNanos);
            }
        }
    }

    private void applyTick(long tick, @Nullable BitReader frame, long nowNanos) {
        UpdateApplier level = requireNonNull(applier);
        clock.heard(tick, nowNanos, link.roundTripNanos());
        TickNews news = new TickNews(tick, level.replicas);
        if (frame != null) {
            news.readFrame(frame, classes);
        }
        while (!payloads.isEmpty() && payloads.element().tick() == tick) {
            Payload payload = payloads.remove();
            if (news.readPayload(new BitReader(payload.bits()))) {
                link.acknowledge(payload.sequence());
            }
        }
        level.present(news);
    }

    private long readTick(BitReader in) {
        long tick = Ticks.read(in, newestTick);
        newestTick = Math.max(newestTick, tick);
        return tick;
    }
}
