package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.transport.Peer;
import dev.onrep.transport.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ClosingTest {
    private static final String CLOSED = "disconnected: the other side closed the connection";

    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void goodbyeIsReportedBeforeTheDisconnect() {
        Endpoint client = net.join();
        Endpoint.send(net.server.peer(), "goodbye");
        net.socket.close();
        net.pollUntil(() -> !client.gone.isEmpty());

        assertThat(client.events)
                .startsWith("connected", "goodbye")
                .endsWith(CLOSED)
                .containsOnlyOnce(CLOSED);
    }

    @Test
    void goodbyeSurvivesABurstThatFillsTheWindow() {
        Endpoint client = net.join();
        for (int i = 0; i < 300; i++) {
            Endpoint.send(net.server.peer(), "x".repeat(Transport.MAX_DATAGRAM_BYTES));
        }
        Endpoint.send(net.server.peer(), "goodbye");
        net.server.peer().close();
        net.pollUntil(() -> !client.gone.isEmpty());

        assertThat(client.events).endsWith("goodbye", CLOSED);
    }

    @Test
    void closingOnePeerLeavesTheOthers() {
        Endpoint kicked = net.join();
        Endpoint other = net.join();
        Peer peer = net.server.peer();
        peer.close();
        peer.close();
        net.server.say("too late");
        net.pollUntil(() -> !kicked.gone.isEmpty());
        other.say("still here");
        net.pollUntil(() -> !net.server.datagrams.isEmpty());

        assertThat(kicked.events).containsExactly("connected", CLOSED);
        assertThat(net.server.events).containsExactly("connected", "connected", "still here");
    }

    @Test
    void serverHearsThatAClientLeft() {
        Endpoint client = net.join();
        client.say("goodbye");
        client.transport.close();
        net.pollUntil(() -> !net.server.gone.isEmpty());

        assertThat(net.server.events).startsWith("connected", "goodbye").endsWith(CLOSED);
        assertThat(net.server.gone).containsExactly(net.server.peer());
    }

    @Test
    void closedTransportIgnoresFurtherCalls() {
        Endpoint client = net.join();
        net.server.say("unread");
        client.transport.close();
        client.say("too late");
        client.peer().close();
        client.transport.close();
        client.poll();

        assertThat(client.events).containsExactly("connected");
    }

    @Test
    void threadsAreDaemonsAndEndWithClose() throws IOException {
        net.join();
        try (DatagramSocket silent = new DatagramSocket(0, Loopback.ADDRESS)) {
            net.add(QuicClient.to(net.socket.invite(Loopback.HOST, silent.getLocalPort())));
            assertThatThrownBy(() -> QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, net.socket.port())))
                    .isInstanceOf(UncheckedIOException.class);
            assertThat(transportThreads()).isNotEmpty().allMatch(Thread::isDaemon);
            net.close();
        }

        assertThat(transportThreads()).isEmpty();
    }

    @Test
    void askingWhetherItClosesAtOnceDoesAllOfTheClosing() {
        Endpoint client = net.join();
        Endpoint.send(net.server.peer(), "goodbye");
        assertThat(net.socket.closesAtOnce()).isFalse();
        net.pollUntil(() -> net.socket.closesAtOnce() && !client.gone.isEmpty());
        Loopback.await(client.transport::closesAtOnce);

        assertThat(client.events).contains("goodbye").endsWith(CLOSED);
        assertThat(transportThreads()).isEmpty();
    }

    @Test
    void waitingForDatagramsKeepsAnInterruptAndEndsWithTheLastPeer() {
        Endpoint client = net.join();
        Thread.currentThread().interrupt();
        assertThat(client.transport.awaitDatagrams()).isPositive();
        assertThat(Thread.interrupted()).isTrue();

        net.socket.close();
        net.pollUntil(() -> !client.gone.isEmpty());
        assertThat(client.transport.awaitDatagrams()).isZero();
        assertThat(net.socket.awaitDatagrams()).isZero();
    }

    @Test
    void answerToAGoodbyeStillArrives() {
        Endpoint client = net.join();
        client.say("goodbye");
        Endpoint polite = new Endpoint(net.socket);
        polite.onDatagram = peer -> {
            Endpoint.send(peer, "farewell");
            peer.close();
        };
        Loopback.await(() -> {
            polite.poll();
            client.poll();
            return !client.gone.isEmpty();
        });

        assertThat(client.events).endsWith("farewell", CLOSED);
    }

    @Test
    void closingInAnswerToADatagramRepeatsNothing() {
        Endpoint client = net.join();
        client.onDatagram = Peer::close;
        client.say("once");
        net.pollUntil(() -> !net.server.datagrams.isEmpty());
        net.server.say("goodbye");
        net.pollUntil(() -> !net.server.gone.isEmpty());

        assertThat(net.server.events).containsExactly("connected", "once", CLOSED);
    }

    @Test
    void closedClientCanBeCollected() {
        WeakReference<QuicClient> client = joinAndClose();
        Loopback.await(() -> {
            System.gc();
            return client.get() == null;
        });

        assertThat(client.get()).isNull();
    }

    private WeakReference<QuicClient> joinAndClose() {
        try (QuicClient client = QuicClient.to(net.socket.invite(Loopback.HOST))) {
            net.pollUntil(() -> !net.server.peers.isEmpty());
            return new WeakReference<>(client);
        }
    }

    @Test
    void portIsFreeAfterClose() {
        net.join();
        net.socket.close();

        try (QuicServer again = QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, net.socket.port()))) {
            assertThat(again.port()).isEqualTo(net.socket.port());
        }
    }

    private static List<Thread> transportThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("onrep-quic.*|globalEventExecutor.*"))
                .toList();
    }
}
