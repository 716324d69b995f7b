package dev.onrep.testkit;

import static java.util.Objects.requireNonNullElse;

import dev.onrep.transport.ConnectFailure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One client's place on the simulated network, which outlasts its transports. */
final class SimulatedClient {
    /** Its own, in place of the network's. */
    @Nullable
    NetConditions conditions;

    boolean isGone;

    private final SimulatedNetwork network;
    private final List<SimulatedEndpoint> endpoints = new ArrayList<>();

    SimulatedClient(SimulatedNetwork network) {
        this.network = network;
    }

    NetConditions conditions() {
        return requireNonNullElse(conditions, network.conditions);
    }

    SimulatedEndpoint connect() {
        return network.server.isClosed() ? unreachable("The session's server is closed.") : joined();
    }

    SimulatedEndpoint reconnect() {
        return isGone || conditions().loss == 1 ? unreachable("The network lets nothing through.") : connect();
    }

    void cut() {
        endpoints.forEach(endpoint -> List.copyOf(endpoint.peers).forEach(SimulatedPeer::cut));
    }

    boolean isOpen() {
        return endpoints.stream().anyMatch(endpoint -> !endpoint.isClosed());
    }

    private SimulatedEndpoint joined() {
        SimulatedEndpoint endpoint = new SimulatedEndpoint(network);
        endpoints.removeIf(SimulatedEndpoint::isClosed);
        endpoints.add(endpoint);
        SimulatedPeer.join(network, this, endpoint);
        return endpoint;
    }

    private SimulatedEndpoint unreachable(String message) {
        SimulatedEndpoint endpoint = new SimulatedEndpoint(network);
        endpoint.post(network.nowNanos, listener -> listener.connectFailed(ConnectFailure.UNREACHABLE, message));
        return endpoint;
    }
}
