package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.onrep.contract.Endpoint;
import dev.onrep.transport.ConnectFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ConnectingTest {
    @RegisterExtension
    final Loopback net = new Loopback();

    @Test
    void serverWithAnotherCertificateIsUntrusted() {
        Endpoint player = net.join();
        Invite stale = new Invite(
                Host.parse(Loopback.HOST),
                net.socket.port(),
                ServerIdentity.selfSigned().fingerprint());
        Endpoint client = net.add(QuicClient.to(stale.toString()));
        net.pollUntil(() -> !client.events.isEmpty());

        assertThat(client.failure).isEqualTo(ConnectFailure.UNTRUSTED);
        assertThat(client.message).contains(Loopback.HOST, "port " + net.socket.port(), "fingerprint");

        player.say("unharmed");
        net.pollUntil(() -> !net.server.datagrams.isEmpty());
        assertThat(net.server.events).containsExactly("connected", "unharmed");
        assertThat(client.events).containsExactly("failed");
    }

    @Test
    void laterAttemptConnectsWhenTheFirstIsLost() throws IOException {
        try (Relay relay = new Relay(net.socket.port())) {
            List<Integer> ports = new ArrayList<>();
            relay.allows = packet -> {
                if (!ports.contains(packet.clientPort())) {
                    ports.add(packet.clientPort());
                }
                return ports.indexOf(packet.clientPort()) == 1;
            };
            Endpoint client = net.join(net.socket.invite(Loopback.HOST, relay.port()));
            client.say("hello");
            net.pollUntil(() -> !net.server.datagrams.isEmpty());

            assertThat(relay.dropped).hasPositiveValue();
            assertThat(net.server.events).containsExactly("connected", "hello");
            assertThat(client.events).containsExactly("connected");
        }
    }

    @Test
    void hostNameIsLookedUp() {
        assertThat(net.join(net.socket.invite("localhost")).peer().address()).isEqualTo(Loopback.HOST);
    }

    @Test
    void ipv6HostConnects() throws IOException {
        InetAddress address = InetAddress.getAllByName("::1")[0];
        assumeTrue(NetworkInterface.getByInetAddress(address) != null, "this machine has no IPv6 loopback");
        QuicServer socket = QuicServer.bind(new InetSocketAddress(address, 0));
        Endpoint server = net.add(socket);
        net.add(QuicClient.to(" " + socket.invite("::1") + "\r\n"));
        net.pollUntil(() -> !server.peers.isEmpty());

        assertThat(server.peer().address()).isEqualTo("::1");
    }

    @Test
    void portInUseIsNamed() {
        assertThatThrownBy(() -> QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, net.socket.port())))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("UDP port " + net.socket.port())
                .satisfies(e -> assertThat(e).hasMessageEndingWith(e.getCause().getMessage()))
                .hasCauseInstanceOf(java.net.BindException.class);
        assertThat(net.join().events).containsExactly("connected");
    }
}
