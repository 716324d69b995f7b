package dev.onrep.internal.platform;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Works out one value for each class. On the JVM that does not keep the class from being unloaded. */
public final class PerClass {
    private PerClass() {}

    /** {@return a function that remembers its results} Any thread may call it, and the maker may call it too. */
    public static <T> Function<Class<?>, T> of(Function<Class<?>, T> maker) {
        if (Platform.JVM) {
            return Unloadable.of(maker);
        }
        Map<Class<?>, T> values = new ConcurrentHashMap<>();
        return type -> {
            T known = values.get(type);
            return known != null ? known : values.merge(type, maker.apply(type), (first, second) -> first);
        };
    }

    @JvmOnly
    private static final class Unloadable<T> extends ClassValue<T> implements Function<Class<?>, T> {
        private final Function<Class<?>, T> maker;

        private Unloadable(Function<Class<?>, T> maker) {
            this.maker = maker;
        }

        static <T> Function<Class<?>, T> of(Function<Class<?>, T> maker) {
            return new Unloadable<>(maker);
        }

        @Override
        protected T computeValue(Class<?> type) {
            return maker.apply(type);
        }

        @Override
        public T apply(Class<?> type) {
            return get(type);
        }
    }
}
