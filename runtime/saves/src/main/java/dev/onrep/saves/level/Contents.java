package dev.onrep.saves.level;

import dev.onrep.saves.image.Image;
import dev.onrep.saves.store.Lease;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A leased record, with those of its rows that are not in play. */
public final class Contents {
    public final Lease lease;

    /** By id. A row leaves this as its actor is restored, and comes back as that leaves the level. */
    public final Map<String, Image> resting = new HashMap<>();

    /** The rows that a migration has rewritten, which are written again even if their actors do not change. */
    public final Set<String> migrated = new HashSet<>();

    /** The rows that a migration or a discard has dropped, and that are still to be deleted. */
    public final List<String> dropped = new ArrayList<>();

    public Contents(Lease lease) {
        this.lease = lease;
    }

    /** Returns the names of the placed actors that are gone. They are sorted, because the ids of their rows are random. */
    List<String> removedPlacements() {
        return resting.values().stream()
                .filter(Image.Removal.class::isInstance)
                .map(image -> ((Image.Removal) image).placedName())
                .sorted()
                .toList();
    }

    /** Returns the resting actors, oldest first. */
    List<Image.OfActor> actors() {
        return resting.values().stream()
                .filter(Image.OfActor.class::isInstance)
                .map(Image.OfActor.class::cast)
                .sorted(Comparator.comparingLong(Image.OfActor::order).thenComparing(Image.OfActor::id))
                .toList();
    }
}
