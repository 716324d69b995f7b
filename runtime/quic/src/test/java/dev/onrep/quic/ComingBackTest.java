package dev.onrep.quic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.GameMode;
import dev.onrep.Level;
import dev.onrep.NetWorld;
import dev.onrep.PlayerController;
import dev.onrep.annotations.NetClass;
import dev.onrep.annotations.Replicated;
import dev.onrep.annotations.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole worlds over real QUIC, through a relay that breaks. */
@Timeout(90)
@Tag("slow")
class ComingBackTest {
    private static final Level LEVEL =
            Level.builder("camp").gameMode(Mode.class).build();
    private static final long TICK_NANOS = 1_000_000_000 / 30;
    /** Two seconds. Ticks are counted and not timed, and a busy machine only makes them longer. */
    private static final int TICKS_TO_RETURN = 60;

    @NetClass
    static final class Mode extends GameMode {
        Mode() {
            setPlayerControllerClass(Camper.class);
        }
    }

    @NetClass
    abstract static class Camper extends PlayerController {
        @Replicated
        int steps;

        @Server(reliable = true)
        abstract void serverStep(int number);

        void serverStep_Implementation(int number) {
            steps += number == steps ? 1 : 0;
        }

        @Server(reliable = true, background = true)
        abstract CompletableFuture<byte[]> serverFetch(int size);

        byte[] serverFetch_Implementation(int size) {
            return new byte[size];
        }
    }

    private final QuicServer socket = QuicServer.bind(new InetSocketAddress(Loopback.ADDRESS, 0));
    private final NetWorld server = NetWorld.builder()
            .level(LEVEL)
            .reconnectWindow(Duration.ofSeconds(60))
            .dedicatedServer(socket);
    private final List<NetWorld> worlds = new ArrayList<>(List.of(server));
    private Relay relay;
    private NetWorld client;
    private int steps;

    @BeforeEach
    void openRelay() throws SocketException {
        relay = new Relay(socket.port(), 20);
    }

    @AfterEach
    void close() {
        worlds.forEach(NetWorld::disconnect);
        tickUntil(() -> worlds.stream().allMatch(world -> world.getDisconnect().isPresent()));
        relay.close();
    }

    private String invite() {
        return socket.invite(Loopback.HOST, relay.port());
    }

    private void join(NetWorld.Builder builder) {
        client = builder.level(LEVEL)
                .reconnectWith(() -> QuicClient.to(invite()))
                .connect(QuicClient.to(invite()));
        worlds.add(client);
        tickUntil(() -> client.getConnectionState() == ConnectionState.PLAYING);
    }

    private int tickUntil(BooleanSupplier condition) {
        int ticks = 0;
        for (; !condition.getAsBoolean(); ticks++) {
            assertThat(ticks).as("ticks waited").isLessThan(40 * 30);
            worlds.forEach(world -> world.tick(1f / 30));
            LockSupport.parkNanos(TICK_NANOS);
        }
        return ticks;
    }

    private Camper camper() {
        return client.getLocalPlayerController(Camper.class);
    }

    private void walk(int ticks) {
        int goal = steps + ticks;
        tickUntil(() -> {
            camper().serverStep(steps++);
            return steps == goal;
        });
    }

    private void assertPlaysOn(String after) {
        int ticks = tickUntil(() -> camper().steps == steps && !client.isReconnecting());
        System.out.println("Level with the server " + ticks + " ticks after " + after);
        assertThat(ticks).isLessThanOrEqualTo(TICKS_TO_RETURN);
        assertThat(server.getActors(Camper.class)).hasSize(1);
    }

    @Test
    void clientWhoseAddressChangesPlaysOn() throws SocketException {
        join(NetWorld.builder());
        walk(10);
        relay.changeAddress();
        walk(1);
        assertPlaysOn("a change of address");
    }

    @ParameterizedTest
    @CsvSource({"20, true", "5, false"})
    void clientWhosePathIsDeadPlaysOn(int seconds, boolean oldSocketWorksAgain) {
        join(NetWorld.builder());
        Set<Integer> oldPorts = ConcurrentHashMap.newKeySet();
        relay.allows = packet -> {
            oldPorts.add(packet.clientPort());
            return true;
        };
        walk(10);
        Camper before = camper();
        relay.allows = packet -> false;
        long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        while (System.nanoTime() < end) {
            walk(2);
        }
        assertThat(client.isReconnecting()).isTrue();

        relay.allows = packet -> oldSocketWorksAgain || !oldPorts.contains(packet.clientPort());
        assertPlaysOn(seconds + " s without a path");
        assertThat(camper()).isSameAs(before);
    }

    @Test
    void killedProcessRejoinsItsSeat(@TempDir Path folder) throws IOException, InterruptedException {
        Path saved = folder.resolve("token");
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Doomed.class.getName(),
                        invite(),
                        saved.toString())
                .start();
        try {
            tickUntil(() -> server.getActors(Camper.class).stream().anyMatch(camper -> camper.steps == 1));
        } finally {
            process.destroyForcibly().waitFor();
        }
        Camper seat = server.getActors(Camper.class).get(0);

        join(NetWorld.builder().rejoin(Files.readString(saved)));
        steps = 1;
        walk(3);
        assertPlaysOn("a rejoin");
        assertThat(server.getActors(Camper.class)).containsExactly(seat);
    }

    @Test
    void backgroundCallCrossesQuic() {
        join(NetWorld.builder());
        CompletableFuture<byte[]> map = camper().serverFetch(6_000_000);

        System.out.println("6 MB took " + tickUntil(map::isDone) + " ticks");
        assertThat(map.join()).hasSize(6_000_000);
    }

    /** Saves its token, takes one step, and runs until it is killed. */
    static final class Doomed {
        public static void main(String[] args) throws IOException {
            NetWorld world = NetWorld.builder().level(LEVEL).connect(QuicClient.to(args[0]));
            while (world.getConnectionState() != ConnectionState.PLAYING
                    && world.getDisconnect().isEmpty()) {
                world.tick(1f / 30);
                LockSupport.parkNanos(TICK_NANOS);
            }
            Files.writeString(Path.of(args[1]), world.getRejoinToken() + "\n");
            world.getLocalPlayerController(Camper.class).serverStep(0);
            world.run(30);
        }
    }
}
