package dev.onrep.teavm.jdk.concurrent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Plays each script on the JDK's class and on its stand-in, and compares all that the script could see. */
final class WebCompletableFutureTest {
    enum Outcome {
        VALUE,
        NULL,
        FAILURE,
        WRAPPED_FAILURE,
        ERROR,
        CANCELLED
    }

    /** The two classes share no interface, so this calls them by name. */
    private static final class Run {
        final List<String> seen = new ArrayList<>();
        private final Class<?> type;

        Run(Class<?> type) {
            this.type = type;
        }

        Object pending() {
            return type == CompletableFuture.class ? new CompletableFuture<>() : new WebCompletableFuture<>();
        }

        RuntimeException wrapped() {
            Throwable cause = new IllegalStateException("inner");
            return type == CompletableFuture.class
                    ? new CompletionException("outer", cause)
                    : new WebCompletionException("outer", cause);
        }

        Object end(Object future, Outcome outcome) {
            return switch (outcome) {
                case VALUE -> call(future, "complete", "gold");
                case NULL -> call(future, "complete", (Object) null);
                case FAILURE -> call(future, "completeExceptionally", new IllegalStateException("lost"));
                case WRAPPED_FAILURE -> call(future, "completeExceptionally", wrapped());
                case ERROR -> call(future, "completeExceptionally", new AssertionError("broken"));
                case CANCELLED -> call(future, "cancel", true);
            };
        }

        /** Chains a function of whichever kind the method takes, which notes its arguments. */
        Object chain(Object future, String name, Supplier<Object> body) {
            Class<?> kind = method(name, 1).getParameterTypes()[0];
            return call(
                    future, name, Proxy.newProxyInstance(null, new Class<?>[] {kind}, (proxy, method, arguments) -> {
                        note("ran with", arguments == null ? List.of() : Arrays.asList(arguments));
                        return body.get();
                    }));
        }

        Object result(String name) {
            return name.equals("thenCompose") ? call(null, "completedFuture", "next") : "next";
        }

        void look(Object future) {
            for (String question : List.of("isDone", "isCancelled", "isCompletedExceptionally")) {
                note(question, call(future, question));
            }
            note("getNow", call(future, "getNow", "nothing yet"));
            if (call(future, "isDone").equals(true)) {
                note("join", call(future, "join"));
                chain(future, "handle", () -> null);
            }
        }

        void note(String label, Object value) {
            seen.add(label + " " + describe(value));
        }

        /** Returns the method's result, or else what it throws. */
        Object call(Object future, String name, Object... arguments) {
            try {
                return method(name, arguments.length).invoke(future, arguments);
            } catch (InvocationTargetException e) {
                return e.getCause();
            } catch (IllegalAccessException e) {
                throw new LinkageError(name, e);
            }
        }

        private Method method(String name, int parameters) {
            return offered(type)
                    .filter(method -> method.getName().equals(name) && method.getParameterCount() == parameters)
                    .findFirst()
                    .orElseThrow();
        }

        private String describe(Object value) {
            if (value instanceof List<?> list) {
                return list.stream().map(this::describe).toList().toString();
            } else if (value instanceof CancellationException || value instanceof NullPointerException) {
                // Their messages and causes differ between JDKs.
                return value.getClass().getSimpleName();
            } else if (value instanceof Throwable thrown) {
                return thrown.getClass().getSimpleName().replace("Web", "")
                        + (thrown.getCause() instanceof NullPointerException ? "" : ": " + thrown.getMessage())
                        + " from " + describe(thrown.getCause())
                        + " hiding "
                        + Stream.of(thrown.getSuppressed())
                                .map(Throwable::getMessage)
                                .toList();
            }
            return type.isInstance(value) ? "a future" : String.valueOf(value);
        }
    }

