package dev.onrep.internal.session;

import dev.onrep.internal.base.Guard;
import dev.onrep.internal.link.QueryDatagrams;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The game's status, as a query's answer carries it. One that fails is sent as empty. Anyone can ask, so only the first failure is reported. */
public final class StatusSource {
    private final Supplier<Map<String, String>> status;
    private final Consumer<Throwable> onError;
    private boolean hasFailed;

    public StatusSource(Supplier<Map<String, String>> status, Consumer<Throwable> onError) {
        this.status = status;
        this.onError = onError;
    }

    /** Runs game code. */
    public byte[] read() {
        return Guard.attempt(() -> QueryDatagrams.encode(status.get()), error -> {
            if (!hasFailed) {
                hasFailed = true;
                onError.accept(new IllegalStateException(
                        "A query was answered with an empty status. Repeats are not reported. The cause: " + error,
                        error));
            }
            return new byte[0];
        });
    }
}
