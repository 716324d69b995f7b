package dev.onrep.agones;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * Stands in for the Agones SDK server on loopback. Like the real one, it only queues a change, takes "ready" in any state,
 * writes 64-bit numbers as strings, and refuses a count over the capacity.
 */
final class MockSidecar implements AutoCloseable {
    final List<String> requests = new CopyOnWriteArrayList<>();
    final List<String> mistakes = new CopyOnWriteArrayList<>();
    final Map<String, String> annotations = new ConcurrentHashMap<>();
    final List<Runnable> queued = new CopyOnWriteArrayList<>();
    final int port;

    volatile String state = "Scheduled";
    volatile String address = "203.0.113.7";
    volatile long players;
    volatile long capacity = 16;
    volatile boolean hasCounter = true;
    volatile boolean appliesChanges = true;
    volatile String brokenAnswer;
    volatile CountDownLatch gate = new CountDownLatch(0);

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    /** While it is down it drops each connection, and so keeps its port from any other program. */
    volatile boolean down;

    MockSidecar() throws IOException {
        port = server.getAddress().getPort();
        server.createContext("/", this::serve);
        server.start();
    }

    long count(String request) {
        return requests.stream().filter(request::equals).count();
    }

    String invite() {
        return annotations.get("agones.dev/sdk-invite");
    }

    @Override
    public void close() {
        gate.countDown();
        server.stop(0);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String request = exchange.getRequestMethod() + " " + exchange.getRequestURI();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            requests.add(down ? "dropped" : request);
            if (down || !gate.await(20, TimeUnit.SECONDS)) {
                return;
            }
            int status = 200;
            String answer;
            try {
                answer = request.equals("GET /gameserver")
                        ? describe()
                        : change(request, JsonParser.parseString(body).getAsJsonObject());
            } catch (RuntimeException e) {
                mistakes.add(request + " " + body + ": " + e);
                status = 500;
                answer = "{\"code\":2}";
            }
            byte[] bytes = answer.getBytes(UTF_8);
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private String change(String request, JsonObject body) {
        switch (request) {
            case "POST /health" -> {}
            case "POST /ready" -> queued.add(() -> state = "Ready");
            case "POST /shutdown" -> queued.add(() -> state = "Shutdown");
            case "PUT /metadata/annotation" ->
                queued.add(() -> annotations.put(
                        "agones.dev/sdk-" + body.get("key").getAsString(),
                        body.get("value").getAsString()));
            case "PATCH /v1beta1/counters/players" -> {
                long count = body.get("count").getAsLong();
                if (!hasCounter || count > capacity) {
                    throw new IllegalArgumentException("no such counter, or out of range");
                }
                queued.add(() -> players = count);
            }
            default -> throw new IllegalArgumentException("no such route");
        }
        while (appliesChanges && !queued.isEmpty()) {
            queued.remove(0).run();
        }
        return "{}";
    }

    private String describe() {
        String counter = "\"players\": {\"count\": \"%d\", \"capacity\": \"%d\"}".formatted(players, capacity);
        return brokenAnswer != null
                ? brokenAnswer
                : """
                {"object_meta": {"name": "arena-x", "generation": "1", "annotations": %s, "labels": {"agones.dev/fleet": "arena"}},
                 "spec": {"health": {"disabled": false, "period_seconds": 5}},
                 "status": {"state": "%s", "address": "%s", "addresses": [], "ports": [%s], "players": null, "counters": {%s}}}
                """.formatted(
                                new Gson().toJson(annotations),
                                state,
                                address,
                                address.isEmpty() ? "" : "{\"name\": \"default\", \"port\": 7614}",
                                hasCounter ? counter : "");
    }
}
