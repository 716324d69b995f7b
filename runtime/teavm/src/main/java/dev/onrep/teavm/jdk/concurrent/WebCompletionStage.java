package dev.onrep.teavm.jdk.concurrent;

import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;

/** The part of {@code CompletionStage} that needs no executor and no second stage. */
public interface WebCompletionStage<T> {
    <U> WebCompletionStage<U> thenApply(Function<? super T, ? extends U> next);

    WebCompletionStage<Void> thenAccept(Consumer<? super T> next);

    WebCompletionStage<Void> thenRun(Runnable next);

    <U> WebCompletionStage<U> thenCompose(Function<? super T, ? extends WebCompletionStage<U>> next);

    <U> WebCompletionStage<U> handle(BiFunction<? super T, Throwable, ? extends U> next);

    WebCompletionStage<T> whenComplete(BiConsumer<? super T, ? super Throwable> next);

    WebCompletionStage<T> exceptionally(Function<Throwable, ? extends T> next);

    WebCompletableFuture<T> toCompletableFuture();
}
