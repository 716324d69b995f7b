package dev.onrep;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a builder has collected, fixed for the life of one world. */
final class WorldSettings {
    final Map<String, Level> levels = new LinkedHashMap<>();
    final Map<String, String> options = new LinkedHashMap<>();
    final Map<Class<?>, Object> services = new HashMap<>();
    final List<WorldListener> listeners = new ArrayList<>();

    boolean profiling;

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
        copy.levelSource = levelSource;
        copy.onError = onError;
        copy.profiling = profiling;
        return copy;
    }

    Level firstLevel() {
        return levels.values().stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "A server or standalone world needs a level to start in. Call level(...) on its builder."));
    }

    @Nullable
    Level findLevel(String name) {
        if (levels.containsKey(name) || levelSource == null) {
            return levels.get(name);
        }
        Level level = levelSource.apply(name);
        if (level != null && !level.getName().equals(name)) {
            throw new IllegalArgumentException(
                    "Asked for the level " + name + ", the function given to levels(...) returned " + level + ".");
        }
        return level;
    }

    String describeLevels() {
        return "Its builder was given " + levels.keySet() + (levelSource == null ? "." : " and a function for others.");
    }

    <T> T service(Class<T> type) {
        Object service = services.get(type);
        if (service == null) {
            throw new IllegalArgumentException(
                    "This world has no " + type.getName() + ". Give it one with service(...) on its builder.");
        }
        return type.cast(service);
    }
}
