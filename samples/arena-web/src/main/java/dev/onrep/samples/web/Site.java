package dev.onrep.samples.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/** Serves the page on loopback, with the invites that it is to follow. */
final class Site implements AutoCloseable {
    private static final Map<String, String> TYPES = Map.of(
            "/index.html",
            "text/html; charset=utf-8",
            "/runtime.js",
            "text/javascript",
            "/arena.wasm",
            "application/wasm");

    private final HttpServer http;

    Site(int port) {
        try {
            http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot serve the page on TCP port " + port + ": " + e.getMessage(), e);
        }
    }

    String origin(String host) {
        return "http://" + host + ":" + http.getAddress().getPort();
    }

    /** The first invite is asked for with each page, because its certificates are renewed. */
    void start(Supplier<String> invite, String fallback) {
        http.createContext("/", exchange -> serve(exchange, invite.get(), fallback));
        http.start();
    }

    private static void serve(HttpExchange exchange, String invite, String fallback) throws IOException {
        String name = exchange.getRequestURI().getPath().replaceFirst("^/$", "/index.html");
        try (exchange) {
            if (!TYPES.containsKey(name)) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            exchange.getResponseHeaders().set("Content-Type", TYPES.get(name));
            exchange.getResponseHeaders().set("Content-Encoding", "gzip");
            exchange.getResponseHeaders().set("Cache-Control", "no-store");
            exchange.sendResponseHeaders(200, 0);
            try (InputStream file = Objects.requireNonNull(Site.class.getResourceAsStream("/web" + name));
                    OutputStream out = new GZIPOutputStream(exchange.getResponseBody())) {
                byte[] bytes = file.readAllBytes();
                out.write(
                        name.endsWith(".html")
                                ? new String(bytes, UTF_8)
                                        .replace("INVITE", invite)
                                        .replace("FALLBACK", fallback)
                                        .getBytes(UTF_8)
                                : bytes);
            }
        }
    }

    @Override
    public void close() {
        http.stop(0);
    }
}
