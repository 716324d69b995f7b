package dev.onrep.saves.level;

import dev.onrep.saves.image.Ids;
import dev.onrep.saves.image.Image;
import dev.onrep.spi.module.ActorView;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which actors name which, so that a login costs only as much as refers to that player. */
final class Referrers {
    private final Map<String, Set<SavedActor>> byTarget = new HashMap<>();

    /** Notes what an actor names as of an image, or without one that it names nothing. */
    void note(SavedActor saved, Image.@Nullable OfActor image) {
        List<String> named = image == null ? List.of() : namedBy(image, saved.absentOwner);
        if (named.equals(saved.named)) {
            return;
        }
        for (String id : saved.named) {
            byTarget.computeIfPresent(Ids.actorOf(id), (key, all) -> all.remove(saved) && all.isEmpty() ? null : all);
        }
        for (String id : named) {
            byTarget.computeIfAbsent(Ids.actorOf(id), key -> new HashSet<>(2)).add(saved);
        }
        saved.named = named;
    }

    private static List<String> namedBy(Image.OfActor image, @Nullable String absentOwner) {
        if (absentOwner == null && image.components().isEmpty()) {
            return image.fields().references();
        }
        List<String> named = new ArrayList<>(image.fields().references());
        image.components().forEach(each -> named.addAll(each.fields().references()));
        if (absentOwner != null) {
            named.add(absentOwner);
        }
        return List.copyOf(named);
    }

    /** Returns those that name any of some actors or their components, in the order of their spawning. */
    List<SavedActor> of(Set<String> targets) {
        return targets.stream()
                .flatMap(id -> byTarget.getOrDefault(id, Set.of()).stream())
                .distinct()
                .sorted(Comparator.comparingLong(saved -> ActorView.idOf(saved.actor)))
                .toList();
    }
}
