package dev.onrep.samples.fountain;

import dev.onrep.ConnectionState;
import dev.onrep.Disconnect;
import dev.onrep.NetWorld;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Runs a server and two clients over QUIC on loopback, and checks that each client ends up with what it should. */
final class Demo {
    private static final String LOOPBACK = InetAddress.getLoopbackAddress().getHostAddress();
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Narrator narrator;

    Demo(Narrator narrator) {
        this.narrator = narrator;
    }

    void run() throws Failure {
        QuicServer socket = QuicServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        String invite = socket.invite(LOOPBACK);
        narrator.line("Invite: " + invite);
        try (NetWorld server = Plaza.world(narrator).dedicatedServer(socket);
                NetWorld ada = connect("Ada", invite)) {
            await(new Ticker(PATIENCE, server, ada), ada, "Ada's login", () -> isPlaying(ada));
            try (NetWorld ben = connect("Ben", invite)) {
                play(server, ada, ben);
            }
        }
        narrator.line("Both clients match the server.");
    }

    private void play(NetWorld server, NetWorld ada, NetWorld ben) throws Failure {
        Ticker ticker = new Ticker(PATIENCE, server, ada, ben);
        await(ticker, ben, "Ben's login", () -> isPlaying(ben));
        toss(ticker, ada, 3);
        toss(ticker, ben, 2);

        Fountain fountain = Plaza.fountainIn(server);
        await(ticker, server, "the fountain to turn", () -> fountain.yaw > 50);
        // A client is always a little behind, so only a fountain at rest can be compared exactly.
        fountain.degreesPerSecond = 0;
        compare(ticker, ada, "Ada, who owns the fountain,", Sight.of(fountain, 5, 3));
        compare(ticker, ben, "Ben, who may not see its coins,", Sight.of(fountain, 0, 2));
    }

    private NetWorld connect(String name, String invite) {
        return Plaza.world(narrator).option("name", name).connect(QuicClient.to(invite));
    }

    private static void toss(Ticker ticker, NetWorld client, int count) throws Failure {
        Visitor visitor = Plaza.visitorIn(client);
        visitor.serverToss(count);
        await(ticker, client, "the thanks for a toss", () -> visitor.thankedCoins > 0);
    }

    void compare(Ticker ticker, NetWorld client, String who, Sight expected) throws Failure {
        boolean inTime = ticker.tickUntil(
                () -> client.getDisconnect().isPresent() || Sight.of(client).equals(expected));
        requireOpen(client);
        if (!inTime) {
            throw Failure.of("Mismatch: " + who + " has " + Sight.of(client) + " but should have " + expected + ".");
        }
        narrator.line(who + " has " + Sight.of(client) + ".");
    }

    private static void await(Ticker ticker, NetWorld world, String what, BooleanSupplier done) throws Failure {
        boolean inTime = ticker.tickUntil(() -> world.getDisconnect().isPresent() || done.getAsBoolean());
        requireOpen(world);
        if (!inTime) {
            throw Failure.of("Waited " + PATIENCE.toSeconds() + " s in vain for " + what + ".");
        }
    }

    private static void requireOpen(NetWorld world) throws Failure {
        Disconnect end = world.getDisconnect().orElse(null);
        if (end != null) {
            throw Failure.of(world + " closed early. " + end);
        }
    }

    private static boolean isPlaying(NetWorld client) {
        return client.getConnectionState() == ConnectionState.PLAYING;
    }
}
