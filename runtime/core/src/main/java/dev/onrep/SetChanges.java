package dev.onrep;

import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What changed in a replicated set since its last callback. Declare it as the parameter of a {@code @ReplicatedUsing}
 * method.
 *
 * @param <T> the type of the elements
 */
public final class SetChanges<T extends @Nullable Object> {
    private final Set<T> added;
    private final Set<T> removed;

    SetChanges(Set<T> added, Set<T> removed) {
        this.added = Collections.unmodifiableSet(added);
        this.removed = Collections.unmodifiableSet(removed);
    }

    /** {@return the elements that are new} */
    public Set<T> added() {
        return added;
    }

    /** {@return the elements that have gone} */
    public Set<T> removed() {
        return removed;
    }

    @Override
    public String toString() {
        return "added " + added + ", removed " + removed;
    }
}
