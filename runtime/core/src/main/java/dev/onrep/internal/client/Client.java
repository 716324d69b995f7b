package dev.onrep.internal.client;

import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.NetFault;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.GracefulClose;
import dev.onrep.internal.measure.Instruments;
import dev.onrep.internal.measure.Meter;
import dev.onrep.internal.protocol.Input;
import dev.onrep.internal.protocol.Login;
import dev.onrep.internal.protocol.Travel;
import dev.onrep.internal.replica.IncompatibleException;
import dev.onrep.internal.replica.Replica;
import dev.onrep.internal.rpc.OutgoingRpc;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.internal.world.NetCore;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.TransportListener;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.Bits;
import dev.onrep.wire.MalformedException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The network side of a client's world: its connection, and the two halves of a tick. */
public final class Client {
    private static final String PEER = "Server";
    private static final CloseCause CLOSED =
            new CloseCause(DisconnectReason.CLOSED, "The client closed its connection.");
    private static final CloseCause CANNOT_TRAVEL = new CloseCause(
            DisconnectReason.TRAVELLED,
            "The server has sent this player elsewhere, but this client cannot travel."
                    + " Call travelWith(...) on its builder.");

    /** The parts that exist once a transport has connected, until the client travels. */
    private record Session(Connection connection, RpcEndpoint server, Inbox inbox, ClientOutbox outbox) {}

    private final Limits limits;
    private final WorldClock clock;
    private final WorldContext context;

    private final Faults faults;
    private final Instruments instruments;
    private final Login firstLogin;
    private final ServerAddress address;
    private final ClosingTransports closing;

    // These are for one server, and each travel replaces them.
    private BitWriter login;
    private volatile Reconnector reconnector;
    private long dialledNanos;

    private final TransportListener events = new Events();
    private @Nullable Session session;
    private @Nullable CloseCause failure;
    private @Nullable MalformedException malformed;
    private long nowNanos;
    private int travels;

    /**
     * Whether the client is disconnecting. It then makes no new calls and applies no updates, and only delivers the calls that it has made.
     */
    private boolean leaving;

    public Client(
            WorldContext context,
            Instruments instruments,
            ClientTransport transport,
            ServerAddress address,
            Login login) {
        this.context = context;
        this.instruments = instruments;
        this.login = login.toMessage();
        this.address = address;
        firstLogin = login;
        limits = context.limits;
        clock = context.clock;
        faults = context.faults;
        closing = new ClosingTransports(faults);
        reconnector = new Reconnector(transport, address.replacements(), closing, faults);
    }

    public boolean hasTravelled() {
        return travels > 0;
    }

    /** {@return the connection, once the transport has made it} */
    public @Nullable Connection connection() {
        return session == null ? null : session.connection();
    }

    /**
     * {@return why the connection is over, or null} After {@link #disconnect}, the result is null until nothing is left to send or close.
     */
    public @Nullable CloseCause closeCause() {
        if (leaving) {
            boolean hasEnded = session == null || session.connection().hasEnded();
            return hasEnded && reconnector.transport().closesAtOnce() && closing.isEmpty() ? CLOSED : null;
        }
        return session == null ? failure : session.connection().closeCause();
    }

    /** {@return whether it is too late for a call} */
    public boolean isEnding() {
        return leaving || closeCause() != null;
    }

    public boolean isReconnecting() {
        return reconnector.isReconnecting() && !isEnding();
    }

    /** {@return the token for taking over this client's seat, if the server has sent one} Any thread may call this. */
    public @Nullable Secret rejoinToken() {
        return reconnector.rejoinToken();
    }

    /** Sends a call on a replica at the end of the tick, and runs it now if it is predicted. */
    public void call(
            NetCore target, RemoteMethod method, Bits arguments, @Nullable CompletableFuture<@Nullable Object> result) {
        Session open = requireNonNull(session);
        RpcMessage message = open.server()
                .requests
                .messageFor(
                        new RpcMessage.Call(target.id, target.layout().spoken().numberOf(method), arguments),
                        method,
                        result);
        if (message == null) {
            return;
        }
        OutgoingRpc rpc = new OutgoingRpc(target.layout(), method, message);
        if (method.rpc().isPredicted()) {
            UpdateApplier level = requireNonNull(open.inbox().applier());
            level.prediction.call(
                    level.replicas.withId(target.id),
                    rpc,
                    preface -> open.outbox().addCall(rpc, preface));
        } else {
            open.outbox().addCall(rpc, null);
        }
    }

