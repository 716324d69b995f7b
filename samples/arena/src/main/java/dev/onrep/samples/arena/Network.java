package dev.onrep.samples.arena;

import dev.onrep.NetWorld;
import dev.onrep.quic.QuicClient;
import dev.onrep.quic.QuicServer;
import dev.onrep.samples.arena.rules.Rules;
import dev.onrep.samples.arena.view.Launcher;
import dev.onrep.testkit.LaggedTransport;
import dev.onrep.testkit.NetConditions;
import dev.onrep.transport.ServerTransport;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens worlds over QUIC, as the flags ask. */
final class Network implements Launcher {
    private final Rules rules;
    private final InetSocketAddress local;
    private final String host;
    private final @Nullable NetConditions lag;
    private final Consumer<String> out;

    Network(Arguments arguments, Consumer<String> out) {
        this.out = out;
        rules = new Rules(arguments.number(Flag.BOTS, "", 0, 32), arguments.number(Flag.ROUND, "s", 5, 86_400));
        local = new InetSocketAddress(arguments.text(Flag.BIND), arguments.number(Flag.PORT, "", 0, 65_535));
        host = arguments.text(arguments.has(Flag.HOST) ? Flag.HOST : Flag.BIND);
        if (!arguments.has(Flag.HOST)
                && !local.isUnresolved()
                && local.getAddress().isAnyLocalAddress()) {
            throw new IllegalArgumentException(
                    "With --bind " + host + ", give the --host at which others reach this machine.");
        }
        lag = !arguments.has(Flag.LAG) && !arguments.has(Flag.LOSS)
                ? null
                : NetConditions.perfect()
                        .withLatency(Duration.ofMillis(arguments.number(Flag.LAG, "ms", 0, 5000))
                                .dividedBy(2))
                        .withLoss(arguments.number(Flag.LOSS, "%", 0, 100) / 100.0);
    }

    @Override
    public Game host(NetWorld.Builder builder) {
        return serve(builder, builder::listenServer);
    }

    @Override
    public Game join(NetWorld.Builder builder, String invite) {
        QuicClient socket = QuicClient.to(invite);
        return new Game(builder.connect(lag == null ? socket : LaggedTransport.client(socket, lag)), invite);
    }

    Game dedicated(NetWorld.Builder builder) {
        return serve(builder, builder::dedicatedServer);
    }

    private Game serve(NetWorld.Builder builder, Function<ServerTransport, NetWorld> start) {
        builder.service(Rules.class, rules);
        QuicServer socket = QuicServer.bind(local);
        NetWorld world = start.apply(lag == null ? socket : LaggedTransport.server(socket, lag));
        try {
            String invite = socket.invite(host);
            out.accept("Invite: " + invite);
            return new Game(world, invite);
        } catch (IllegalArgumentException e) {
            world.close();
            throw e;
        }
    }
}
