package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.contract.Endpoint;
import dev.onrep.contract.Issued;
import dev.onrep.contract.Network;
import dev.onrep.internal.peer.Origins;
import dev.onrep.transport.Transport;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http3.Http3;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a browser cannot be made to do. The browser tests play over this server. */
@Tag("slow")
class WebTransportTest {
    private static final String SITE = "https://game.example.com";
    private static final InetSocketAddress ANY_PORT = new InetSocketAddress(Network.ADDRESS, 0);

    private volatile Instant now = Instant.parse("2049-12-01T00:00:00Z");
    private final WebTransportServer socket =
            new WebTransportServer(ANY_PORT, new RenewedCertificates(() -> now), Origins.NONE.with(SITE));
    private final Endpoint server = new Endpoint(socket);

    @AfterEach
    void close() {
        socket.close();
    }

    private void pollUntil(BooleanSupplier done) {
        Network.await(() -> {
            server.poll();
            return done.getAsBoolean();
        });
    }

    @Test
    void carriesTheLargestDatagramAndDropsWhatIsNotOne() throws Exception {
        String largest = "x".repeat(Transport.MAX_DATAGRAM_BYTES);
        try (RawSession client = new RawSession(socket.port())) {
            client.send("\0too early");
            assertThat(client.ask("CONNECT", SITE)).isEqualTo("200");
            for (String datagram : List.of("\0", "\1other session", "\0" + largest + "x", "\0" + largest)) {
                client.send(datagram);
            }
            pollUntil(() -> !server.datagrams.isEmpty());
            server.say(largest);
            pollUntil(() -> !client.datagrams.isEmpty());

            assertThat(server.events).containsExactly("connected", largest);
            assertThat(client.datagrams).containsExactly("\0" + largest);
        }
    }

    @ParameterizedTest
    @CsvSource({"GET, https://game.example.com, 404", "CONNECT, https://other.example.com, 403"})
    void refusesAndCloses(String method, String origin, String status) throws Exception {
        try (RawSession client = new RawSession(socket.port())) {
            assertThat(client.ask(method, origin)).isEqualTo(status);
            pollUntil(() -> !client.connection.isActive());

            assertThat(server.events).isEmpty();
        }
    }

    @Test
    void clientThatNeverAsksIsClosedAndHoldsUpNobody() throws Exception {
        try (RawSession silent = new RawSession(socket.port());
                RawSession player = new RawSession(socket.port())) {
            assertThat(player.ask("CONNECT", SITE)).isEqualTo("200");
            pollUntil(() -> !silent.connection.isActive());
            player.send("\0still here");
            pollUntil(() -> !server.datagrams.isEmpty());

            assertThat(server.events).containsExactly("connected", "still here");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"reset", "second control stream", "bad control frame"})
    void streamThatBreaksTheRulesEndsItsConnectionWithoutAWarning(String fault) throws Exception {
        List<String> warnings = new CopyOnWriteArrayList<>();
        Logger netty = Logger.getLogger("io.netty");
        Handler recorder = new StreamHandler() {
            @Override
            public synchronized void publish(LogRecord entry) {
                if (Thread.currentThread().getName().equals("onrep-quic-server")) {
                    warnings.add(entry.getMessage());
                }
            }
        };
        netty.addHandler(recorder);
        try (RawSession client = new RawSession(socket.port())) {
            client.ask("CONNECT", SITE);
            QuicStreamChannel stream = fault.equals("bad control frame")
                    ? Http3.getLocalControlStream(client.connection)
                    : client.connection
                            .createStream(QuicStreamType.UNIDIRECTIONAL, new ChannelInboundHandlerAdapter())
                            .get();
            byte[] bytes = fault.equals("reset") ? new byte[] {0x21} : new byte[] {0, 1, 0};
            stream.eventLoop()
                    .submit(() -> {
                        stream.unsafe().write(Unpooled.wrappedBuffer(bytes), stream.newPromise());
                        stream.unsafe().flush();
                    })
                    .sync();
            if (fault.equals("reset")) {
                stream.shutdownOutput(7).await();
            }
            pollUntil(() -> !server.gone.isEmpty());

            assertThat(warnings).isEmpty();
        } finally {
            netty.removeHandler(recorder);
        }
    }

