package dev.onrep.internal.link;

import static dev.onrep.internal.base.Limits.SECOND;

import dev.onrep.DisconnectReason;
import dev.onrep.ServerQuery;
import dev.onrep.internal.base.Guard;
import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ConnectFailure;
import dev.onrep.transport.Peer;
import dev.onrep.transport.TransportListener;
import dev.onrep.wire.MalformedException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The client's side of one server query, from connecting until its transport has closed. It never blocks, so one thread can step many. */
public final class QueryClient {
    /** Longer than the real transports try, since they can say more about a failure. */
    private static final long CONNECT_NANOS = 15 * SECOND;

    private static final long CLOSE_NANOS = 5 * SECOND;
    private static final long RETRY_NANOS = SECOND / 5;
    private static final int TRIES = 25;

    public final CompletableFuture<ServerQuery.Answer> future = new CompletableFuture<>();

    private final ClientTransport transport;
    private final String room;
    private final BiFunction<DisconnectReason, String, RuntimeException> failures;
    private final TransportListener events = new Events();
    private final long[] askedNanos = new long[TRIES];
    private @Nullable Peer server;
    private ServerQuery.@Nullable Answer answer;
    private @Nullable Throwable failure;
    private int asked;
    private boolean hasStarted;
    private boolean isClosing;
    private long nowNanos;
    private long sinceNanos;

    /** Takes over the transport, and closes it at once if no room can have the name. */
    public QueryClient(
            ClientTransport transport, String room, BiFunction<DisconnectReason, String, RuntimeException> failures) {
        Guard.orUndo(() -> RoomName.checked(room), transport::close);
        this.transport = transport;
        this.room = room;
        this.failures = failures;
    }

    /** {@return whether it needs another step} */
    public boolean step(long nanos) {
        nowNanos = nanos;
        sinceNanos = hasStarted ? sinceNanos : nanos;
        hasStarted = true;
        if (!isOver()) {
            Throwable thrown = Guard.attempt(this::ask);
            failure = isOver() ? failure : thrown;
        }
        if (!isOver()) {
            return true;
        }
        boolean isClosed = Guard.attempt(this::tryClose, thrown -> true);
        if (isClosed) {
            // The outcome is known, and a transport that fails to close does not change it.
            Throwable unused = Guard.attempt(transport::close);
        }
        if (answer != null) {
            future.complete(answer);
        } else if (failure != null) {
            future.completeExceptionally(failure);
        }
        return !isClosed;
    }

    private boolean isOver() {
        return answer != null || failure != null || future.isDone();
    }

    private void ask() {
        transport.poll(events);
        if (server == null) {
            if (nowNanos - sinceNanos > CONNECT_NANOS) {
                fail(
                        DisconnectReason.UNREACHABLE,
                        "No server answered within " + Connection.seconds(CONNECT_NANOS) + ".");
            }
        } else if (!isOver() && (asked == 0 || nowNanos - askedNanos[asked - 1] >= RETRY_NANOS)) {
            if (asked == TRIES) {
                fail(
                        DisconnectReason.TIMED_OUT,
                        "The server did not answer within " + Connection.seconds(nowNanos - askedNanos[0]) + ".");
            } else {
                byte[] question = QueryDatagrams.question(asked, room);
                askedNanos[asked++] = nowNanos;
                server.send(question, question.length);
            }
        }
        transport.flush();
    }

    private boolean tryClose() {
        if (!isClosing) {
            isClosing = true;
            sinceNanos = nowNanos;
            if (server != null) {
                server.close();
            }
            transport.flush();
        }
        return transport.closesAtOnce() || nowNanos - sinceNanos > CLOSE_NANOS;
    }

    private void fail(DisconnectReason reason, String message) {
        if (!isOver()) {
            failure = failures.apply(reason, message);
        }
    }

    private final class Events implements TransportListener {
        @Override
        public void connected(Peer peer) {
            server = peer;
        }

        @Override
        public void received(Peer peer, byte[] datagram, int length) {
            try {
                int number = QueryDatagrams.numberAnsweredBy(datagram, length);
                if (length > 0 && datagram[0] == ControlDatagrams.GOODBYE) {
                    CloseCause why = ControlDatagrams.causeOf(datagram, length);
                    fail(why.reason(), why.message());
                } else if (number >= 0 && number < asked && !isOver()) {
                    answer = QueryDatagrams.answerOf(datagram, length, nowNanos - askedNanos[number]);
                }
            } catch (MalformedException e) {
                fail(DisconnectReason.INCOMPATIBLE, "The server sent malformed data: " + e.getMessage() + ".");
            }
        }

        @Override
        public void disconnected(Peer peer, String cause) {
            fail(DisconnectReason.SERVER_CLOSED, "The connection ended before the server had answered: " + cause);
        }

        @Override
        public void connectFailed(ConnectFailure cause, String message) {
            fail(
                    cause == ConnectFailure.UNTRUSTED ? DisconnectReason.UNTRUSTED : DisconnectReason.UNREACHABLE,
                    message);
        }
    }
}
