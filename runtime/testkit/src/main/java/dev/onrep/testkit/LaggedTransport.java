package dev.onrep.testkit;

import dev.onrep.transport.ClientTransport;
import dev.onrep.transport.ServerTransport;
import dev.onrep.transport.Transport;
import java.util.Objects;
import java.util.SplittableRandom;

/**
 * Makes a real connection worse, to try a game on a bad network. Use this class during development, to feel how the
 * game plays with lag and loss.
 *
 * <pre>{@code
 * NetConditions bad = NetConditions.perfect().withLatency(Duration.ofMillis(75)).withLoss(0.05);
 * NetWorld client = builder.connect(LaggedTransport.client(QuicClient.to(invite), bad));
 * }</pre>
 *
 * <p>The conditions apply in both directions, so wrap one side only. A datagram moves on in the first tick after its
 * time. At most 16,384 wait in each direction, and further ones are lost. Any thread may call these methods.
 */
public final class LaggedTransport {
    private LaggedTransport() {}

    /** {@return a client's transport under worse conditions} It owns the one that it is given. */
    public static ClientTransport client(ClientTransport transport, NetConditions conditions) {
        return wrap(transport, conditions);
    }

    /** {@return a server's transport under worse conditions, for each client apart} It owns the one that it is given. */
    public static ServerTransport server(ServerTransport transport, NetConditions conditions) {
        return wrap(transport, conditions);
    }

    private static Lag wrap(Transport transport, NetConditions conditions) {
        long start = System.nanoTime();
        return new Lag(
                Objects.requireNonNull(transport),
                Objects.requireNonNull(conditions),
                () -> System.nanoTime() - start,
                new SplittableRandom());
    }
}
