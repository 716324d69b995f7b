package dev.onrep.internal.session;

import static dev.onrep.internal.platform.Platform.toFixedList;
import static java.util.Objects.requireNonNull;

import dev.onrep.DisconnectReason;
import dev.onrep.NetFault;
import dev.onrep.NetMode;
import dev.onrep.internal.base.Faults;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.base.WorldClock;
import dev.onrep.internal.link.CloseCause;
import dev.onrep.internal.link.Connection;
import dev.onrep.internal.link.ConnectionTotals;
import dev.onrep.internal.link.GracefulClose;
import dev.onrep.internal.link.QueryDatagrams;
import dev.onrep.internal.link.ResumeTicket;
import dev.onrep.internal.link.RoomName;
import dev.onrep.internal.measure.Instruments;
import dev.onrep.internal.prediction.AuthoritySteps;
import dev.onrep.internal.protocol.LevelOffer;
import dev.onrep.internal.protocol.Protocols;
import dev.onrep.internal.protocol.Ticks;
import dev.onrep.internal.rpc.RpcEndpoint;
import dev.onrep.internal.rpc.RpcMessage;
import dev.onrep.internal.schema.ClassLayout;
import dev.onrep.internal.server.Replicator;
import dev.onrep.internal.server.send.OutgoingCall;
import dev.onrep.internal.world.WorldContext;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.TransportListener;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The network side of a world with authority: its clients, and the two halves of a tick. */
public final class Server {
    /** What a client is told if game code throws during its login. The exception itself stays on the server. */
    public static final String LOGIN_FAILED = "The server failed during the login.";

    private static final CloseCause CLOSED = new CloseCause(DisconnectReason.SERVER_CLOSED, "The server closed.");

    public final ConnectionTotals ended = new ConnectionTotals();

    final Limits limits;
    final Faults faults;
    final WorldContext context;
    final BiConsumer<RemoteClient, SessionEvent> game;
    final Instruments instruments;
    final WorldClock clock;

    final LoginQueue logins;
    final Reconnects reconnects;
    final CallCosts costs;
    final BackgroundBudget background;
    final GameTimeSync gameTime = new GameTimeSync();
    final AuthoritySteps steps;
    boolean closing;
    long nowNanos;

    /** When the last step ran. */
    long steppedNanos;

    long tick = Ticks.next(Ticks.NEVER, 0);

    private final ServerTransport transport;
    private final IdentityHashMap<Peer, RemoteClient> byPeer = new IdentityHashMap<>();
    private final List<RemoteClient> clients = new ArrayList<>();
    private final TransportListener events = new Events();
    private final PreLoginPeers preLoginPeers = new PreLoginPeers();
    private final @Nullable StatusSource statusSource;
    private final FanOut fanOut;
    private final List<AuthoritySteps.Due> dueInputs = new ArrayList<>();
    private Replicator replicator;
    private @Nullable IntFunction<LevelOffer> offers;
    private Supplier<List<ClassLayout>> verified = List::of;
    private int connectionsMade;
    private long repeatedInputs;

    /** The status, once a query has asked for it in this tick. */
    private byte @Nullable [] status;

    /** The clients' waiting calls are tried from this place in the list on, so that they take turns at what they share. */
    private int firstInTurn;

