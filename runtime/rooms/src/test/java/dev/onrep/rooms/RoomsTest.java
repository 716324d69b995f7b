package dev.onrep.rooms;

import static dev.onrep.rooms.Venue.boardOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import dev.onrep.rooms.Venue.Way;
import dev.onrep.testkit.TestSession;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

final class RoomsTest {
    @ParameterizedTest
    @EnumSource(Way.class)
    void eachClientGetsTheRoomThatItNamesAndNoneIsMade(Way way) {
        try (Venue venue = new Venue(way)) {
            List<String> names = List.of("", "cave-7", "\u6d1e".repeat(64));
            names.forEach(venue::open);
            for (String name : names) {
                assertThat(boardOf(venue.join(name)).room).isEqualTo(name);
            }
            venue.join("cave-7");
            var refusal = venue.endOf(venue.connect("cave-8"));
            assertThat(refusal.reason()).isEqualTo(DisconnectReason.REFUSED);
            assertThat(refusal.message()).contains("no room named \"cave-8\"");
            assertThat(venue.rooms.getPlayerCounts()).isEqualTo(Map.of("", 1, "cave-7", 2, names.get(2), 1));
        }
    }

    @Test
    void aRefusalForAnUnknownRoomIsLoggedOnce() {
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger log = Logger.getLogger("dev.onrep");
        log.setFilter(line -> lines.add(line.getMessage()));
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.endOf(venue.connect("mien"));

            assertThat(lines).filteredOn(line -> line.contains("mien")).hasSize(1);
        } finally {
            log.setFilter(null);
        }
    }

    @Test
    void aServerWithOneWorldRefusesAnotherRoom() {
        try (TestSession session = TestSession.dedicated(Match.LEVEL)) {
            assertThatThrownBy(() -> session.join(client -> client.room("cave")))
                    .hasMessageContainingAll("REFUSED", "no room named");
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void aClientReconnectsAndRejoinsInItsRoom(Way way) {
        Tap tap = new Tap();
        try (Venue venue = new Venue(way, tap::around)) {
            venue.rooms.setMaxConnections(1);
            venue.open("other");
            venue.open("own", server -> server.reconnectWindow(Duration.ofMinutes(1)));
            NetWorld first =
                    venue.playing(venue.connect("own", venue.dial.get(), client -> client.reconnectWith(venue.dial)));
            int id = first.getLocalPlayerController().getPlayerState().getSessionPlayerId();
            tap.cuts = true;
            venue.tickUntil(first::isReconnecting);
            venue.awaitTicks(first);

            NetWorld second = venue.playing(
                    venue.connect("own", venue.dial.get(), client -> client.rejoin(first.getRejoinToken())));
            assertThat(second.getLocalPlayerController().getPlayerState().getSessionPlayerId())
                    .isEqualTo(id);
            assertThat(venue.endOf(first).reason()).isEqualTo(DisconnectReason.KICKED);
            assertThat(venue.rooms.getPlayerCounts()).containsEntry("own", 1);
        }
    }

    @Test
    void aClientWaitsForARoomThatIsOpeningAndIsRefusedIfThatFails() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            CompletableFuture<Boolean> built = new CompletableFuture<>();
            List<CompletableFuture<NetWorld>> opened = List.of(
                    venue.rooms.open(
                            "slow",
                            transport -> built.thenApply(
                                            go -> NetWorld.builder().level(Match.LEVEL))
                                    .join()
                                    .dedicatedServer(transport)),
                    venue.rooms.open(
                            "broken",
                            transport -> built.thenApply(go -> NetWorld.builder())
                                    .join()
                                    .dedicatedServer(transport)));
            NetWorld patient = venue.connect("slow");
            NetWorld unlucky = venue.connect("broken");
            venue.open("quick");
            venue.awaitTicks(venue.join("quick"));
            built.complete(true);

            assertThat(boardOf(venue.playing(patient)).room).isEqualTo("slow");
            assertThat(venue.endOf(unlucky).reason()).isEqualTo(DisconnectReason.REFUSED);
            assertThatThrownBy(() -> venue.await(opened.get(1))).hasMessageContaining("needs a level");
            assertThat(venue.rooms.getPlayerCounts()).containsOnlyKeys("quick", "slow");
        }
    }

    @Test
    void aRoomGoesWithItsWorldAndItsNameCanBeUsedAtOnce() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            NetWorld first = venue.open("cave");
            NetWorld client = venue.join("cave");
            assertThatThrownBy(() -> venue.open("cave")).hasMessageContaining("is open already");
            first.disconnect();
            assertThat(venue.rooms.find("cave")).isEmpty();
            NetWorld second = venue.open("cave");
            assertThat(first.getDisconnect()).isPresent();
            assertThat(venue.endOf(client).reason()).isEqualTo(DisconnectReason.SERVER_CLOSED);
            assertThat(venue.rooms.find("cave")).containsSame(second);
            second.close();
            assertThat(venue.endOf(venue.connect("cave")).reason()).isEqualTo(DisconnectReason.REFUSED);
        }
    }

    @Test
    void oneRoomCannotTouchAnotherEvenOnTheSameThread() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.rooms.setThreads(1);
            NetWorld other = venue.open("other");
            NetWorld own = venue.open("own");
            assertThatThrownBy(() ->
                            venue.await(CompletableFuture.runAsync(() -> other.getActors(Match.class), own::execute)))
                    .hasMessageContaining("world.execute");
        }
    }

    @Test
    void whatCannotBeOpenedSaysWhy() {
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            assertThatThrownBy(() -> venue.open("x".repeat(65))).hasMessageContaining("at most 64 characters");
            assertThatThrownBy(() -> venue.open("two\nlines")).hasMessageContaining("control characters");
            assertThatThrownBy(() -> venue.await(venue.rooms.open(
                            "a",
                            transport -> NetWorld.builder().level(Match.LEVEL).standalone())))
                    .hasMessageContaining("must return a server");
            venue.open("a");
            venue.rooms.setMaxRooms(1);
            assertThatThrownBy(() -> venue.open("b")).hasMessageContaining("over the limit of 1");
            venue.rooms.close();
            assertThatThrownBy(() -> venue.open("b")).hasMessageContaining("have been closed");
        }
    }

    @ParameterizedTest
    @EnumSource(Way.class)
    void closingFromARoomEndsEveryWorldAndThenThePort(Way way) {
        try (Venue venue = new Venue(way)) {
            List<NetWorld> worlds = List.of(venue.open("a"), venue.open("b"));
            List<NetWorld> clients = List.of(venue.join("a"), venue.join("b"));
            worlds.get(0).execute(venue.rooms::close);
            assertThat(clients).allMatch(client -> venue.endOf(client).reason() == DisconnectReason.SERVER_CLOSED);
            venue.tickUntil(venue.rooms::isClosed);
            assertThat(worlds).allMatch(world -> world.getDisconnect().isPresent());
            venue.tickUntil(() -> Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().startsWith("onrep-room")));
        }
    }
}
