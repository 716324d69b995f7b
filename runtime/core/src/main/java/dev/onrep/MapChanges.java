package dev.onrep;

import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What changed in a replicated map since its last callback. Declare it as the parameter of a {@code @ReplicatedUsing}
 * method.
 *
 * @param <K> the type of the keys
 * @param <V> the type of the values
 */
public final class MapChanges<K extends @Nullable Object, V extends @Nullable Object> {
    private final Map<K, V> added;
    private final Map<K, V> removed;
    private final Map<K, V> changed;

    MapChanges(Map<K, V> added, Map<K, V> removed, Map<K, V> changed) {
        this.added = Collections.unmodifiableMap(added);
        this.removed = Collections.unmodifiableMap(removed);
        this.changed = Collections.unmodifiableMap(changed);
    }

    /** {@return the keys that are new, with their values} */
    public Map<K, V> added() {
        return added;
    }

    /** {@return the keys that have gone, with the values that they had} */
    public Map<K, V> removed() {
        return removed;
    }

    /** {@return the keys whose values are different now, with the values that they had} The field has the new ones. */
    public Map<K, V> changed() {
        return changed;
    }

    @Override
    public String toString() {
        return "added " + added + ", removed " + removed + ", changed " + changed;
    }
}