    /**
     * @param share null unless the world is one of several rooms
     * @param status what the game tells a query
     * @param preLogin asks the game about a client's options
     * @param game receives each client's events
     */
    public Server(
            WorldContext context,
            Instruments instruments,
            AuthoritySteps steps,
            ServerTransport transport,
            @Nullable ProcessShare share,
            String gameVersion,
            Protocols protocols,
            @Nullable Supplier<Map<String, String>> status,
            BiFunction<RemoteClient, Map<String, String>, CompletionStage<LoginDecision>> preLogin,
            BiConsumer<RemoteClient, SessionEvent> game) {
        this.context = context;
        this.instruments = instruments;
        this.transport = transport;
        this.steps = steps;
        this.game = game;
        limits = context.limits;
        clock = context.clock;
        faults = context.faults;
        statusSource = status == null ? null : new StatusSource(status, faults::thrown);
        reconnects = new Reconnects(clients, limits);
        logins = new LoginQueue(clients, reconnects, share, context, gameVersion, protocols, preLogin);
        fanOut = new FanOut(clients, limits);
        costs = new CallCosts(this, fanOut);
        background = new BackgroundBudget(clients, limits, share);
        context.addListener(costs);
        replicator = new Replicator(context, instruments);
    }

    /** {@return the client that has an endpoint, or null} The server keeps a client for a while after its connection has closed. */
    public @Nullable RemoteClient clientAt(RpcEndpoint endpoint) {
        return clients.stream()
                .filter(client -> client.endpoint == endpoint)
                .findFirst()
                .orElse(null);
    }

    LevelOffer offer(int protocol) {
        return requireNonNull(offers).apply(protocol);
    }

    List<ClassLayout> classesToVerify(int protocol) {
        return verified.get().stream()
                .filter(layout -> layout.since() <= protocol)
                .collect(toFixedList());
    }

    public Replicator replicator() {
        return replicator;
    }

    /** {@return game seconds per network second} */
    public double gameSpeed() {
        return gameTime.announced().speed();
    }

    /** Sends a call at the end of the tick. */
    public void call(OutgoingCall made) {
        RpcEndpoint target = made.target();
        OutgoingCall call = target == null ? made : made.translated(replicator.translator(target.protocol()));
        if (call == null) {
            made.dropAsTooNew(requireNonNull(target));
            return;
        }
        if (target != null && !target.connection.isSending()) {
            // The last calls of a client that has gone may still be running, and nothing must pile up for it.
            call.dropAfterClose();
            return;
        }
        costs.count(call);
        OutgoingCall outgoing = call.rpc().isForBackground() ? background.add(call, costs.runningMethod()) : call;
        boolean isMulticast = outgoing.target() == null;
        boolean inBackground = outgoing.rpc().isForBackground();
        if (outgoing.target() != null
                && (inBackground
                        || outgoing.rpc().message() instanceof RpcMessage.Response
                        || (outgoing.rpc().isReliable() && costs.isCaller(outgoing.target())))) {
            outgoing.target().connection.reserve(outgoing.rpc().bodyBytes(), inBackground);
        }
        for (int i = 0; isMulticast && outgoing.actor().actor().settings.replicates() && i < clients.size(); i++) {
            clients.get(i).missIfLoading(outgoing);
        }
        replicator.call(outgoing);
    }

    boolean hasBystanders() {
        return clients.size() > 1;
    }

    void hadTurn(RemoteClient client) {
        firstInTurn = clients.indexOf(client) + 1;
    }

