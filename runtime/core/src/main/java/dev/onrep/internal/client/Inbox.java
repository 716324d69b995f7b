package dev.onrep.internal.client;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.state.GameTime;
import dev.onrep.internal.state.LevelOffer;
import dev.onrep.internal.state.Message;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.internal.state.Ticks;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Merges what one poll brought, frames from the stream and payloads from packets, and applies it tick by tick. */
final class Inbox implements Link.PayloadReader {
    /** More than a poll of the QUIC transport can bring. The rest go unacknowledged, as if lost. */
    private static final int MAX_PAYLOADS = 4096;

    private record Payload(long tick, long sequence, Bits bits) {}

    private record Parcel(Message kind, long tick, BitReader in) {}

    final ServerClock clock = new ServerClock();

    @Nullable
    UpdateApplier applier;

    private final ClientHost host;
    private final Link link;
    private final Faults faults;
    private final Function<ServerClock, UpdateApplier> appliers;
    private final KnownClasses classes;
    private final PriorityQueue<Payload> payloads =
            new PriorityQueue<>(Comparator.comparingLong(Payload::tick).thenComparingLong(Payload::sequence));

    private final ArrayDeque<Parcel> parcels = new ArrayDeque<>();
    private long newestTick = Ticks.NEVER;
    private long levelTick;

    Inbox(ClientHost host, Link link, Faults faults, Function<ServerClock, UpdateApplier> appliers) {
        this.host = host;
        this.link = link;
        this.faults = faults;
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
            long tick = kind == Message.LOAD_LEVEL
                    ? in.readBits(Long.SIZE)
                    : kind == Message.FRAME ? Ticks.read(in, newestTick) : Ticks.NEVER;
            newestTick = Math.max(newestTick, tick);
            parcels.add(new Parcel(kind, tick, in));
        }
        clock.heard(newestTick, nowNanos, link.roundTripNanos());
        for (Parcel parcel; (parcel = parcels.poll()) != null; ) {
            apply(parcel.kind(), parcel.tick(), parcel.in());
        }
        applyPayloadsUpTo(Long.MAX_VALUE);
    }

    /** Drops what a poll has brought to a client that is leaving. */
    void discard() {
        payloads.clear();
        while (link.nextMessage() != null) {}
    }

    private void apply(Message kind, long tick, BitReader in) {
        if (kind == Message.LOAD_LEVEL) {
            load(tick, in.readVar(Integer.MAX_VALUE, "the client's number"), LevelOffer.read(in));
        } else if (kind == Message.FRAME && applier != null) {
            applyPayloadsUpTo(tick - 1);
            applyTick(tick, in);
        } else if (kind == Message.GAME_TIME) {
            clock.gameTime = GameTime.read(in);
        } else if (kind == Message.OVER_RATE && applier != null) {
            RemoteMethod method = classes.read(in).method(in.readSmall());
            int count = in.readVar(Integer.MAX_VALUE, "the number of dropped calls");
            faults.report(
                    method.label(),
                    Faults.Kind.OVER_RATE,
                    "The server dropped a call, because this client " + method.overRate(in.readVar()) + ".",
                    Math.max(1, count));
        } else {
            throw new MalformedException("a client does not expect " + kind);
        }
    }

    private void load(long tick, int clientNumber, LevelOffer offer) {
        applyPayloadsUpTo(tick);
        levelTick = tick;
        applier = appliers.apply(clock);
        host.load(offer, clientNumber);
        BitWriter loaded = Message.LEVEL_LOADED.begin();
        loaded.writeVar(offer.firstPlacedId());
        link.sendReliably(loaded);
    }

    private void applyPayloadsUpTo(long tick) {
        while (!payloads.isEmpty() && payloads.element().tick() <= tick) {
            if (payloads.element().tick() <= levelTick) {
                payloads.remove();
            } else {
                applyTick(payloads.element().tick(), null);
            }
        }
    }

    private void applyTick(long tick, @Nullable BitReader frame) {
        UpdateApplier level = requireNonNull(applier);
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