    /** The settings of drafts 13 and 15 would promise {@code reset_stream_at}. */
    @Test
    void announcesOnlyDrafts02And07() throws Exception {
        try (RawSession client = new RawSession(socket.port())) {
            pollUntil(client.settings::isDone);

            assertThat(client.settings.get())
                    .contains(Map.entry(0x08L, 1L), Map.entry(0x33L, 1L))
                    .filteredOn(setting -> setting.getKey() > 0x33)
                    .containsExactlyInAnyOrder(Map.entry(0x2b603742L, 1L), Map.entry(0xc671706aL, 1L));
        }
    }

    @Test
    void endOfTheRequestEndsTheConnection() throws Exception {
        try (RawSession client = new RawSession(socket.port())) {
            client.ask("CONNECT", SITE);
            client.request.shutdownOutput().sync();
            pollUntil(() -> !server.gone.isEmpty());

            assertThat(server.events)
                    .containsExactly("connected", "disconnected: the other side closed the connection");
        }
    }

    @Test
    void goodbyeArrivesBeforeTheEnd() throws Exception {
        try (RawSession client = new RawSession(socket.port())) {
            client.ask("CONNECT", SITE);
            pollUntil(() -> !server.peers.isEmpty());
            Endpoint.send(server.peer(), "goodbye");
            server.peer().close();
            pollUntil(() -> !client.connection.isActive());

            assertThat(client.datagrams).contains("\0goodbye");
            assertThat(client.statuses).containsExactly("200", "end");
        }
    }

    @Test
    void everyInviteLastsAWeekOnCertificatesThatBrowsersAccept() throws Exception {
        Set<String> pins = new HashSet<>();
        for (int round = 0; round < 8; round++) {
            String invite = socket.invite("::1");
            now = now.plus(Duration.ofDays(7).minusHours(round * 20L));
            try (RawSession client = new RawSession(socket.port())) {
                X509Certificate certificate = client.certificate();
                assertThat(invite)
                        .startsWith("https://[::1]:" + socket.port() + "/#")
                        .contains(client.pin());
                assertThat(certificate.getVersion()).isEqualTo(3);
                assertThat(Duration.between(
                                certificate.getNotBefore().toInstant(),
                                certificate.getNotAfter().toInstant()))
                        .isLessThan(Duration.ofDays(14));
                certificate.checkValidity(Date.from(now.minus(Duration.ofDays(3))));
                certificate.checkValidity(Date.from(now.plus(Duration.ofDays(3))));
                pins.add(client.pin());
            }
        }
        assertThat(pins).hasSizeGreaterThan(3);
    }

    @Test
    void identityFromAnAuthorityIsShownAndNotPinned() throws Exception {
        Issued issued = Issued.root("Authority").server("play.example.com");
        ServerIdentity identity = new ServerIdentity(issued.keys().getPrivate(), List.of(issued.certificate()));
        try (WebTransportServer certified = WebTransportServer.builder(ANY_PORT)
                        .allowedOrigins(SITE)
                        .identity(identity)
                        .bind();
                RawSession client = new RawSession(certified.port())) {
            assertThat(certified.invite("play.example.com", 443)).isEqualTo("https://play.example.com:443/");
            assertThat(client.certificate()).isEqualTo(issued.certificate());
            assertThat(client.ask("CONNECT", SITE)).isEqualTo("200");
        }
    }

    @Test
    void settingsThatNoBrowserCouldUseAreRefused() {
        WebTransportServer.Builder builder = WebTransportServer.builder(ANY_PORT);

        assertThatThrownBy(builder::bind).hasMessageContaining("allowedOrigins");
        assertThatThrownBy(() -> builder.allowedOrigins("game.example.com")).hasMessageContaining("is not an origin");
        assertThatThrownBy(() -> builder.identity(ServerIdentity.selfSigned())).hasMessageContaining("self-signed");
    }
}
