package dev.onrep.agones;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * What Agones knows of this server.
 *
 * @param players the counter, if the fleet declares it
 */
record GameServer(
        String state,
        Optional<InetSocketAddress> address,
        Map<String, String> labels,
        Map<String, String> annotations,
        Optional<Counter> players) {
    static final String INVITE = "invite";
    static final String PLAYERS = "players";

    private static final String SDK_PREFIX = "agones.dev/sdk-";
    private static final Set<String> BEFORE_READY = Set.of("PortAllocation", "Creating", "Starting", "Scheduled");

    record Counter(long count, long capacity) {}

    /** The JSON is a protocol buffer's, in which a part that is not set may be null, empty or absent. */
    static GameServer of(JsonObject json) {
        String host =
                find(json, "status", "address").map(JsonElement::getAsString).orElse("");
        return new GameServer(
                find(json, "status", "state").map(JsonElement::getAsString).orElse(""),
                find(json, "status", "ports")
                        .flatMap(ports ->
                                ports.getAsJsonArray().asList().stream().findFirst())
                        .map(first -> (int) number(first, "port"))
                        .filter(port -> port != 0 && !host.isEmpty())
                        .map(port -> InetSocketAddress.createUnresolved(host, port)),
                metadata(json, "labels"),
                metadata(json, "annotations"),
                find(json, "status", "counters", PLAYERS)
                        .map(counter -> new Counter(number(counter, "count"), number(counter, "capacity"))));
    }

    /** The one that is published, or the empty string. */
    String invite() {
        return annotations.getOrDefault(SDK_PREFIX + INVITE, "");
    }

    boolean awaitsReady() {
        return BEFORE_READY.contains(state);
    }

    boolean isAllocated() {
        return state.equals("Allocated");
    }

    private static Map<String, String> metadata(JsonObject json, String kind) {
        return find(json, "object_meta", kind).stream()
                .flatMap(map -> map.getAsJsonObject().entrySet().stream())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().getAsString()));
    }

    private static long number(JsonElement json, String name) {
        return find(json, name).map(JsonElement::getAsLong).orElse(0L);
    }

    private static Optional<JsonElement> find(JsonElement json, String... path) {
        Optional<JsonElement> found = Optional.of(json);
        for (String name : path) {
            found = found.map(parent -> parent.getAsJsonObject().get(name)).filter(child -> !child.isJsonNull());
        }
        return found;
    }
}
