package dev.onrep.internal.client;

import static java.util.Objects.requireNonNull;

import dev.onrep.EndPlayReason;
import dev.onrep.NetFault;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.Link;
import dev.onrep.internal.motion.ServerClock;
import dev.onrep.internal.prediction.Uplink;
import dev.onrep.internal.protocol.GameTime;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.PayloadStamps;
import dev.onrep.internal.protocol.Protocols;
import dev.onrep.internal.protocol.RateLimit;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.protocol.Travel;
import dev.onrep.internal.replica.KnownClasses;
import dev.onrep.internal.replica.ReceivedTick;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.wire.BitReader;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Merges what one poll brought, frames from the stream and payloads from packets, and applies it tick by tick. */
final class Inbox implements Link.PayloadReader {
    /** The limit is above what one poll of the QUIC transport can bring. Further payloads go unacknowledged, as if lost. */
    private static final int MAX_PAYLOADS = 4096;

    private record Payload(long tick, long round, long sequence, Bits bits) {}

    private record StreamMessage(Message kind, long tick, BitReader in) {}

    final ServerClock clock;

    /** Null until the server has named a level. */
    private @Nullable UpdateApplier applier;

    private @Nullable LevelLoad level;
    private @Nullable Travel travel;
    private final WorldContext context;
    private final ServerCalls calls;

    private final Connection connection;
    private final Link link;
    private final RpcEndpoint server;
    private final Reconnector reconnector;

    private final PayloadStamps stamps = new PayloadStamps();
    private final KnownClasses classes;
    private final Protocols protocols;
    private final PriorityQueue<Payload> payloads =
            new PriorityQueue<>(Comparator.comparingLong(Payload::tick).thenComparingLong(Payload::sequence));

    private final ArrayDeque<StreamMessage> messages = new ArrayDeque<>();
    private long newestTick = Ticks.NEVER;
    private long levelTick;

    /** The number of marks in the stream so far. Each releases one marked message of the background stream. */
    private long marks;

    Inbox(WorldContext context, RpcEndpoint server, ClientOutbox outbox, Reconnector reconnector, Protocols protocols) {
        this.context = context;
        this.protocols = protocols;
        classes = new KnownClasses(context);
        clock = context.serverClock;
        this.server = server;
        this.reconnector = reconnector;
        connection = server.connection;
        link = server.link;
        calls = new ServerCalls(context, server, outbox);
    }

    @Nullable
    UpdateApplier applier() {
        return applier;
    }

    @Nullable
    LevelLoad level() {
        return level;
    }

    /** Returns the server's order to travel, once all that came before it has been applied. */
    @Nullable
    Travel travel() {
        return travel;
    }

    @Override
    public void read(long sequence, BitReader in) {
        if (applier != null && payloads.size() < MAX_PAYLOADS && stamps.read(in, sequence, newestTick)) {
            newestTick = Math.max(newestTick, stamps.tick());
            payloads.add(new Payload(stamps.tick(), stamps.round(), sequence, in.readSlice(in.remaining())));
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
            messages.add(new StreamMessage(kind, tick, in));
        }
        clock.tickReceived(newestTick, nowNanos, link.roundTripNanos());
        for (StreamMessage next; (next = messages.poll()) != null; ) {
            applyMessage(next.kind(), next.tick(), next.in());
        }
        applyPayloadsUpTo(Long.MAX_VALUE);
        if (applier != null) {
            applier.undoOwnWrites();
        }
        for (RpcMessage message; (message = server.nextFromBackground(marks)) != null; ) {
            take(message);
        }
    }

    private void take(RpcMessage message) {
        if (applier == null) {
            throw new MalformedException("a call came before any level");
        }
        calls.run(message);
    }

    /** Drops what a poll has brought to a client that is leaving. */
    void discard() {
        payloads.clear();
        while (link.nextMessage() != null) {}
        while (connection.background.nextMessage(Long.MAX_VALUE) != null) {}
    }

    private void applyMessage(Message kind, long tick, BitReader in) {
        if (kind == Message.LOAD_LEVEL) {
            load(tick, in);
        } else if (kind == Message.FRAME && level != null && level.isDone()) {
            applyPayloadsUpTo(tick - 1);
            applyTick(tick, in);
        } else if (kind == Message.RESPONSE) {
            take(RpcMessage.read(kind, in));
        } else if (kind == Message.CANCEL) {
            server.requests.cancelIncoming(in.readVar());
        } else if (kind == Message.SEAT) {
            reconnector.readSeat(in);
        } else if (kind == Message.TRAVEL && applier != null) {
            travel = Travel.read(in);
        } else if (kind == Message.GAME_TIME) {
            clock.setGameTime(GameTime.read(in));
        } else if (kind == Message.OVER_RATE && applier != null) {
            RemoteMethod method = classes.read(in).spoken().method(in.readSmall());
            int count = in.readVar(Integer.MAX_VALUE, "the number of dropped calls");
            context.faults.report(
                    method.label(),
                    NetFault.Kind.OVER_RATE,
                    "The server dropped a call, because this client "
                            + RateLimit.read(in).brokenBy(method) + ".",
                    Math.max(1, count));
        } else {
            throw new MalformedException("a client does not expect " + kind);
        }
    }

    private void load(long tick, BitReader in) {
        // The old level's last states go first, because a new applier takes over the world's hooks for predictions.
        applyPayloadsUpTo(tick);
        int clientNumber = in.readVar(Integer.MAX_VALUE, "the client's number");
        context.stepper.setRate(StepRate.read(in));
        int protocol = in.readVar(Integer.MAX_VALUE, "the protocol");
        if (applier == null ? !protocols.includes(protocol) : protocol != context.protocol()) {
            throw new MalformedException("it cannot speak protocol " + protocol + " with this client");
        }
        context.setProtocol(protocol);
        UpdateApplier next = new UpdateApplier(
                context,
                new Uplink(link::sendReliably, link::roundTripNanos, link.strain::countCorrection),
                calls::run,
                applier);
        LevelLoad load = new LevelLoad(in, classes, next.replicas, link);
        reconnector.admitted(connection);
        levelTick = tick;
        UpdateApplier ended = applier;
        applier = next;
        level = load;
        context.rename("Client " + clientNumber);
        endLevel(ended);
    }

    /** Refuses what a level's predictions still wait for, and ends play for all actors. */
    void endLevel(@Nullable UpdateApplier ended) {
        if (ended != null) {
            ended.prediction.endLevel();
        }
        context.lifecycle.endLevel(EndPlayReason.LEVEL_TRANSITION);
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
        UpdateApplier current = requireNonNull(applier);
        ReceivedTick received = new ReceivedTick(tick, current.replicas);
        if (frame != null) {
            received.readFrame(frame, classes, current.prediction::take);
        }
        while (!payloads.isEmpty() && payloads.element().tick() == tick) {
            Payload payload = payloads.remove();
            if (received.readPayload(new BitReader(payload.bits()), payload.round())) {
                link.acknowledge(payload.sequence());
            }
        }
        marks += received.backgroundMarks();
        current.apply(received);
    }
}
