package dev.onrep;

import dev.onrep.internal.state.ChangeDetector;
import dev.onrep.internal.state.FieldValues;
import dev.onrep.internal.state.PendingCallbacks;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs {@code onServer} callbacks. They have a snapshot of their own, because a standalone world has no other. */
final class ServerCallbacks {
    private final WorldCore world;
    private final ChangeDetector detector;
    private final Map<ActorCore, Watched> watched = new HashMap<>();
    private final Set<Watched> due = new LinkedHashSet<>();

    private record Watched(ActorCore core, FieldValues values, PendingCallbacks callbacks) {}

    ServerCallbacks(WorldCore world) {
        this.world = world;
        detector = new ChangeDetector(world.actors, world.limits);
    }

    /** Takes the actor's present values as those that have been reported. */
    void watch(ActorCore core) {
        if (core.type.hasServerCallbacks) {
            Watched entry =
                    new Watched(core, new FieldValues(core.type.layout), new PendingCallbacks(core.actor(), true));
            detector.compare(core.actor(), entry.values(), false, (field, packed, encoded) -> {});
            watched.put(core, entry);
            due.add(entry);
        }
    }

    void wake(ActorCore core) {
        if (core.type.hasServerCallbacks && watched.containsKey(core)) {
            due.add(watched.get(core));
        }
    }

    void forget(ActorCore core) {
        due.remove(watched.remove(core));
    }

    void run() {
        if (due.isEmpty()) {
            return;
        }
        for (Watched entry : List.copyOf(due)) {
            if (entry.core().settings.dormant) {
                due.remove(entry);
            }
            detector.compare(entry.core().actor(), entry.values(), false, entry.callbacks());
            entry.callbacks().run(world.actors, world.limits, world.faults);
        }
    }
}
