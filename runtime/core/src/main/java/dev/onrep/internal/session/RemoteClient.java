package dev.onrep.internal.session;

import dev.onrep.DisconnectReason;
import dev.onrep.NetFault;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.platform.Log;
import dev.onrep.internal.prediction.InputBuffer;
import dev.onrep.internal.protocol.GameTime;
import dev.onrep.internal.protocol.Login;
import dev.onrep.internal.protocol.Message;
import dev.onrep.internal.protocol.Travel;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.server.ClientReplication;
import dev.onrep.internal.server.change.TrackedActor;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.world.Seat;
import dev.onrep.spi.Rpc;
import dev.onrep.transport.Peer;
import dev.onrep.wire.BitWriter;
import dev.onrep.wire.MalformedException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Where one client of a server stands, from its first datagram through login and each level's loading to its departure. */
public final class RemoteClient {
    private enum Stage {
        UNKNOWN,
        /** The game is deciding on its login. */
        WAITING,
        LOADING,
        PLAYING
    }

    public final RpcEndpoint endpoint;

    final IncomingMessages messages;
    final AddressGroup addressGroup;

    /** The id that the game has given to this client's seat, if any. */
    @Nullable
    String playerId;

    final FanOut.Account account = new FanOut.Account();
    final Map<Rpc, CallCosts.Ratios> costRatios = new HashMap<>(2);

    private final Server server;
    private final int number;
    private final String address;
    private final Connection connection;
    private final IncomingCalls incoming;
    private @Nullable ClientReplication replication;
    private @Nullable RemoteClient predecessor;
    private Stage stage = Stage.UNKNOWN;
    private GameTime sentTime = GameTime.IN_STEP;
    private long stageNanos;
    private boolean hasPlayed;
    private boolean departed;
    private @Nullable CloseCause dismissal;

    /** Where the client is to go, if that is why it is dismissed. */
    private @Nullable Travel travel;

    /** When the calls of a client that has gone stop running, or -1 if none has had to. */
    private long lastCallsEndNanos = -1;

    RemoteClient(Server server, Peer peer, int number, long sinceNanos) {
        this.server = server;
        this.number = number;
        address = peer.address();
        addressGroup = AddressGroup.of(address);
        stageNanos = sinceNanos;

        connection = new Connection(peer, server.limits, false, server.nowNanos);
        connection.setRoom(server.context.room());
        endpoint =
                new RpcEndpoint(connection, server.instruments.meter(connection), server.context.results, toString());
        incoming = new IncomingCalls(this, server);
        messages = new IncomingMessages(this, server, incoming);
    }

    public Connection connection() {
        return connection;
    }

    public String address() {
        return address;
    }

    public InputBuffer.Counts inputCounts() {
        return incoming.inputs.counts();
    }

    /** {@return the connection's serial number on this server, from 1} */
    public int number() {
        return number;
    }

    /** Gives the connection a row of its own in the profile. */
    public void nameInProfile(String label) {
        if (endpoint.meter != null) {
            endpoint.meter.name(label);
        }
    }

    /** {@return during this client's login, the client whose seat it wants to take over} */
    public @Nullable RemoteClient predecessor() {
        return predecessor;
    }

    void setPredecessor(@Nullable RemoteClient earlier) {
        predecessor = earlier;
    }

    /** Takes over what belongs to a seat, and must outlast a rejoin. */
    void succeed(RemoteClient earlier) {
        playerId = earlier.playerId;
        incoming.prediction.continueFrom(earlier.incoming.prediction);
    }

    void announce(SessionEvent event) {
        server.game.accept(this, event);
    }

    /** Reports the connection's state to the Flight Recorder. */
    void record(String state) {
        server.instruments.connection(this, state, connection);
    }

    /** Starts replicating the current level to this client. */
    public void joinLevel(Seat seat) {
        replication = server.replicator().join(seat, number);
    }

    /** {@return this client's part in replicating the current level, or null until the client has loaded that level} */
    public @Nullable ClientReplication replication() {
        return replication;
    }

    void prepareLastTick() {
        if (replication != null) {
            replication.sender.prepareLastTick();
        }
    }

