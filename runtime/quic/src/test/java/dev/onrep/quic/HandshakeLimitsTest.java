package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.contract.Endpoint;
import dev.onrep.internal.peer.PeerLimits;
import dev.onrep.internal.peer.PeerTable;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class HandshakeLimitsTest {
    private final ServerIdentity identity = ServerIdentity.selfSigned();
    private final ServerPort sockets = ServerPort.bind(new InetSocketAddress(Loopback.ADDRESS, 0));
    private final int port = sockets.number();
    private final Shards shards = new Shards(
            sockets, QuicCodecs.bareDatagrams(new ServedIdentity(identity, QuicCodecs.APPLICATION_PROTOCOL)), 2);
    private final PeerTable peerTable = shards.peerTable;
    private final List<Relay> relays = new ArrayList<>();
    private final List<QuicClient> clients = new ArrayList<>();

    HandshakeLimitsTest() throws IOException {}

    @AfterEach
    void close() {
        clients.forEach(QuicClient::close);
        relays.forEach(Relay::close);
        peerTable.close();
    }

    @Test
    void senderThatCannotReceiveGetsOnlyRetriesAndNoState() throws IOException {
        Relay relay = relay();
        List<Relay.Packet> answers = new CopyOnWriteArrayList<>();
        relay.allows = packet -> {
            if (packet.fromServer()) {
                answers.add(packet);
            }
            return !packet.fromServer();
        };
        dial(relay.port());
        Loopback.await(() -> answers.size() >= 2);

        assertThat(answers).allMatch(Relay.Packet::isRetry);
        assertThat(unfinished()).isZero();
    }

    // An unknown version would get a list of the known ones, where version 1 gets a Retry.
    @ParameterizedTest
    @ValueSource(ints = {1, 0x1a2a3a4a})
    void initialInAShortDatagramGetsNoAnswer(int version) throws IOException {
        try (DatagramSocket stranger = new DatagramSocket(0, Loopback.ADDRESS)) {
            stranger.setSoTimeout(40_000);
            for (int length : new int[] {16, 17, 100, 1199, 1200}) {
                // The server takes these in order, and each answer starts with the sender's id, which is the length.
                ByteBuffer initial =
                        ByteBuffer.allocate(length).put((byte) 0xc0).putInt(version);
                initial.put((byte) 4).putInt(7).put((byte) 4).putInt(length);
                stranger.send(new DatagramPacket(initial.array(), length, Loopback.ADDRESS, port));
            }
            DatagramPacket answer = new DatagramPacket(new byte[1500], 1500);
            stranger.receive(answer);

            assertThat(ByteBuffer.wrap(answer.getData()).getInt(6)).isEqualTo(1200);
        }
    }

    @Test
    void serverStopsAtTheCapForOneHost() throws IOException {
        // With a relay each, which passes on only the Retry, every client starts another handshake each two seconds.
        for (int i = 0; i < PeerLimits.HANDSHAKES_PER_HOST * 3 / 4; i++) {
            dial(stallingRelay().port());
        }
        Loopback.await(() -> unfinished() >= PeerLimits.HANDSHAKES_PER_HOST);

        // Every client goes on starting handshakes for longer than this.
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Limits.CONNECT_RETRY_MILLIS * 5 / 2);
        Loopback.await(() -> {
            assertThat(unfinished()).isLessThanOrEqualTo(PeerLimits.HANDSHAKES_PER_HOST);
            return System.nanoTime() - end > 0;
        });
    }

    @Test
    void stalledHandshakeLosesItsPlaceButAFinishedOneOutlivesTheDeadline() throws IOException {
        Endpoint player = new Endpoint(dial(port));
        Loopback.await(() -> peerTable.size() == 1);
        Relay relay = stallingRelay();
        QuicClient stalled = dial(relay.port());
        Loopback.await(() -> unfinished() > 0 && relay.dropped.get() > 0);
        // The server must not hear the client give up.
        relay.allows = packet -> false;
        stalled.close();
        Loopback.await(() -> unfinished() == 0);

        player.poll();
        assertThat(player.events).containsExactly("connected");
        assertThat(peerTable.size()).isOne();
    }

    private Relay relay() throws IOException {
        Relay relay = new Relay(port);
        relays.add(relay);
        return relay;
    }

    private Relay stallingRelay() throws IOException {
        Relay relay = relay();
        relay.allows = packet -> !packet.fromServer() || packet.isRetry();
        return relay;
    }

    private QuicClient dial(int target) {
        QuicClient client =
                QuicClient.to(new Invite(Host.parse(Loopback.HOST), target, identity.fingerprint()).toString());
        clients.add(client);
        return client;
    }

    private int unfinished() {
        return shards.handshakes.unfinished();
    }
}
