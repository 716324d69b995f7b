package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HandshakeLimitsTest {
    private final IoThread io = new IoThread("onrep-quic-server");
    private final Switchboard switchboard = new Switchboard(io, Limits.SERVER_INBOX_DATAGRAMS);
    private final Handshakes handshakes = new Handshakes(switchboard);
    private final ServerIdentity identity = ServerIdentity.selfSigned();
    private final int port = ((InetSocketAddress) io.socket(QuicCodecs.server(identity, handshakes))
                    .bind(Loopback.ADDRESS, 0)
                    .syncUninterruptibly()
                    .channel()
                    .localAddress())
            .getPort();
    private final List<Relay> relays = new ArrayList<>();
    private final List<QuicClient> clients = new ArrayList<>();

    @AfterEach
    void close() {
        clients.forEach(QuicClient::close);
        relays.forEach(Relay::close);
        switchboard.close();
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

    @Test
    void serverStopsAtTheCapForOneHost() throws IOException {
        for (int i = 0; i < Limits.HANDSHAKES_PER_HOST + 4; i++) {
            dial(stallingRelay().port());
        }
        Loopback.await(() -> unfinished() >= Limits.HANDSHAKES_PER_HOST);

        // Every client goes on starting handshakes for longer than this.
        long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(Limits.CONNECT_RETRY_MILLIS * 3 / 2);
        Loopback.await(() -> {
            assertThat(unfinished()).isLessThanOrEqualTo(Limits.HANDSHAKES_PER_HOST);
            return System.nanoTime() - end > 0;
        });
    }

    @Test
    void stalledHandshakeLosesItsPlaceButAFinishedOneOutlivesTheDeadline() throws IOException {
        Endpoint player = new Endpoint(dial(port));
        Loopback.await(() -> switchboard.size() == 1);
        Relay relay = stallingRelay();
        QuicClient stalled = dial(relay.port());
        Loopback.await(() -> unfinished() > 0 && relay.dropped.get() > 0);
        // The server must not hear the client give up.
        relay.allows = packet -> false;
        stalled.close();
        Loopback.await(() -> unfinished() == 0);

        player.poll();
        assertThat(player.events).containsExactly("connected");
        assertThat(switchboard.size()).isOne();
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
        return CompletableFuture.supplyAsync(handshakes::unfinished, io::execute)
                .orTimeout(40, TimeUnit.SECONDS)
                .join();
    }
}