    /** Fails the futures of the calls that still wait for their results. */
    public void failRequests() {
        if (session != null) {
            session.server().requests.end("the connection has closed");
        }
    }

    /** {@return the level that the server has named last, if any} */
    public @Nullable LevelLoad level() {
        return session == null ? null : session.inbox().level();
    }

    /** {@return what this client has received of an actor, if anything} */
    public @Nullable Replica replicaOf(long id) {
        UpdateApplier level = session == null ? null : session.inbox().applier();
        return level == null ? null : level.replicas.withId(id);
    }

    /** Closes the connection, because this client's classes or levels are not the server's. */
    public void refuse(IncompatibleException difference) {
        requireNonNull(session)
                .connection()
                .close(DisconnectReason.INCOMPATIBLE, requireNonNull(difference.getMessage()));
    }

    public void receive(boolean loading) {
        nowNanos = clock.networkNanos();
        reconnector.transport().poll(events);
        closing.poll();
        if (leaving) {
            Optional.ofNullable(session).ifPresent(ending -> ending.inbox().discard());
            return;
        } else if (session == null) {
            if (failure == null && nowNanos - dialledNanos > limits.loadingTimeoutNanos()) {
                failure = new CloseCause(
                        DisconnectReason.UNREACHABLE,
                        "No connection after " + Connection.seconds(nowNanos - dialledNanos) + ", over the limit of "
                                + Connection.seconds(limits.loadingTimeoutNanos()) + ".");
            }
            return;
        }
        Connection connection = session.connection();
        Inbox inbox = session.inbox();
        refusingMalformed(() -> {
            if (malformed != null) {
                throw malformed;
            }
            inbox.apply(nowNanos);
        });
        Travel order = inbox.travel();
        if (order == null) {
            connection.checkSilence(nowNanos, loading);
            reconnector.watch(connection, nowNanos);
        } else {
            leave(session);
            failure = address.canTravel() ? Guard.attempt(() -> dial(order), Client::failedTravel) : CANNOT_TRAVEL;
        }
    }

    /** Ends all that belongs to the server which has sent this client away. */
    private void leave(Session old) {
        travels++;
        reconnector.forgetSeat();
        old.connection().closeNow(CLOSED);
        faults.guard(reconnector.transport()::flush);
        instruments.connection(PEER, "closed", old.connection());
        instruments.retire(old.server().meter);
        old.server().requests.end("the client has travelled");
        // As when a world closes, futures fail while their actors still play.
        context.results.poll();
        old.inbox().endLevel(old.inbox().applier());
        context.forgetServer();
        session = null;
        malformed = null;
    }

    /** Starts to connect to the next server. Returns null, which is the cause of failure when there is none. */
    private @Nullable CloseCause dial(Travel order) {
        context.setRoom(order.room());
        ClientTransport next = address.travel(order.invite());
        closing.add(reconnector.transport());
        reconnector = new Reconnector(next, address.replacements(), closing, faults);
        login = firstLogin.withoutRejoinToken().toMessage();
        dialledNanos = nowNanos;
        return null;
    }

    private static CloseCause failedTravel(Throwable error) {
        return new CloseCause(
                DisconnectReason.UNREACHABLE,
                "This client cannot go where the server has sent it. "
                        + Faults.printable(error.getMessage() == null ? error.toString() : error.getMessage()));
    }

    /** Runs the fixed steps that a tick has made due. */
    public void step(long elapsedNanos, long lastStep) {
        UpdateApplier level = currentLevel();
        if (level != null) {
            refusingMalformed(() -> level.step(elapsedNanos, lastStep));
        }
    }

    /** {@return the last step that has been predicted, if steps are predicted at present} */
    public OptionalLong predictedStep() {
        UpdateApplier level = currentLevel();
        return level == null ? OptionalLong.empty() : level.prediction.steps.predictedStep();
    }

    private @Nullable ClassLayout layoutOf(Input input) {
        NetCore target = context.actors.find(input.id());
        return target == null ? null : target.layout();
    }

    private @Nullable UpdateApplier currentLevel() {
        return session == null || isEnding() ? null : session.inbox().applier();
    }

