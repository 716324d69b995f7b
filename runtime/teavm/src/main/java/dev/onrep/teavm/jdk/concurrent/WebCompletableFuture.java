package dev.onrep.teavm.jdk.concurrent;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** A {@code CompletableFuture} for a page's one thread, which can never wait for it. */
@SuppressWarnings(
        "NullAway") // As in the JDK, any value may be null, and so is whichever of value and failure does not apply.
public class WebCompletableFuture<T> implements WebCompletionStage<T> {
    private final List<Runnable> dependants = new ArrayList<>();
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
        return settle(null, Objects.requireNonNull(cause));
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
        return onSuccess(later -> later.complete(next.apply(value)));
    }

    @Override
    public WebCompletableFuture<Void> thenAccept(Consumer<? super T> next) {
        return thenRun(() -> next.accept(value));
    }

    @Override
    public WebCompletableFuture<Void> thenRun(Runnable next) {
        return onSuccess(later -> {
            next.run();
            later.complete(null);
        });
    }

    @Override
    public <U> WebCompletableFuture<U> thenCompose(Function<? super T, ? extends WebCompletionStage<U>> next) {
        return onSuccess(
                later -> next.apply(value).whenComplete((result, cause) -> later.settle(result, wrapped(cause))));
    }

    @Override
    public <U> WebCompletableFuture<U> handle(BiFunction<? super T, Throwable, ? extends U> next) {
        return onOutcome(later -> later.complete(next.apply(value, failure)));
    }

    @Override
    public WebCompletableFuture<T> whenComplete(BiConsumer<? super T, ? super Throwable> next) {
        return onOutcome(later -> {
            try {
                next.accept(value, failure);
            } catch (Throwable e) {
                later.settle(null, wrapped(failure != null ? failure : e));
            }
            later.settle(value, wrapped(failure));
        });
    }

    @Override
    public WebCompletableFuture<T> exceptionally(Function<Throwable, ? extends T> next) {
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
                later.settle(null, wrapped(failure));
            }
        });
    }

    private <U> WebCompletableFuture<U> onOutcome(Consumer<WebCompletableFuture<U>> step) {
        WebCompletableFuture<U> later = new WebCompletableFuture<>();
        Runnable guarded = () -> {
            try {
                step.accept(later);
            } catch (Throwable e) {
                later.settle(null, wrapped(e));
            }
        };
        if (done) {
            guarded.run();
        } else {
            dependants.add(guarded);
        }
        return later;
    }

    private boolean settle(T result, Throwable cause) {
        if (done) {
            return false;
        }
        done = true;
        value = result;
        failure = cause;
        dependants.forEach(Runnable::run);
        dependants.clear();
        return true;
    }

    private static WebCompletionException wrapped(Throwable cause) {
        return cause == null || cause instanceof WebCompletionException
                ? (WebCompletionException) cause
                : new WebCompletionException(cause);
    }
}
