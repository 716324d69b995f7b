package dev.onrep.teavm.jdk.concurrent;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@code CompletableFuture} for a page's one thread, which can never wait for it. */
@SuppressWarnings(
        "NullAway") // As in the JDK, any value may be null, and so is whichever of value and failure does not apply.
public class WebCompletableFuture<T> implements WebCompletionStage<T> {
    /** A step that gives a later future its outcome, once this one has its own. */
    private record Dependant(WebCompletableFuture<?> later, Runnable step) {
        void run() {
            try {
                if (!later.done) {
                    step.run();
                }
            } catch (Throwable e) {
                later.set(null, wrapped(e));
            }
        }
    }

    private final List<Dependant> dependants = new ArrayList<>();
    private boolean done;
    private T value;
    private Throwable failure;

    public static <U> WebCompletableFuture<U> completedFuture(U value) {
        WebCompletableFuture<U> future = new WebCompletableFuture<>();
        future.complete(value);
        return future;
    }

    public static <U> WebCompletableFuture<U> failedFuture(Throwable cause) {
        WebCompletableFuture<U> future = new WebCompletableFuture<>();
        future.completeExceptionally(cause);
        return future;
    }

    public boolean complete(T result) {
        return settle(result, null);
    }

    public boolean completeExceptionally(Throwable cause) {
        return settle(null, requireNonNull(cause));
    }

    public boolean cancel(boolean mayInterrupt) {
        return settle(null, new CancellationException()) || isCancelled();
    }

    public boolean isDone() {
        return done;
    }

    public boolean isCancelled() {
        return failure instanceof CancellationException;
    }

    public boolean isCompletedExceptionally() {
        return failure != null;
    }

    public T getNow(T otherwise) {
        return done ? join() : otherwise;
    }

    public T join() {
        if (!done) {
            throw new IllegalStateException(
                    "A page cannot wait for a future. Use thenAccept, or ask isDone in each frame.");
        } else if (failure != null) {
            throw failure instanceof CancellationException cancelled ? cancelled : wrapped(failure);
        }
        return value;
    }

    @Override
    public <U> WebCompletableFuture<U> thenApply(Function<? super T, ? extends U> next) {
        requireNonNull(next);
        return onSuccess(later -> later.set(next.apply(value), null));
    }

    @Override
    public WebCompletableFuture<Void> thenAccept(Consumer<? super T> next) {
        requireNonNull(next);
        return thenRun(() -> next.accept(value));
    }

    @Override
    public WebCompletableFuture<Void> thenRun(Runnable next) {
        requireNonNull(next);
        return onSuccess(later -> {
            next.run();
            later.set(null, null);
        });
    }

    @Override
    public <U> WebCompletableFuture<U> thenCompose(Function<? super T, ? extends WebCompletionStage<U>> next) {
        requireNonNull(next);
        return onSuccess(later -> {
            WebCompletableFuture<U> inner = requireNonNull(next.apply(value)).toCompletableFuture();
            inner.add(new Dependant(later, () -> later.set(inner.value, wrapped(inner.failure))));
        });
    }

    @Override
    public <U> WebCompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> next) {
        requireNonNull(next);
        return onOutcome(later -> later.set(next.apply(value, failure), null));
    }

    @Override
    public WebCompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> next) {
        requireNonNull(next);
        return onOutcome(later -> {
            try {
                next.accept(value, failure);
            } catch (Throwable e) {
                if (failure == null) {
                    throw e;
                } else if (e != failure) {
                    failure.addSuppressed(e);
                }
            }
            later.set(value, wrapped(failure));
        });
    }

    @Override
    public WebCompletableFuture<T> exceptionally(Function<Throwable, ? extends T> next) {
        requireNonNull(next);
        return handle((result, cause) -> cause == null ? result : next.apply(cause));
    }

    @Override
    public WebCompletableFuture<T> toCompletableFuture() {
        return this;
    }

    private <U> WebCompletableFuture<U> onSuccess(Consumer<WebCompletableFuture<U>> step) {
        return onOutcome(later -> {
            if (failure == null) {
                step.accept(later);
            } else {
                later.set(null, wrapped(failure));
            }
        });
    }

    private <U> WebCompletableFuture<U> onOutcome(Consumer<WebCompletableFuture<U>> step) {
        WebCompletableFuture<U> later = new WebCompletableFuture<>();
        add(new Dependant(later, () -> step.accept(later)));
        return later;
    }

    private void add(Dependant dependant) {
        if (done) {
            dependant.run();
        } else {
            dependants.add(dependant);
        }
    }

    /** Sets the outcome and runs all that follows from it, in a loop, since a chain may be longer than the stack is deep. */
    private boolean settle(T result, Throwable cause) {
        if (!set(result, cause)) {
            return false;
        }
        ArrayDeque<Dependant> due = new ArrayDeque<>();
        releaseTo(due);
        while (!due.isEmpty()) {
            Dependant next = due.remove();
            next.run();
            next.later().releaseTo(due);
        }
        return true;
    }

    private void releaseTo(ArrayDeque<Dependant> due) {
        if (done) {
            due.addAll(dependants);
            dependants.clear();
        }
    }

    private boolean set(T result, Throwable cause) {
        if (done) {
            return false;
        }
        done = true;
        value = result;
        failure = cause;
        return true;
    }

    private static WebCompletionException wrapped(Throwable cause) {
        return cause == null || cause instanceof WebCompletionException
                ? (WebCompletionException) cause
                : new WebCompletionException(cause);
    }
}
