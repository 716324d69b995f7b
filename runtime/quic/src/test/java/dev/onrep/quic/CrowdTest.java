package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.onrep.contract.Endpoint;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrowdTest {
    private static final int CLIENTS = 200;
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(Loopback.ADDRESS, 0);

    @RegisterExtension
    final Loopback net = new Loopback();

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void allWhoJoinAtOnceGetInAndHearTheirOwnEcho(int ioThreads) {
        QuicServer socket = QuicServer.bind(ANY_PORT, ServerIdentity.selfSigned(), ioThreads);
        Endpoint server = net.add(socket);
        List<Endpoint> clients = Stream.generate(() -> net.add(QuicClient.to(socket.invite(Loopback.HOST))))
                .limit(CLIENTS)
                .toList();
        net.pollUntil(() -> clients.stream().noneMatch(client -> client.events.isEmpty()));
        assertThat(clients).allSatisfy(client -> assertThat(client.message).isNull());

        net.pollUntil(() -> {
            server.datagrams.forEach(datagram -> Endpoint.send(datagram.from(), datagram.text()));
            server.datagrams.clear();
            socket.flush();
            IntStream.range(0, CLIENTS)
                    .filter(i -> clients.get(i).datagrams.isEmpty())
                    .forEach(i -> clients.get(i).say("client " + i));
            return clients.stream().noneMatch(client -> client.datagrams.isEmpty());
        });

        for (int i = 0; i < CLIENTS; i++) {
            assertThat(clients.get(i).texts()).containsOnly("client " + i);
            assertThat(clients.get(i).gone).isEmpty();
        }
    }

    @Test
    void clientsOfTwoServersEachTrustTheirOwn() {
        QuicServer socket = QuicServer.bind(ANY_PORT);
        net.add(socket);
        Endpoint first = net.add(QuicClient.to(net.socket.invite(Loopback.HOST)));
        Endpoint crossed = net.add(QuicClient.to(net.socket.invite(Loopback.HOST, socket.port())));
        Endpoint second = net.add(QuicClient.to(socket.invite(Loopback.HOST)));
        net.pollUntil(() -> Stream.of(first, crossed, second).noneMatch(client -> client.events.isEmpty()));

        assertThat(first.events).containsExactly("connected");
        assertThat(crossed.message).contains("fingerprint");
        assertThat(second.events).containsExactly("connected");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 65})
    void numberOfThreadsIsBounded(int ioThreads) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> QuicServer.bind(ANY_PORT, ServerIdentity.selfSigned(), ioThreads))
                .withMessage("ioThreads is " + ioThreads + ", but must be from 1 to 64.");
    }
}
