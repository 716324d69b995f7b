package dev.onrep.rooms;

import static dev.onrep.rooms.Venue.boardOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.rooms.Venue.Way;
import dev.onrep.saves.Saves;
import dev.onrep.spi.module.WorldHooks;
import dev.onrep.spi.module.WorldModule;
import dev.onrep.transport.ClientTransport;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What one room does must not harm another, and the limits hold for all together. */
@Tag("slow")
final class IsolationTest {
    @Test
    void aRoomWhoseTickThrowsClosesAlone() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setThreads(1);
            venue.open("calm");
            NetWorld strict = venue.open(
                    "strict",
                    server -> server.onError(error -> {
                        throw new AssertionError(error);
                    }));
            NetWorld bystander = venue.join("calm");
            NetWorld victim = venue.join("strict");
            strict.execute(() -> {
                throw new IllegalStateException("The test has thrown this.");
            });
            assertThat(venue.endOf(victim).reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
            venue.awaitTicks(bystander);
            assertThat(venue.rooms.getPlayerCounts()).containsOnlyKeys("calm");
        }
    }

    @Test
    void aRoomThatHangsIsGivenUpWithItsPlayersAndItsLeases(@TempDir Path folder) {
        Saves saves = Saves.in(folder.resolve("rooms.db"));
        CompletableFuture<Boolean> wakes = new CompletableFuture<>();
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setThreads(1);
            venue.rooms.setMaxConnections(2);
            venue.open("calm", server -> server.with(saves));
            NetWorld stuck = venue.open("stuck", server -> server.with(saves));
            NetWorld bystander = venue.join("calm");
            NetWorld ann =
                    venue.playing(venue.connect("stuck", venue.dial.get(), client -> client.option("id", "ann")));
            venue.await(CompletableFuture.completedFuture(1)
                    .thenComposeAsync(count -> score(stuck, count), stuck::execute));
            CompletableFuture<Boolean> hangs = new CompletableFuture<>();
            stuck.execute(() -> {
                hangs.complete(true);
                wakes.join();
                score(stuck, 2).isDone();
            });
            venue.await(hangs);
            venue.awaitTicks(bystander);
            assertThat(ann.getDisconnect()).isEmpty();

            venue.rooms.setHangTimeout(Duration.ofSeconds(2));
            assertThat(venue.endOf(ann).message()).contains("stopped responding");
            venue.rooms.setHangTimeout(Duration.ofMinutes(1));
            wakes.complete(true);
            venue.tickUntil(() -> stuck.getDisconnect().isPresent());
            venue.open("stuck", server -> server.with(saves));
            NetWorld again =
                    venue.playing(venue.connect("stuck", venue.dial.get(), client -> client.option("id", "ann")));
            assertThat(List.of(
                            boardOf(again).goals,
                            again.getLocalPlayerController(Match.Fan.class).scarves,
                            boardOf(bystander).goals))
                    .containsExactly(1, 1, 0);
        } finally {
            wakes.complete(true);
        }
    }

    private static CompletableFuture<Void> score(NetWorld server, int count) {
        boardOf(server).goals = count;
        server.getActors(Match.Fan.class).forEach(fan -> fan.scarves = count);
        return server.getService(Saves.class).save();
    }

    @Test
    void atMostSixtyFourThreadsAreReplaced() {
        CompletableFuture<Boolean> wakes = new CompletableFuture<>();
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setThreads(1);
            venue.rooms.setHangTimeout(Duration.ofMinutes(1));
            AtomicInteger hanging = new AtomicInteger();
            venue.open("calm");
            NetWorld bystander = venue.join("calm");
            for (int i = 0; i < 70; i++) {
                venue.open("stuck-" + i).execute(() -> {
                    hanging.incrementAndGet();
                    wakes.join();
                });
                if (i == 63) {
                    venue.tickUntil(() -> hanging.get() == 64);
                    venue.awaitTicks(bystander);
                }
            }
            AtomicInteger polls = new AtomicInteger();
            venue.tickUntil(() -> hanging.get() >= 65 && polls.incrementAndGet() > 20);
            assertThat(hanging).hasValue(65);
            wakes.complete(true);
            venue.awaitTicks(bystander);
        } finally {
            wakes.complete(true);
        }
    }

    @Test
    void seatsAreLimitedOverAllRooms() {
        Tap tap = new Tap();
        try (Venue venue = new Venue(Way.WEB_SOCKET, tap::around)) {
            venue.rooms.setMaxConnections(3);
            venue.rooms.setMaxConnectionsPerAddress(2);
            List.of("a", "b", "c", "d").forEach(venue::open);
            tap.address = "203.0.113.7";
            NetWorld first = venue.join("a");
            venue.join("b");
            assertThat(venue.endOf(venue.connect("c")).message()).contains("share this address", "limit of 2");
            tap.address = "203.0.113.8";
            venue.join("c");
            assertThat(venue.endOf(venue.connect("d")).message()).contains("The server is full", "limit of 3");
            first.close();
            venue.tickUntil(() -> venue.rooms.getPlayerCounts().get("a") == 0);
            venue.join("d");
        }
    }

    @Test
    void oneAddressCannotFillThePortWithConnectionsThatNeverLogIn() {
        Tap tap = new Tap();
        try (Venue venue = new Venue(Way.WEB_SOCKET, tap::around)) {
            venue.rooms.setMaxConnectionsPerAddress(1);
            CompletableFuture<Boolean> built = new CompletableFuture<>();
            var opened = venue.rooms.open(
                    "slow",
                    transport -> built.thenApply(go -> NetWorld.builder().level(Match.LEVEL))
                            .join()
                            .dedicatedServer(transport));
            tap.address = "203.0.113.7";
            List<NetWorld> crowd =
                    Stream.generate(() -> venue.connect("slow")).limit(19).toList();
            venue.tickUntil(() ->
                    crowd.stream().anyMatch(client -> client.getDisconnect().isPresent()));
            assertThat(crowd.stream().flatMap(client -> client.getDisconnect().stream()))
                    .singleElement()
                    .asString()
                    .contains("from this address, over the limit of 18");
            built.complete(true);
            venue.await(opened);
        }
    }

    @Test
    void backgroundDataIsLimitedOverAllRoomsAndTheClientWithTheMostGoes() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setMaxTotalBackgroundBytes(1_000_000);
            List<NetWorld> servers = List.of(
                    venue.open("large", server -> server.maxBackgroundBytesPerSecond(500)),
                    venue.open("small", server -> server.maxBackgroundBytesPerSecond(500)));
            NetWorld large = venue.join("large");
            NetWorld small = venue.join("small");
            servers.get(0)
                    .execute(() ->
                            servers.get(0).getActors(Match.Fan.class).get(0).clientMap(new byte[700_000]));
            venue.awaitTicks(large);
            servers.get(1)
                    .execute(() ->
                            servers.get(1).getActors(Match.Fan.class).get(0).clientMap(new byte[400_000]));
            assertThat(venue.endOf(large).reason()).isEqualTo(DisconnectReason.OVERFLOW);
            venue.awaitTicks(small);
        }
    }

    @Test
    void aModuleThatThrowsAsItsRoomIsGivenUpHarmsNoOtherModuleOrRoom() {
        CompletableFuture<Boolean> released = new CompletableFuture<>();
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.open("calm");
            NetWorld bystander = venue.join("calm");
            var opened = venue.rooms.open("broken", transport -> {
                NetWorld.builder()
                        .level(Match.LEVEL)
                        .with(whenAbandoned(() -> {
                            throw new IllegalStateException("The test has thrown this.");
                        }))
                        .with(whenAbandoned(() -> released.complete(true)))
                        .dedicatedServer(transport);
                throw new IllegalStateException("The test has thrown this too.");
            });
            venue.await(released);
            venue.awaitTicks(bystander);
            assertThat(opened).isCompletedExceptionally();
            assertThat(venue.rooms.getPlayerCounts()).containsOnlyKeys("calm");
        }
    }

    private static WorldModule whenAbandoned(Runnable action) {
        return host -> new WorldHooks() {
            @Override
            public void abandoned() {
                action.run();
            }
        };
    }

    @Test
    void aWorldThatIsBuiltAfterTheRoomsHaveClosedIsClosedToo() {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        CompletableFuture<Boolean> wakes = new CompletableFuture<>();
        CompletableFuture<NetWorld> built = new CompletableFuture<>();
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setHangTimeout(Duration.ofMillis(50));
            var opened = venue.rooms.open("late", transport -> {
                begun.complete(true);
                wakes.join();
                built.complete(NetWorld.builder().level(Match.LEVEL).dedicatedServer(transport));
                return built.join();
            });
            venue.await(begun);
            venue.rooms.close();
            venue.tickUntil(opened::isDone);
            assertThat(opened).isCompletedExceptionally();

            wakes.complete(true);
            NetWorld late = venue.await(built);
            venue.tickUntil(() -> late.getDisconnect().isPresent());
        }
    }

    @Test
    void aRoomThatIsSlowToBeBuiltDoesNotGatherEndedConnectionsWithoutLimit() {
        CompletableFuture<Boolean> wakes = new CompletableFuture<>();
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            var opened = venue.rooms.open("slow", transport -> {
                wakes.join();
                return NetWorld.builder().level(Match.LEVEL).dedicatedServer(transport);
            });
            boolean isRefused = false;
            for (int wave = 0; wave < 40 && !isRefused; wave++) {
                List<ClientTransport> sockets =
                        Stream.generate(venue.dial).limit(16).toList();
                List<NetWorld> crowd = sockets.stream()
                        .map(socket -> venue.connect("slow", socket, client -> {}))
                        .toList();
                venue.endOf(venue.connect("nowhere"));
                isRefused = crowd.stream()
                        .flatMap(client -> client.getDisconnect().stream())
                        .anyMatch(end -> end.message().contains("no room named"));
                // A world that disconnects would first wait for the room to acknowledge its login.
                sockets.forEach(ClientTransport::close);
            }
            assertThat(isRefused).isTrue();
            wakes.complete(true);
            venue.await(opened);
            venue.join("slow");
        } finally {
            wakes.complete(true);
        }
    }

    @Test
    void aBrokenTransportClosesEveryRoom() {
        Tap tap = new Tap();
        try (Venue venue = new Venue(Way.WEB_SOCKET, tap::around)) {
            NetWorld world = venue.open("a");
            tap.isBroken = true;
            venue.tickUntil(venue.rooms::isClosed);
            assertThat(world.getDisconnect()).isPresent();
        }
    }
}