    void leaveLevel() {
        if (replication != null) {
            server.replicator().leave(replication);
            replication = null;
        }
    }

    /** Ends the connection after this tick's data has been sent. */
    public void dismiss(DisconnectReason reason, String message) {
        if (dismissal == null) {
            dismissal = new CloseCause(reason, message);
            prepareLastTick();
        }
    }

    /** Dismisses the client with an order to travel, unless it is leaving already. */
    public void sendAway(Travel order) {
        if (!isLeaving()) {
            travel = order;
            dismiss(DisconnectReason.TRAVELLED, "The server has sent this player elsewhere.");
        }
    }

    /** Ends the connection after what is in its stream already, and tells the game before returning. */
    void dismissNow(CloseCause why) {
        dismissal = dismissal == null ? why : dismissal;
        connection.closeAfterStream(dismissal);
        reportDisconnect();
    }

    /** {@return why this client's pending login could not be seated now as a player} */
    public Optional<String> obstacleToSeat(String asPlayer) {
        return server.logins.obstacleTo(this, asPlayer);
    }

    public boolean isLeaving() {
        return dismissal != null || connection.closeCause() != null;
    }

    /** Whether the server has ended the connection or is about to, so that no more of the client's calls run. */
    boolean isDismissed() {
        CloseCause cause = connection.closeCause();
        return dismissal != null || (cause != null && !isFinishing(cause));
    }

    /** A client that has left or vanished was told that its waiting calls had arrived, so they still run, for up to the timeout. */
    private boolean isFinishing(CloseCause cause) {
        return (cause.reason() == DisconnectReason.CLOSED || cause.reason() == DisconnectReason.TIMED_OUT)
                && !departed
                && !server.closing
                && (lastCallsEndNanos < 0 || server.nowNanos < lastCallsEndNanos);
    }

    /** Whether this client has left or vanished, and its last calls still run. */
    boolean isFinishingCalls() {
        return connection.closeCause() != null && messages.hasWaitingCalls() && !isDismissed();
    }

    /** Whether the server can forget this client. */
    boolean isOver() {
        return connection.hasEnded() && departed;
    }

    public boolean hasSeat() {
        return wasAdmitted() && !isLeaving();
    }

    /** Whether this client has ever loaded a level. */
    boolean hasPlayed() {
        return hasPlayed;
    }

    private boolean wasAdmitted() {
        return stage == Stage.LOADING || stage == Stage.PLAYING;
    }

    void refuse(MalformedException e) {
        // If the client has already gone, closing changes nothing, and only this stops its other calls.
        lastCallsEndNanos = 0;
        connection.close(DisconnectReason.INVALID_CALL, "The client sent malformed data: " + e.getMessage() + ".");
    }

    /** Whether the messages that come from this client still count. */
    boolean isReading() {
        CloseCause cause = connection.closeCause();
        return cause == null || (dismissal == null && isFinishing(cause));
    }

    void login(Login login) {
        if (stage != Stage.UNKNOWN) {
            throw new MalformedException("it logs in twice");
        }
        stage = Stage.WAITING;

        server.logins.login(this, login, server.nowNanos);
    }

    void loaded(long firstPlacedId) {
        if (!wasAdmitted()) {
            throw new MalformedException("it loads a level before its login");
        }
        // After a second travel, the LEVEL_LOADED for the level in between may still be on its way.
        if (stage == Stage.LOADING
                && !isLeaving()
                && firstPlacedId == server.offer(endpoint.protocol()).firstPlacedId()) {
            stage = Stage.PLAYING;
            hasPlayed = true;
            announce(SessionEvent.LOADED);
        }
    }

    void offerLevel() {
        if (hasSeat()) {
            sendLevel();
        }
    }

    void sendLevel() {
        stage = Stage.LOADING;
        stageNanos = server.nowNanos;
        BitWriter out = Message.LOAD_LEVEL.begin();
        out.writeBits(server.tick, Long.SIZE);
        out.writeVar(number);
        server.context.stepper.rate().write(out);
        out.writeVar(endpoint.protocol());
        server.offer(endpoint.protocol()).write(out);
        List<ClassLayout> classes = server.classesToVerify(endpoint.protocol());
        out.writeVar(classes.size());
        classes.forEach(layout -> endpoint.classes.write(out, layout));
        connection.link.sendReliably(out);
    }

