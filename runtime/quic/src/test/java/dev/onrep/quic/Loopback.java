package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.transport.Transport;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A server on the loopback interface and its clients, all closed after the test. */
final class Loopback implements AfterEachCallback {
    static final InetAddress ADDRESS = InetAddress.getLoopbackAddress();
    static final String HOST = ADDRESS.getHostAddress();

    private final List<Endpoint> endpoints = new ArrayList<>();
    final QuicServer socket = QuicServer.bind(new InetSocketAddress(ADDRESS, 0));
    final Endpoint server = add(socket);

    Endpoint add(Transport transport) {
        Endpoint endpoint = new Endpoint(transport);
        endpoints.add(endpoint);
        return endpoint;
    }

    Endpoint join() {
        return join(socket.invite(HOST));
    }

    Endpoint join(String invite) {
        int before = server.peers.size();
        Endpoint client = add(QuicClient.to(invite));
        pollUntil(() -> client.failure != null || (!client.peers.isEmpty() && server.peers.size() > before));
        assertThat(client.message).isNull();
        return client;
    }

    void pollUntil(BooleanSupplier condition) {
        await(() -> {
            endpoints.forEach(Endpoint::poll);
            return condition.getAsBoolean();
        });
    }

    static void await(BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(40);
        while (!condition.getAsBoolean()) {
            assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
            LockSupport.parkNanos(2_000_000);
        }
    }

    void close() {
        // All start to close first, so that their pauses overlap.
        endpoints.forEach(endpoint -> endpoint.transport.closesAtOnce());
        endpoints.forEach(endpoint -> endpoint.transport.close());
    }

    @Override
    public void afterEach(ExtensionContext context) {
        close();
    }
}
