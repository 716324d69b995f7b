package dev.onrep.internal.call;

import dev.onrep.internal.base.Faults;
import dev.onrep.internal.state.Letter;
import dev.onrep.internal.state.RemoteMethod;
import dev.onrep.wire.MalformedException;
import dev.onrep.wire.References;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The calls to one peer that wait for their results. */
public final class Questions {
    private record Pending(RemoteMethod method, CompletableFuture<@Nullable Object> future) {}

    private final Results results;
    private final int limit;
    private final Map<Long, Pending> pending = new LinkedHashMap<>();
    private long asked;
    private @Nullable String ending;

    public Questions(Results results, int limit) {
        this.results = results;
        this.limit = limit;
    }

    /** {@return what to send for a call: itself without a future, and otherwise a question, or null if that has failed at once} */
    public @Nullable Letter letterFor(
            Letter.Call call, RemoteMethod method, @Nullable CompletableFuture<@Nullable Object> future) {
        if (future == null) {
            return call;
        }
        long number = add(method, future);
        return number == 0 ? null : new Letter.Question(number, call);
    }

    /** {@return the number of a new question, or 0 if it has failed at once} */
    public long add(RemoteMethod method, CompletableFuture<@Nullable Object> future) {
        if (ending != null) {
            Results.failNow(future, method, ending);
        } else if (pending.size() == limit) {
            String cause = "it would be number " + (limit + 1) + " to wait for its result, over the limit of " + limit;
            results.faults.report(
                    method.label(), Faults.Kind.OVER_BUDGET, "A call was dropped, because " + cause + ".");
            Results.failNow(future, method, cause);
        } else {
            pending.put(++asked, new Pending(method, future));
            return asked;
        }
        return 0;
    }

    /** Completes a future. If the answer is malformed, it fails the future and throws. */
    public void take(Letter.Answer answer, References references, boolean fromClient) {
        Pending question = pending.remove(answer.number());
        if (question == null) {
            throw new MalformedException("it answers a call that awaits no result");
        } else if (answer.outcome() != Letter.Answer.Outcome.RETURNED) {
            results.faults.guard(
                    () -> Results.failNow(question.future(), question.method(), causeOf(answer.outcome())));
            return;
        }
        Object value;
        try {
            value = results.decode(question.method(), answer.body(), references, fromClient);
        } catch (MalformedException e) {
            results.failSoon(question.future(), question.method(), "its result is no valid value");
            throw e;
        }
        results.faults.guard(() -> question.future().complete(value));
    }

    /** A question has not left this side, or not whole. */
    public void fail(long number, String cause) {
        Pending question = pending.remove(number);
        if (question != null) {
            results.failSoon(question.future(), question.method(), cause);
        }
    }

    /** No answer will come any more. */
    public void end(String cause) {
        ending = cause;
        List.copyOf(pending.keySet()).forEach(number -> fail(number, cause));
    }

    private static String causeOf(Letter.Answer.Outcome outcome) {
        return switch (outcome) {
            case RETURNED, THREW -> "its implementation threw, which the side that ran it has reported";
            case INVALID -> "it failed validation";
            case GONE -> "its actor is gone";
            case NOT_OWNER -> "this client did not own the actor when it arrived";
            case OVER_RATE -> "this client has made more calls than the server's rate allows";
            case CLOSING -> "the connection is closing";
        };
    }
}