    /** Pings alone do not keep a seat: login and loading each have a deadline. */
    void checkDeadlines() {
        connection.checkSilence(server.nowNanos, stage == Stage.LOADING);
        long limit = stage == Stage.LOADING ? server.limits.loadingTimeoutNanos() : server.limits.timeoutNanos();
        limit += stage == Stage.LOADING && connection.interruptions() > 0 ? server.limits.reconnectWindowNanos() : 0;
        long taken = server.nowNanos - stageNanos;
        if ((stage == Stage.UNKNOWN || stage == Stage.LOADING) && taken > limit) {
            connection.close(
                    DisconnectReason.TIMED_OUT,
                    (stage == Stage.LOADING ? "Loading the level" : "Logging in") + " took " + Connection.seconds(taken)
                            + ", over the limit of " + Connection.seconds(limit) + ".");
        }
    }

    void beginTick() {
        connection.beginTick(server.nowNanos);
        if (replication != null) {
            replication.reports.beginTick(server.steps.step(), server.context.stepper.isPredicted());
        }
        if (hasSeat()) {
            incoming.rates.report(endpoint);
            endpoint.sendCancellations(server.nowNanos);
            if (sentTime.tick() != server.gameTime.announced().tick()) {
                sentTime = server.gameTime.announced();
                connection.link.sendReliably(sentTime.toMessage());
            }
        }
    }

    /**
     * Counts a multicast as dropped if this client is loading. A new player expects nothing from before joining, so then only a reliable
     * call counts.
     */
    void missIfLoading(OutgoingCall multicast) {
        if (replication == null && hasSeat() && (hasPlayed || multicast.rpc().isReliable())) {
            multicast.drop(endpoint, NetFault.Kind.LOADING, "that client is loading the level");
        }
    }

    void endTick() {
        if (replication == null && connection.closeCause() == null) {
            connection.link.writeStream(connection.link.allowance());
        }
        connection.endTick();
        connection.reportLostCalls(server.faults, this);
        if (dismissal != null && (replication == null || !replication.sender.hasCalls())) {
            if (travel != null && connection.closeCause() == null) {
                connection.closeAfterMessage(travel.toMessage(), dismissal);
            }
            if (travel == null || server.closing) {
                connection.closeAfterStream(dismissal);
            }
        }
    }

    /** Tells the game of an interruption of the connection and, once, of its end. */
    void reportDisconnect() {
        server.reconnects.report(this);
        CloseCause closeCause = connection.closeCause();
        if (closeCause == null || departed) {
            return;
        }
        if (isFinishingCalls()) {
            lastCallsEndNanos =
                    lastCallsEndNanos < 0 ? server.nowNanos + server.limits.timeoutNanos() : lastCallsEndNanos;
            return;
        }
        departed = true;
        messages.dropWaitingCalls();
        endpoint.requests.end("the connection has closed");
        leaveLevel();
        boolean ordinary = closeCause.reason() == DisconnectReason.CLOSED
                || closeCause.reason() == DisconnectReason.SERVER_CLOSED
                || closeCause.reason() == DisconnectReason.TRAVELLED;
        server.faults.log(
                ordinary ? Log.DEBUG : Log.INFO,
                this + " is gone (" + closeCause.reason() + "): " + closeCause.message());
        boolean hasSuccessor = stage != Stage.UNKNOWN && server.reconnects.left(this);
        if (wasAdmitted()) {
            record("closed");
            if (!hasSuccessor) {
                announce(SessionEvent.LEFT);
            }
        }
    }

    boolean isAtRest() {
        return !messages.hasWaitingCalls()
                && (connection.isInterrupted() || (stage == Stage.PLAYING && !isLeaving() && connection.isIdle()));
    }

    /** {@return whether this client has been given an actor, or has built it with the level} */
    public boolean holds(TrackedActor actor) {
        return replication != null && (actor.isPlacedFor(endpoint.protocol()) || replication.channels.hasSent(actor));
    }

    @Override
    public String toString() {
        return "connection " + number + " (" + address + ")";
    }
}
