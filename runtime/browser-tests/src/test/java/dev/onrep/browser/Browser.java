package dev.onrep.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Headless Chromium, on a page that this serves on loopback. */
final class Browser implements AutoCloseable {
    static final Path BUILT = Path.of("target/web");

    /** What the page has reported. */
    final List<String> lines = new CopyOnWriteArrayList<>();

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private String page = "";
    private Process chromium;
    private Path profile;
    private String gameTab;

    Browser() throws IOException {
        http.createContext("/", this::serve);
        http.start();
    }

    String origin() {
        return "http://127.0.0.1:" + http.getAddress().getPort();
    }

    void open(String target, String... invites) throws IOException {
        String invite = String.join("', '", invites);
        profile = Files.createTempDirectory(BUILT.getParent().toAbsolutePath(), "chromium");
        page =
                "<!doctype html><script>for (const kind of ['error', 'unhandledrejection']) addEventListener(kind, e => navigator.sendBeacon('/report', 'error ' + ((e.error || e.reason)?.stack ?? e.message))); addEventListener('visibilitychange', () => navigator.sendBeacon('/report', document.visibilityState));</script>"
                        + (target.equals("wasm")
                                ? "<script src='game.wasm-runtime.js'></script><script>TeaVM.wasmGC.load('game.wasm').then(game => game.exports.main(['"
                                        + invite + "']));</script>"
                                : "<script src='game.js'></script><script>main(['" + invite + "']);</script>");
        // The sandbox does not start for root, as whom containers run.
        chromium = new ProcessBuilder(
                        System.getenv().getOrDefault("CHROMIUM", "chromium"),
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--remote-debugging-port=0",
                        "--enable-logging=stderr",
                        "--user-data-dir=" + profile,
                        origin())
                .redirectErrorStream(true)
                .redirectOutput(
                        BUILT.resolveSibling("chromium-" + target + ".log").toFile())
                .start();
    }

    /** Puts another tab in front of the game's. */
    void hide() throws IOException {
        gameTab = command("GET", "list").replaceFirst("(?s).*\"id\": \"(\\w+)\",[^}]*\"url\": \"http://127.*", "$1");
        command("PUT", "new?about:blank");
    }

    void show() throws IOException {
        command("GET", "activate/" + gameTab);
    }

    private String command(String method, String path) throws IOException {
        String port = Files.readAllLines(profile.resolve("DevToolsActivePort")).get(0);
        HttpURLConnection devTools = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + "/json/" + path).toURL().openConnection(Proxy.NO_PROXY);
        devTools.setRequestMethod(method);
        devTools.setReadTimeout(30_000);
        try (InputStream answer = devTools.getInputStream()) {
            return new String(answer.readAllBytes(), UTF_8);
        }
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String name = exchange.getRequestURI().getPath().substring(1);
            if (name.equals("report")) {
                lines.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            }
            byte[] body = name.matches("game\\.[\\w.-]+") && Files.exists(BUILT.resolve(name))
                    ? Files.readAllBytes(BUILT.resolve(name))
                    : page.getBytes(UTF_8);
            exchange.getResponseHeaders()
                    .set(
                            "Content-Type",
                            name.endsWith(".wasm")
                                    ? "application/wasm"
                                    : name.endsWith(".js") ? "text/javascript; charset=utf-8" : "text/html");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        if (chromium != null) {
            List<ProcessHandle> helpers = chromium.descendants().toList();
            chromium.destroyForcibly().onExit().join();
            helpers.forEach(ProcessHandle::destroyForcibly);
        }
        http.stop(0);
    }
}
