package dev.onrep;

import static java.util.Objects.requireNonNull;

import dev.onrep.internal.base.Awaited;
import dev.onrep.internal.base.Guard;
import dev.onrep.internal.base.Secret;
import dev.onrep.internal.protocol.Protocols;
import dev.onrep.internal.protocol.StepRate;
import dev.onrep.spi.NetObject;
import dev.onrep.spi.module.WorldModule;
import dev.onrep.transport.ClientTransport;
import dev.onrep.wire.WireType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a builder has collected, fixed for the life of one world. */
final class WorldSettings {
    final Map<String, Level> levels = new LinkedHashMap<>();
    final Map<String, String> options = new LinkedHashMap<>();
    final Map<Class<?>, Object> services = new HashMap<>();
    final List<WorldListener> listeners = new ArrayList<>();
    final List<WorldModule> modules = new ArrayList<>();

    final List<Class<? extends NetObject>> verified = new ArrayList<>();
    boolean profiling;
    String gameVersion = "";
    String room = "";

    /** Each is 0 unless the game has set it. */
    int protocol;

    int oldestProtocol;

    StepRate stepRate = new StepRate(30);

    @Nullable
    Supplier<Map<String, String>> status;

    @Nullable
    Secret rejoinToken;

    @Nullable
    Supplier<? extends ClientTransport> transports;

    @Nullable
    Function<String, ? extends ClientTransport> travelTransports;

    @Nullable
    Function<String, ? extends CompletionStage<? extends @Nullable Level>> levelLoader;

    @Nullable
    Function<String, @Nullable Level> levelSource;

    @Nullable
    Consumer<Throwable> onError;

    WorldSettings copy() {
        WorldSettings copy = new WorldSettings();
        copy.levels.putAll(levels);
        copy.options.putAll(options);
        copy.services.putAll(services);
        copy.listeners.addAll(listeners);
        copy.modules.addAll(modules);
        copy.levelSource = levelSource;
        copy.onError = onError;
        copy.profiling = profiling;
        copy.verified.addAll(verified);
        copy.gameVersion = gameVersion;
        copy.room = room;
        copy.status = status;
        copy.protocol = protocol;
        copy.oldestProtocol = oldestProtocol;
        copy.stepRate = stepRate;
        copy.rejoinToken = rejoinToken;
        copy.transports = transports;
        copy.travelTransports = travelTransports;
        copy.levelLoader = levelLoader;
        return copy;
    }

    Protocols protocols() {
        int newest = Math.max(WireType.FIRST_PROTOCOL, protocol);
        int oldest = oldestProtocol == 0 ? newest : oldestProtocol;
        if (oldest > newest || newest - oldest >= Protocols.MOST) {
            throw new IllegalStateException("The protocol is " + newest + ", so oldestProtocol must be from "
                    + Math.max(WireType.FIRST_PROTOCOL, newest - Protocols.MOST + 1) + " to " + newest + ", and not "
                    + oldest + ".");
        }
        return new Protocols(oldest, newest);
    }

    Level firstLevel() {
        return levels.values().stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "A server or standalone world needs a level to start in. Call level(...) on its builder."));
    }

    /**
     * Finds a level, or null if there is none of that name. Only {@code levelLoader} is asynchronous. What the game's functions throw at
     * once is passed on.
     */
    Awaited<@Nullable Level> findLevel(String name) {
        Level known = levels.containsKey(name) || levelSource == null
                ? levels.get(name)
                : named(name, levelSource.apply(name), "levels");
        return new Awaited<>(
                known != null || levelLoader == null
                        ? CompletableFuture.completedFuture(known)
                        : requireNonNull(levelLoader.apply(name), "the function given to levelLoader returned null")
                                .thenApply(level -> named(name, level, "levelLoader")));
    }

    /** Like {@link #findLevel}, for a name that the game has not chosen, so that there is no caller to throw to. */
    Awaited<@Nullable Level> findLevelOrFailure(String name) {
        return Guard.attempt(() -> findLevel(name), error -> new Awaited<@Nullable Level>(Awaited.failure(error)));
    }

    private static @Nullable Level named(String name, @Nullable Level level, String setter) {
        if (level != null && !level.getName().equals(name)) {
            throw new IllegalArgumentException("Asked for the level " + name + ", the function given to " + setter
                    + "(...) returned " + level + ".");
        }
        return level;
    }

    String describeLevels() {
        return "Its builder was given " + levels.keySet()
                + (levelSource == null && levelLoader == null ? "." : " and a function for others.");
    }

    <T> T service(Class<T> type) {
        Object service = services.get(type);
        if (service == null) {
            boolean lacksModule =
                    WorldModule.class.isAssignableFrom(type) && modules.stream().noneMatch(type::isInstance);
            throw new IllegalArgumentException("This world has no " + type.getName()
                    + (lacksModule ? ". It is a module, so pass it to with(...)" : ". Give it one with service(...)")
                    + " on its builder.");
        }
        return type.cast(service);
    }
}