    private void refusingMalformed(Runnable reading) {
        try {
            reading.run();
        } catch (MalformedException e) {
            requireNonNull(session)
                    .connection()
                    .close(DisconnectReason.INCOMPATIBLE, "The server sent malformed data: " + e.getMessage() + ".");
        } catch (IncompatibleException e) {
            refuse(e);
        }
    }

    public void send() {
        if (session != null && (leaving || closeCause() == null)) {
            instruments.phase("send");
            session.connection().beginTick(nowNanos);
            session.server().sendCancellations(nowNanos);
            UpdateApplier level = currentLevel();
            session.outbox()
                    .send(
                            level == null || session.connection().link.isSuspended()
                                    ? null
                                    : level.prediction.steps.poll(),
                            this::layoutOf);
            session.connection().endTick();
            reconnector.transport().flush();
            if (instruments.isSampleDue(nowNanos)) {
                instruments.connection(PEER, "open", session.connection());
            }
        }
    }

    /** Sends the calls that have been made, and begins to close. */
    public void disconnect() {
        if (leaving || closeCause() != null) {
            return;
        }
        if (session != null && !session.outbox().isEmpty()) {
            send();
            if (session.outbox().hasReliable()) {
                faults.report(
                        "A reliable call",
                        NetFault.Kind.CLOSING,
                        "It still waited for the server to answer earlier calls when the connection closed.");
            }
        }
        leaving = true;
        if (session != null) {
            session.connection().closeAfterStream(CLOSED);
        }
    }

    /** Waits for the last calls, says goodbye and closes the transport. Runs no game code. */
    public void close() {
        try (ClientTransport transport = reconnector.transport()) {
            disconnect();
            Connection connection = connection();
            if (connection != null) {
                GracefulClose.closeAll(List.of(connection), CLOSED, transport, clock, () -> receive(false));
                connection.reportLostCalls(faults, "the server");
                instruments.connection(PEER, "closed", connection);
            }
        } finally {
            closing.closeAll();
        }
    }

    public double serverSeconds() {
        return session == null ? 0 : session.inbox().clock.seconds(nowNanos);
    }

    /** {@return the server's network time that the player's screen shows} */
    public double viewSeconds() {
        return session == null ? 0 : session.inbox().clock.viewSeconds(context.drawnSeconds());
    }

    public boolean isAtRest() {
        return session != null
                && !leaving
                && session.outbox().isEmpty()
                && session.connection().isIdle()
                && !isReconnecting()
                && Optional.ofNullable(currentLevel())
                        .map(level -> level.prediction.isAtRest())
                        .orElse(true);
    }

    private final class Events implements TransportListener {
        @Override
        public void connected(Peer peer) {
            if (isEnding()) {
                peer.close();
                return;
            } else if (session != null) {
                session.connection().moveTo(peer);
                return;
            }
            Connection connection = new Connection(peer, limits, true, nowNanos);
            connection.setRoom(context.room());
            connection.link.sendReliably(login);
            reconnector.begin(connection, limits.timeoutNanos(), nowNanos);
            Meter meter = instruments.meter(connection);
            if (meter != null) {
                meter.name(travels == 0 ? PEER : PEER + " " + (travels + 1));
            }
            instruments.connection(PEER, "opened", connection);
            RpcEndpoint server = new RpcEndpoint(connection, meter, context.results, "the server");
            ClientOutbox outbox = new ClientOutbox(server, faults);
            session = new Session(
                    connection,
                    server,
                    new Inbox(context, server, outbox, reconnector, firstLogin.protocols()),
                    outbox);
        }

        @Override
        public void received(Peer peer, byte[] datagram, int length) {
            try {
                if (session != null && malformed == null) {
                    session.connection().receive(datagram, length, nowNanos, session.inbox());
                }
            } catch (MalformedException e) {
                malformed = e;
            }
        }

        @Override
        public void disconnected(Peer peer, String cause) {
            if (session != null) {
                session.connection().lost(new CloseCause(DisconnectReason.SERVER_CLOSED, cause));
            }
        }

        @Override
        public void connectFailed(ConnectFailure cause, String message) {
            failure = new CloseCause(
                    cause == ConnectFailure.UNTRUSTED ? DisconnectReason.UNTRUSTED : DisconnectReason.UNREACHABLE,
                    message);
            if (session != null) {
                session.connection().close(failure.reason(), message);
            }
        }
    }
}
