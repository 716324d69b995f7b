package dev.onrep.internal.server;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The latest kinds of call that were dropped on their way to or from one client. */
final class DroppedCalls {
    private static final int KEPT = 64;

    private record Drop(long actorId, String member, String cause) {}

    /** The latest last. */
    private final Map<Drop, Long> counts = new LinkedHashMap<>(16, 0.75f, true);

    void add(long actorId, String member, String cause) {
        counts.merge(new Drop(actorId, member, cause), 1L, Long::sum);
        if (counts.size() > KEPT) {
            counts.remove(counts.keySet().iterator().next());
        }
    }

    List<String> of(long actorId) {
        return counts.entrySet().stream()
                .filter(entry -> entry.getKey().actorId() == actorId)
                .map(entry -> entry.getKey().member() + " was dropped "
                        + (entry.getValue() == 1 ? "once" : entry.getValue() + " times") + ", because "
                        + entry.getKey().cause() + ".")
                .toList();
    }
}
