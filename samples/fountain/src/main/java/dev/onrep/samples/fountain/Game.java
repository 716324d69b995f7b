package dev.onrep.samples.fountain;

import dev.onrep.Disconnect;
import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import java.net.InetSocketAddress;

/** Runs one world, in the net mode that the flags ask for, until it closes. */
final class Game {
    private final Flags flags;
    private final Narrator narrator;

    Game(Flags flags, Narrator narrator) {
        this.flags = flags;
        this.narrator = narrator;
    }

    void play() throws Failure {
        try (NetWorld world = open()) {
            // Ctrl-C then says goodbye, which spares the other side its timeout.
            Runtime.getRuntime().addShutdownHook(new Thread(world::close));
            world.run(Plaza.TICKS_PER_SECOND);

            Disconnect end = world.getDisconnect().orElseThrow();
            if (end.reason() != DisconnectReason.CLOSED && end.reason() != DisconnectReason.SERVER_CLOSED) {
                throw Failure.of(end.toString());
            }
            narrator.line("[" + world + "] " + end);
        }
    }

    private NetWorld open() throws Failure {
        NetWorld.Builder builder =
                Plaza.world(narrator).option("name", flags.name()).listener(new Autoplayer(flags.seconds()));
        try {
            return switch (flags.mode()) {
                case STANDALONE -> builder.standalone();
                case LISTEN -> builder.listenServer(bind());
                case DEDICATED -> builder.dedicatedServer(bind());
                case CONNECT -> builder.connect(QuicClient.to(flags.invite()));
                case DEMO, HELP -> throw new IllegalStateException(flags.mode() + " is not a net mode.");
            };
        } catch (IllegalArgumentException e) {
            throw Failure.of(String.valueOf(e.getMessage()));
        }
    }

    private QuicServer bind() throws Failure {
        InetSocketAddress address = new InetSocketAddress(flags.bind(), flags.port());
        if (!address.isUnresolved()
                && address.getAddress().isAnyLocalAddress()
                && flags.host().equals(flags.bind())) {
            throw Failure.usage("--bind " + flags.bind() + " needs --host, to tell players where the server is.");
        }
        QuicServer socket = QuicServer.bind(address);
        try {
            narrator.line("Invite: " + socket.invite(flags.host()));
            return socket;
        } catch (IllegalArgumentException e) {
            socket.close();
            throw e;
        }
    }
}
