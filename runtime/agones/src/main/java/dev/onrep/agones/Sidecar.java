package dev.onrep.agones;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The REST routes of the Agones SDK server. Each call throws {@link IOException} unless it is answered well and in time. */
final class Sidecar {
    private static final int PATIENCE_SECONDS = 2;
    private static final Gson GSON = new Gson();

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();
    private final String base;

    Sidecar(int port) {
        base = "http://localhost:" + port;
    }

    GameServer gameServer() throws IOException, InterruptedException {
        String answer = send("GET", "/gameserver", HttpRequest.BodyPublishers.noBody());
        try {
            return GameServer.of(JsonParser.parseString(answer).getAsJsonObject());
        } catch (RuntimeException e) {
            throw new IOException("GET " + base + "/gameserver gave no game server: " + e.getMessage(), e);
        }
    }

    void health() throws IOException, InterruptedException {
        send("POST", "/health", Map.of());
    }

    void ready() throws IOException, InterruptedException {
        send("POST", "/ready", Map.of());
    }

    void shutdown() throws IOException, InterruptedException {
        send("POST", "/shutdown", Map.of());
    }

    void setInvite(String invite) throws IOException, InterruptedException {
        send("PUT", "/metadata/annotation", Map.of("key", GameServer.INVITE, "value", invite));
    }

    void setPlayers(long count) throws IOException, InterruptedException {
        send("PATCH", "/v1beta1/counters/" + GameServer.PLAYERS, Map.of("count", Long.toString(count)));
    }

    private void send(String method, String path, Map<String, String> body) throws IOException, InterruptedException {
        send(method, path, HttpRequest.BodyPublishers.ofString(GSON.toJson(body)));
    }

    private String send(String method, String path, HttpRequest.BodyPublisher body)
            throws IOException, InterruptedException {
        String what = method + " " + base + path;
        CompletableFuture<HttpResponse<String>> exchange = http.sendAsync(
                HttpRequest.newBuilder(URI.create(base + path))
                        .header("Content-Type", "application/json")
                        .method(method, body)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        try {
            HttpResponse<String> response = exchange.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (response.statusCode() != 200) {
                throw new IOException(what + " gave status " + response.statusCode() + ": " + response.body());
            }
            return response.body();
        } catch (ExecutionException e) {
            throw new IOException(what + " failed: " + e.getCause(), e);
        } catch (TimeoutException e) {
            throw new IOException(what + " got no answer in " + PATIENCE_SECONDS + " s", e);
        } finally {
            exchange.cancel(true);
        }
    }
}
