package dev.onrep.samples.chat;

import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.Executors;

/** Starts the chat sample. {@code --help} lists the flags. */
public final class Main {
    private Main() {}

    /** Hosts or joins a room, and exits with a status other than 0 if that fails. */
    public static void main(String[] args) {
        System.getProperties().putIfAbsent("java.util.logging.SimpleFormatter.format", "%5$s%6$s%n");
        System.exit(run(
                List.of(args),
                System.in,
                new Screen(new PrintStream(System.out, true, StandardCharsets.UTF_8)::println)));
    }

    static int run(List<String> args, InputStream in, Screen screen) {
        NetWorld world;
        try {
            Flags flags = Flags.parse(args);
            if (flags.mode().equals("--help")) {
                Flags.HELP.lines().forEach(screen::show);
                return 0;
            }
            world = open(flags, in, screen);
        } catch (IllegalArgumentException | UncheckedIOException | UnsupportedOperationException e) {
            screen.show("chat: " + e.getMessage());
            return 2;
        }
        Runtime.getRuntime().addShutdownHook(new Thread(world::close));
        world.run(30);
        Disconnect why = world.getDisconnect().orElseThrow();
        if (why.reason() != DisconnectReason.CLOSED) {
            screen.show("* " + why);
        }
        return why.reason() == DisconnectReason.CLOSED || why.reason() == DisconnectReason.SERVER_CLOSED ? 0 : 1;
    }

    private static NetWorld open(Flags flags, InputStream in, Screen screen) {
        String password = flags.get("--password", "");
        NetWorld.Builder builder = NetWorld.builder()
                .level(Room.LEVEL)
                .service(Screen.class, screen)
                .listener(new Keyboard(in));
        if (!flags.mode().equals("--dedicated")) {
            builder.option("name", flags.name());
        }
        if (flags.mode().equals("--connect")) {
            String invite = flags.get("--connect", "");
            return builder.option("password", password)
                    .reconnectWith(() -> QuicClient.to(invite))
                    .connect(QuicClient.to(invite));
        }
        String address = flags.get("--bind", "127.0.0.1");
        InetSocketAddress local = new InetSocketAddress(address, flags.port());
        if (!local.isUnresolved()
                && local.getAddress().isAnyLocalAddress()
                && flags.get("--host", "").isEmpty()) {
            throw new IllegalArgumentException(
                    "With --bind " + address + ", give the --host at which others reach this machine.");
        }
        QuicServer socket = QuicServer.bind(local);
        screen.show("* Invite: " + socket.invite(flags.get("--host", address)));
        builder.service(Room.class, new Room(password, Executors.newSingleThreadExecutor()))
                .reconnectWindow(Room.RECONNECT_WINDOW);
        return flags.mode().equals("--listen") ? builder.listenServer(socket) : builder.dedicatedServer(socket);
    }
}