    public void receive() {
        nowNanos = clock.networkNanos();
        fanOut.beginTick(clock.callRateNanos());
        runWaitingCalls();
        poll();
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).checkDeadlines();
        }
        logins.poll(nowNanos);
        reportDisconnects();
    }

    private void poll() {
        status = null;
        transport.poll(events);
        if (closing) {
            preLoginPeers.dismissAll(CLOSED);
        }
        preLoginPeers.sweep(
                nowNanos, limits.timeoutNanos(), LoginQueue.placesFor(limits.connections()), Long.MAX_VALUE);
    }

    /** Logs out a player who has logged in to another world. */
    public void dismissForOtherWorld(String playerId) {
        logins.dismissForOtherWorld(playerId);
    }

    /** {@return the seats that are taken or kept, and a listen server's host} */
    public int players() {
        int seats = hosts();
        for (int i = 0; i < clients.size(); i++) {
            seats += clients.get(i).hasSeat() ? 1 : 0;
        }
        return seats;
    }

    private int hosts() {
        return context.netMode == NetMode.LISTEN_SERVER ? 1 : 0;
    }

    public int clientCount() {
        return clients.size();
    }

    public RemoteClient client(int index) {
        return clients.get(index);
    }

    /** {@return how many steps have repeated an input, over all the clients that there have been} */
    public long repeatedInputs() {
        return repeatedInputs;
    }

    void countRepeatedInput() {
        repeatedInputs++;
    }

    private void retire(RemoteClient client) {
        instruments.retire(client.endpoint.meter);
        ended.add(client.connection());
        if (!client.connection().isHandedOver()) {
            ended.countDisconnect(
                    requireNonNull(client.connection().closeCause()).reason());
        }
    }

    private byte[] replyTo(QueryDatagrams.Question question) {
        if (closing) {
            return question.refusal(CLOSED);
        } else if (!question.room().equals(context.room())) {
            return question.refusal(RoomName.unknown(question.room()));
        } else if (status == null) {
            status = statusSource == null ? new byte[0] : statusSource.read();
        }
        return question.answer(
                players(), (int) Math.min(Integer.MAX_VALUE, (long) limits.connections() + hosts()), status);
    }

    /** Runs the calls that have waited for their turn or their step, as far as they now may. */
    public void runWaitingCalls() {
        for (int i = 0, first = firstInTurn; i < clients.size(); i++) {
            clients.get((first + i) % clients.size()).messages.runWaitingCalls();
        }
    }

    /** {@return the clients' inputs for the running step} The list is used again for the next. */
    public List<AuthoritySteps.Due> takeInputs() {
        steppedNanos = nowNanos;
        dueInputs.clear();
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).messages.addInputs(dueInputs);
        }
        return dueInputs;
    }

    public void timeSkipped(long nanos) {
        gameTime.skipped(nanos);
    }

    public void send() {
        replicate();
        reportDisconnects();
        logins.freeEmptySeats();
    }

    private void replicate() {
        tick = Ticks.next(tick, nowNanos);
        gameTime.update(tick, clock.gameNanos());
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).beginTick();
        }
        replicator.tick(tick, nowNanos);
        costs.measureState(replicator);
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).endTick();
        }
        background.endTick(nowNanos);
        transport.flush();
        if (instruments.isSampleDue(nowNanos)) {
            clients.stream().filter(RemoteClient::hasSeat).forEach(client -> client.record("open"));
        }
    }

    /** Sends the calls that the level's actors made as they ended, then forgets them and what each client held. */
    public void unloadLevel() {
        if (replicator.hasCalls()) {
            prepareLastTick();
            replicate();
        }
        clients.forEach(RemoteClient::leaveLevel);
        replicator.abandon();
        replicator = new Replicator(context, instruments);
    }

    /** Has each client load a level, now and at any later login, and compare some classes with the server's first. Each protocol has its own offer. */
    public void offerLevel(IntFunction<LevelOffer> level, Supplier<List<ClassLayout>> classes) {
        offers = level;
        verified = classes;
        clients.forEach(RemoteClient::offerLevel);
    }

    /** Makes the next round the last, so that every waiting call is sent in it. */
    public void prepareLastTick() {
        clients.forEach(RemoteClient::prepareLastTick);
    }

    /** Dismisses each client after this tick's data, and takes no more. */
    public void disconnect() {
        closing = true;
        preLoginPeers.dismissAll(CLOSED);
        clients.forEach(client -> client.dismiss(CLOSED.reason(), CLOSED.message()));
    }

    /** {@return whether {@link #disconnect} has come to its end, so that {@link #close} will not wait} */
    public boolean hasDisconnected() {
        return closing && clients.isEmpty() && transport.closesAtOnce();
    }

    /** Waits for the last calls, says goodbye and closes the transport. Runs no game code; {@link #reportDisconnects} does that part. */
    public void close() {
        closing = true;
        clients.forEach(client -> client.messages.dropWaitingCalls());
        try (transport) {
            preLoginPeers.dismissAll(CLOSED);
            if (replicator.hasCalls() && clients.stream().anyMatch(RemoteClient::hasSeat)) {
                faults.report(
                        "A call",
                        NetFault.Kind.CLOSING,
                        "It was dropped, because the world was closed before a tick could send it.");
            }
            List<Connection> connections =
                    clients.stream().map(RemoteClient::connection).collect(toFixedList());
            GracefulClose.closeAll(connections, CLOSED, transport, clock, () -> {
                nowNanos = clock.networkNanos();
                poll();
            });
            clients.forEach(client -> client.connection().reportLostCalls(faults, client));
        }
    }

    /** Gives up the logins that the game has yet to decide on, once the connections have closed. */
    public void abandonLogins() {
        logins.close();
    }

    /** Tells the game of the connections that are interrupted or over, and forgets those that have ended. */
    public void reportDisconnects() {
        boolean anyEnded = false;
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).reportDisconnect();
            anyEnded |= clients.get(i).isOver();
        }
        if (anyEnded) {
            clients.stream().filter(RemoteClient::isOver).forEach(this::retire);
            clients.removeIf(RemoteClient::isOver);
            byPeer.values().removeIf(client -> client.connection().hasEnded());
        }
    }

    /** {@return whether nothing is known to be waiting or in flight} */
    public boolean isAtRest() {
        return replicator.isAtRest()
                && preLoginPeers.isEmpty()
                && clients.stream().allMatch(RemoteClient::isAtRest);
    }

    /** A transport may report a failure from inside a send, so nothing here removes a client. */
    private final class Events implements TransportListener {
        @Override
        public void connected(Peer peer) {
            preLoginPeers.add(peer, nowNanos);
        }

        /** Only its first datagram tells a client from a query. */
        private void becomeClient(Peer peer) {
            RemoteClient client =
                    new RemoteClient(Server.this, peer, ++connectionsMade, preLoginPeers.sinceNanos(peer));
            preLoginPeers.remove(peer);
            Optional<CloseCause> busy = closing ? Optional.empty() : logins.makeRoom(client.addressGroup);
            if (closing) {
                client.connection().closeNow(CLOSED);
            } else if (busy.isPresent()) {
                client.connection().refuseAsBusy(busy.get());
            } else {
                byPeer.put(peer, client);
                clients.add(client);
                return;
            }
            retire(client);
        }

        @Override
        public void received(Peer peer, byte[] datagram, int length) {
            if (QueryDatagrams.isQuestion(datagram, length)) {
                QueryDatagrams.Question question = preLoginPeers.hear(peer, datagram, length);
                if (question != null) {
                    preLoginPeers.reply(peer, replyTo(question));
                }
                return;
            } else if (preLoginPeers.isSilent(peer)) {
                becomeClient(peer);
            }
            RemoteClient client = byPeer.get(peer);
            if (client != null) {
                boolean hadTicket = client.connection().ticket() != null;
                client.messages.receive(datagram, length);
                ResumeTicket ticket = client.connection().ticket();
                RemoteClient owner =
                        ticket == null || hadTicket || client.isLeaving() ? client : reconnects.resume(client, ticket);
                if (owner != client) {
                    byPeer.values().remove(owner);
                    byPeer.put(peer, owner);
                    reconnects.report(owner);
                }
            }
        }

        @Override
        public void disconnected(Peer peer, String cause) {
            preLoginPeers.close(peer);
            RemoteClient client = byPeer.remove(peer);
            if (client != null) {
                client.connection().lost(new CloseCause(DisconnectReason.CLOSED, cause));
            }
        }

        @Override
        public void connectFailed(ConnectFailure failure, String message) {
            throw new IllegalStateException("Only a client transport connects, but a server's reported: " + message);
        }
    }
}
