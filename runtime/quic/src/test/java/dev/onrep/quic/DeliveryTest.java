package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.onrep.transport.Transport;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DeliveryTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void datagramsTravelBothWays() {
        Endpoint client = net.join();
        client.say("ping");
        net.server.say("pong");
        net.pollUntil(() -> !client.datagrams.isEmpty() && !net.server.datagrams.isEmpty());

        assertThat(net.server.events).containsExactly("connected", "ping");
        assertThat(client.events).containsExactly("connected", "pong");
        assertThat(net.server.peer().address()).isEqualTo(Loopback.HOST);
    }

    @Test
    void largestDatagramArrivesWhole() {
        String largest = "0123456789".repeat(200).substring(0, Transport.MAX_DATAGRAM_BYTES);
        Endpoint client = net.join();
        client.say(largest);
        net.server.say(largest);
        net.pollUntil(() -> !client.datagrams.isEmpty() && !net.server.datagrams.isEmpty());

        assertThat(net.server.texts()).containsExactly(largest);
        assertThat(client.texts()).containsExactly(largest);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> client.say(largest + "x"))
                .withMessageContainingAll("1151", "1150");
    }

    @Test
    void bothEndsKeepToRealTime() {
        for (Transport transport : List.of(net.socket, net.join().transport)) {
            long before = System.nanoTime();
            assertThat(transport.networkClock().orElseThrow().getAsLong()).isBetween(before, System.nanoTime());
        }
    }

    // Only acks open QUIC's window again, and this receiver has no datagram for them to ride with.
    @Test
    void streamOfManyWindowsReachesASilentReceiver() {
        Endpoint client = net.join();
        for (int sent = 1; sent <= 300; sent++) {
            int expected = sent;
            net.server.say("x".repeat(1100));
            net.pollUntil(() -> client.datagrams.size() == expected);
        }

        assertThat(client.datagrams).hasSize(300);
    }

    @Test
    void senderMayReuseItsArray() {
        Endpoint client = net.join();
        byte[] buffer = {'a', 'b', 'c'};
        client.peer().send(buffer, 2);
        buffer[0] = 'z';
        client.say("end");
        net.pollUntil(() -> net.server.datagrams.size() == 2);

        assertThat(net.server.texts()).containsExactly("ab", "end");
    }

    @Test
    void eachClientHearsOnlyItsOwnEcho() {
        List<Endpoint> clients = IntStream.range(0, 6).mapToObj(i -> net.join()).toList();
        for (int i = 0; i < clients.size(); i++) {
            clients.get(i).say("client " + i);
        }
        net.pollUntil(() -> net.server.datagrams.size() == clients.size());
        net.server.datagrams.forEach(datagram -> Endpoint.send(datagram.from(), datagram.text()));
        net.socket.flush();
        net.pollUntil(() -> clients.stream().noneMatch(client -> client.datagrams.isEmpty()));

        for (int i = 0; i < clients.size(); i++) {
            assertThat(clients.get(i).texts()).containsExactly("client " + i);
        }
    }

    @Test
    void floodFromOneClientDisplacesOnlyItsOwnDatagrams() {
        Endpoint quiet = net.join();
        Endpoint loud = net.join();
        quiet.say("before");
        AtomicInteger bursts = new AtomicInteger();
        Loopback.await(() -> {
            IntStream.range(0, 20).forEach(i -> loud.say("noise"));
            return bursts.incrementAndGet() == 100;
        });
        quiet.say("after");
        loud.transport.close();

        net.server.poll();
        assertThat(net.server.texts()).filteredOn("noise"::equals).hasSizeBetween(1, Limits.SERVER_INBOX_DATAGRAMS);
        net.pollUntil(() -> net.server.texts().contains("after"));
        assertThat(net.server.texts()).containsSubsequence("before", "after");
    }

    @Test
    void garbageOnThePortDisturbsNobody() throws IOException {
        Endpoint client = net.join();
        Random random = new Random(1);
        try (DatagramSocket stranger = new DatagramSocket(0, Loopback.ADDRESS)) {
            for (int i = 0; i < 300; i++) {
                byte[] bytes = new byte[i < 20 ? i : 20 + random.nextInt(1400)];
                random.nextBytes(bytes);
                if (i >= 20 && i % 2 == 0) {
                    // The start of a version 1 Initial packet, to get past the first checks.
                    System.arraycopy(
                            new byte[] {(byte) 0xc0, 0, 0, 0, 1, 4, 1, 2, 3, 4, 0, (byte) (i % 64)}, 0, bytes, 0, 12);
                }
                stranger.send(new DatagramPacket(bytes, bytes.length, Loopback.ADDRESS, net.socket.port()));
            }
        }
        // The garbage may have filled the socket's buffer, which loses datagrams like any network.
        net.pollUntil(() -> {
            client.say("still here");
            return !net.server.datagrams.isEmpty();
        });
        net.join();

        assertThat(net.server.texts()).containsOnly("still here");
        assertThat(net.server.peers).hasSize(2);
        assertThat(net.server.gone).isEmpty();
        assertThat(client.gone).isEmpty();
    }
}
