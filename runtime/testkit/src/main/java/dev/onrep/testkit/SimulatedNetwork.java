package dev.onrep.testkit;

import dev.onrep.transport.ConnectFailure;
import java.util.SplittableRandom;

/** A clock, a source of chance, and one server's endpoint that clients connect to. */
final class SimulatedNetwork {
    final SimulatedEndpoint server = new SimulatedEndpoint(this);
    NetConditions conditions = NetConditions.perfect();
    SplittableRandom random = new SplittableRandom(0);
    long nowNanos;

    SimulatedEndpoint connect() {
        SimulatedEndpoint client = new SimulatedEndpoint(this);
        if (server.isClosed()) {
            client.post(
                    nowNanos,
                    listener -> listener.connectFailed(ConnectFailure.UNREACHABLE, "The session's server is closed."));
        } else {
            SimulatedPeer.join(this, client, server);
        }
        return client;
    }
}
