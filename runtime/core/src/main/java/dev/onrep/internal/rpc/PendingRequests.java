package dev.onrep.internal.rpc;

import dev.onrep.NetFault;
import dev.onrep.internal.base.Limits;
import dev.onrep.internal.schema.RemoteMethod;
import dev.onrep.spi.Invocation;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The calls to and from one peer that wait for their results. Each request gets exactly one response. That holds also for one whose
 * future the game has cancelled: it gives up its place at once, and the peer is asked to respond without waiting for the result.
 */
public final class PendingRequests {
    /** Sends a response to the caller. */
    public interface Reply {
        /** Sends the response. {@code mentioned} has the ids of the actors and components that it names. */
        void send(RpcMessage.Response response, List<Long> mentioned);

        /** {@return whether the caller is still there} */
        default boolean isAwaited() {
            return true;
        }
    }

    private record Pending(RemoteMethod method, CompletableFuture<@Nullable Object> future) {}

    private final RpcResults results;
    private final int limit;
    private final int incomingLimit;
    private final Map<Long, Pending> pending = new LinkedHashMap<>();

    /** The requests whose futures the game has cancelled or completed itself, until their responses come. */
    private final Set<Long> cancelled = new LinkedHashSet<>();

    private final List<Long> newlyCancelled = new ArrayList<>();
    private final Map<Long, Reply> openIncoming = new HashMap<>();
    private long lastRequestNumber;
    private @Nullable String endCause;

    /** At most {@code limit} futures may wait here, and the peer may have {@code incomingLimit} requests open. */
    PendingRequests(RpcResults results, int limit, int incomingLimit) {
        this.incomingLimit = incomingLimit;
        this.results = results;
        this.limit = limit;
    }

    /**
     * {@return the message for a call: the call itself if it has no result, and otherwise a request, or null if that has failed at once}
     */
    public @Nullable RpcMessage messageFor(
            RpcMessage.Call call, RemoteMethod method, @Nullable CompletableFuture<@Nullable Object> future) {
        if (future == null) {
            return call;
        }
        long number = add(method, future);
        return number == 0 ? null : new RpcMessage.Request(number, call);
    }

    /** {@return the number of a new request, or 0 if it has failed at once} */
    public long add(RemoteMethod method, CompletableFuture<@Nullable Object> future) {
        if (pending.size() == limit) {
            findCancelled();
        }
        if (endCause != null) {
            results.failNow(future, method, endCause);
        } else if (pending.size() == limit || pending.size() + cancelled.size() == Limits.MOST_OPEN_REQUESTS) {
            int most = pending.size() == limit ? limit : Limits.MOST_OPEN_REQUESTS;
            String cause = "it would be number " + (most + 1) + " to wait for its result, over the limit of " + most;
            results.faults.report(
                    method.label(), NetFault.Kind.OVER_BUDGET, "A call was dropped, because " + cause + ".");
            results.failNow(future, method, cause);
        } else {
            pending.put(++lastRequestNumber, new Pending(method, future));
            return lastRequestNumber;
        }
        return 0;
    }

    /** {@return whether the peer's request passed its validation} This runs the request, and sends one response, now or in a later poll. */
    public boolean run(long number, RemoteMethod method, Invocation call, BooleanSupplier actorIsGone, Reply reply) {
        if (openIncoming.size() == incomingLimit) {
            throw new MalformedException("more calls wait for their results than the limit of " + incomingLimit);
        } else if (openIncoming.putIfAbsent(number, reply) != null) {
            throw new MalformedException("two calls that wait for their results have the same number");
        }
        return results.run(number, method, call, actorIsGone, new Reply() {
            @Override
            public void send(RpcMessage.Response response, List<Long> mentioned) {
                if (isOpen()) {
                    openIncoming.remove(number);
                    reply.send(response, mentioned);
                }
            }

            @Override
            public boolean isAwaited() {
                return isOpen() && reply.isAwaited();
            }

            @SuppressWarnings("ReferenceEquality") // A hostile peer may have used the number again.
            private boolean isOpen() {
                return openIncoming.get(number) == reply;
            }
        });
    }

    /** Responds now to a request of the peer's that still waits for its result. The game's future is not cancelled, as it may be shared. */
    public void cancelIncoming(long number) {
        Reply reply = openIncoming.remove(number);
        if (reply != null) {
            reply.send(RpcMessage.Response.failure(number, RpcMessage.Response.Outcome.CANCELLED), List.of());
        }
    }

    /** Returns the requests that have been cancelled since the last time, or with {@code again} all those without a response. */
    List<Long> takeCancelled(boolean again) {
        findCancelled();
        if (newlyCancelled.isEmpty() && (!again || cancelled.isEmpty())) {
            return List.of();
        }
        List<Long> due = List.copyOf(again ? cancelled : newlyCancelled);
        newlyCancelled.clear();
        return due;
    }

    /** A future can be cancelled on any thread, so this looks at each instead of listening to it. */
    private void findCancelled() {
        if (pending.isEmpty()) {
            return;
        }
        for (Iterator<Map.Entry<Long, Pending>> all = pending.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Long, Pending> request = all.next();
            if (request.getValue().future().isDone()) {
                cancelled.add(request.getKey());
                newlyCancelled.add(request.getKey());
                all.remove();
            }
        }
    }

    /** Completes the future of the request that a response is for. A malformed response fails the future, and throws. */
    public void take(RpcMessage.Response response, References references, boolean fromClient, int protocol) {
        Pending request = pending.remove(response.number());
        if (request == null && cancelled.remove(response.number())) {
            return;
        } else if (request == null) {
            throw new MalformedException("it answers a call that awaits no result");
        } else if (response.outcome() != RpcMessage.Response.Outcome.RETURNED) {
            results.faults.guard(
                    () -> results.failNow(request.future(), request.method(), causeOf(response.outcome())));
            return;
        }
        Object value;
        try {
            value = results.decode(request.method(), response.body(), references, fromClient, protocol);
        } catch (MalformedException e) {
            results.failSoon(request.future(), request.method(), "its result is no valid value");
            throw e;
        }
        results.faults.guard(() -> request.future().complete(value));
    }

    /** Fails a request that was never sent, or only in part. */
    public void fail(long number, String cause) {
        cancelled.remove(number);
        Pending request = pending.remove(number);
        if (request != null) {
            results.failSoon(request.future(), request.method(), cause);
        }
    }

    /** Fails all requests, present and future, because no response will come any more. */
    public void end(String cause) {
        endCause = cause;
        cancelled.clear();
        List.copyOf(pending.keySet()).forEach(number -> fail(number, cause));
    }

    private static String causeOf(RpcMessage.Response.Outcome outcome) {
        return switch (outcome) {
            case RETURNED, THREW -> "its implementation threw, which the side that ran it has reported";
            case INVALID -> "it failed validation";
            case GONE -> "its actor is gone";
            case NOT_OWNER -> "this client did not own the actor when it arrived";
            case OVER_RATE -> "this client has made more calls than the server's rate allows";
            case CLOSING -> "the connection is closing";
            case CANCELLED -> "it was cancelled";
        };
    }
}
