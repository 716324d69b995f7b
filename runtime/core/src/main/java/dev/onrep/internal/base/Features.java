package dev.onrep.internal.base;

import java.util.List;
import java.util.Optional;

/**
 * The optional parts of the runtime, which lie in another module. The core knows each only by an interface, its <em>seam</em>, whose
 * default methods, if it has any, say what happens without it.
 */
public final class Features {
    private static volatile List<Object> installed = List.of();

    private Features() {}

    /** The class of worlds calls this as it loads. */
    public static void install(List<Object> all) {
        installed = all;
    }

    public static <T> Optional<T> find(Class<T> seam) {
        for (Object feature : installed) {
            if (seam.isInstance(feature)) {
                return Optional.of(seam.cast(feature));
            }
        }
        return Optional.empty();
    }

    public static <T> T require(Class<T> seam) {
        return find(seam).orElseThrow(() -> missing(seam));
    }

    public static IllegalStateException missing(Class<?> seam) {
        return new IllegalStateException(seam.getName() + " is not in onrep-core. Use onrep-runtime.");
    }
}