    private static Stream<Method> offered(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()) && !method.isBridge());
    }

    static Stream<String> chainingMethods() {
        return offered(WebCompletionStage.class)
                .filter(method -> method.getParameterCount() == 1)
                .map(Method::getName)
                .sorted();
    }

    private static void assertSameAsJdk(Object label, Consumer<Run> script) {
        Run jdk = new Run(CompletableFuture.class);
        Run web = new Run(WebCompletableFuture.class);
        script.accept(jdk);
        script.accept(web);
        assertThat(web.seen).as("%s", label).isNotEmpty().isEqualTo(jdk.seen);
    }

    private interface Body {
        Object of(Run run, Object source);
    }

    private static void assertChainsAsJdk(String name, Body body) {
        for (Outcome outcome : Outcome.values()) {
            assertSameAsJdk("chained before " + outcome, run -> {
                Object source = run.pending();
                Object later = run.chain(source, name, () -> body.of(run, source));
                run.look(later);
                run.end(source, outcome);
                run.look(later);
                run.look(source);
            });
            assertSameAsJdk("chained after " + outcome, run -> {
                Object source = run.pending();
                run.end(source, outcome);
                run.look(run.chain(source, name, () -> body.of(run, source)));
                run.look(source);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void firstOutcomeStays(Outcome first) {
        for (Outcome second : Outcome.values()) {
            assertSameAsJdk(second, run -> {
                Object future = run.pending();
                run.look(future);
                run.note("first", run.end(future, first));
                run.note("second", run.end(future, second));
                run.look(future);
                run.note("itself", run.call(future, "toCompletableFuture") == future);
            });
        }
    }

    @Test
    void madeDone() {
        assertSameAsJdk("factories", run -> {
            run.look(run.call(null, "completedFuture", "gold"));
            run.look(run.call(null, "completedFuture", (Object) null));
            run.look(run.call(null, "failedFuture", new IllegalStateException("lost")));
            run.look(run.call(null, "failedFuture", new CancellationException()));
            run.note("no cause", run.call(null, "failedFuture", (Object) null));
            run.note("no cause", run.call(run.pending(), "completeExceptionally", (Object) null));
        });
    }

    @ParameterizedTest
    @MethodSource("chainingMethods")
    void functionThatReturns(String name) {
        assertChainsAsJdk(name, (run, source) -> run.result(name));
        assertChainsAsJdk(name, (run, source) -> null);
    }

    @ParameterizedTest
    @MethodSource("chainingMethods")
    void functionThatThrows(String name) {
        assertChainsAsJdk(name, (run, source) -> {
            throw new IllegalArgumentException("slipped");
        });
        assertChainsAsJdk(name, (run, source) -> {
            throw run.wrapped();
        });
        assertChainsAsJdk(name, (run, source) -> {
            throw run.call(source, "join") instanceof RuntimeException again ? again : new CancellationException();
        });
    }

    @ParameterizedTest
    @MethodSource("chainingMethods")
    void functionThatUsesItsSource(String name) {
        assertChainsAsJdk(name, (run, source) -> {
            run.note("again", run.end(source, Outcome.VALUE));
            run.look(source);
            return run.result(name);
        });
    }

    @ParameterizedTest
    @MethodSource("chainingMethods")
    void missingFunction(String name) {
        assertSameAsJdk(name, run -> run.note("chained", run.call(run.pending(), name, (Object) null)));
    }

    @ParameterizedTest
    @MethodSource("chainingMethods")
    void dependantThatIsCancelledFirst(String name) {
        for (Outcome outcome : Outcome.values()) {
            assertSameAsJdk(outcome, run -> {
                Object source = run.pending();
                Object later = run.chain(source, name, () -> run.result(name));
                run.end(later, Outcome.CANCELLED);
                run.look(source);
                run.end(source, outcome);
                run.look(later);
            });
        }
    }

    @ParameterizedTest
    @EnumSource
    void composedFutureThatEndsBeforeOrAfter(Outcome outcome) {
        for (boolean before : new boolean[] {true, false}) {
            assertSameAsJdk(before, run -> {
                Object source = run.pending();
                Object inner = run.pending();
                Object later = run.chain(source, "thenCompose", () -> inner);
                run.chain(later, "whenComplete", () -> null);
                run.end(before ? inner : source, before ? outcome : Outcome.VALUE);
                run.look(later);
                run.end(before ? source : inner, before ? Outcome.VALUE : outcome);
                run.look(later);
            });
        }
    }

    /** The JDK promises no order. */
    @Test
    void everyDependantRunsOnceThoughOneThrows() {
        WebCompletableFuture<String> source = new WebCompletableFuture<>();
        List<String> ran = new ArrayList<>();
        source.thenAccept(ran::add).thenRun(() -> ran.add("after"));
        source.thenAccept(Integer::parseInt);
        source.thenRun(() -> ran.add("beside"));
        source.complete("gold");
        source.complete("lead");

        assertThat(ran).containsExactlyInAnyOrder("gold", "after", "beside");
    }

    @Test
    void longChainsNeedNoDeepStack() {
        WebCompletableFuture<Integer> source = new WebCompletableFuture<>();
        WebCompletableFuture<Integer> last = source;
        for (int i = 0; i < 100_000; i++) {
            WebCompletableFuture<Integer> inner = last.thenApply(count -> count + 1);
            last = WebCompletableFuture.completedFuture(0).thenCompose(unused -> inner);
        }
        source.complete(0);

        assertThat(last.getNow(-1)).isEqualTo(100_000);
    }

    @Test
    void joinRefusesToWait() {
        assertThatIllegalStateException()
                .isThrownBy(new WebCompletableFuture<>()::join)
                .withMessageContaining("cannot wait");
    }
}
