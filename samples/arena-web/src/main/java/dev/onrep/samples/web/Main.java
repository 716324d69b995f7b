package dev.onrep.samples.web;

import dev.onrep.NetWorld;
import dev.onrep.quic.QuicServer;
import dev.onrep.quic.WebTransportServer;
import dev.onrep.samples.arena.rules.Arenas;
import dev.onrep.samples.arena.rules.Rules;
import dev.onrep.samples.flags.CommandLine;
import dev.onrep.transport.ServerTransport;
import dev.onrep.websocket.WebSocketServer;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Hosts an arena on this machine, for web pages and for the desktop game alike. */
public final class Main {
    private static final String HOST = "localhost";
    private static final String USAGE = """
Usage: java -jar web.jar [FLAGS]

  --port PORT   the page's TCP port, or 0 for any (8080)
  --bots COUNT  bots in the game (3)
""";

    private Main() {}

    /** Serves until the process is told to end. */
    public static void main(String[] args) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%5$s%6$s%n");
        try {
            CommandLine flags = new CommandLine(List.of(args), List.of("--help"), List.of("--port", "--bots"));
            if (flags.has("--help")) {
                System.out.print(USAGE);
                return;
            }
            Consumer<String> out = System.out::println;
            int bots = flags.number("--bots", "3", "", 0, 32);
            try (Site site = new Site(flags.number("--port", "8080", "", 0, 65_535));
                    NetWorld world = open(site, bots, out)) {
                Runtime.getRuntime().addShutdownHook(new Thread(world::close));
                world.run(30);
            }
        } catch (IllegalArgumentException | UncheckedIOException | UnsupportedOperationException e) {
            System.err.println("web: " + e.getMessage());
            System.exit(2);
        }
    }

    static NetWorld open(Site site, int bots, Consumer<String> out) {
        InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
        QuicServer quic = QuicServer.bind(anyPort);
        WebSocketServer socket = WebSocketServer.builder(anyPort)
                .allowedOrigins(site.origin(HOST), site.origin("127.0.0.1"))
                .bind();
        WebTransportServer datagrams = WebTransportServer.builder(anyPort)
                .allowedOrigins(site.origin(HOST), site.origin("127.0.0.1"))
                .bind();
        // By address, because a browser tries only one of a name's addresses for WebTransport.
        site.start(() -> datagrams.invite(anyPort.getAddress().getHostAddress()), socket.invite(HOST));
        out.accept("Play at " + site.origin(HOST) + "/");
        out.accept("Invite: " + quic.invite(HOST));
        return Arenas.builder()
                .service(Rules.class, new Rules(bots, 150, false))
                .reconnectWindow(Duration.ofMinutes(2))
                .dedicatedServer(ServerTransport.combine(quic, datagrams, socket));
    }
}
