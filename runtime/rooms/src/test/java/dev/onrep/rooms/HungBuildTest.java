package dev.onrep.rooms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.DisconnectReason;
import dev.onrep.NetWorld;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The function given to {@code open} may never return, and may ignore an interrupt. */
final class HungBuildTest {
    private final Venue venue = new Venue(Venue.Way.WEB_SOCKET);
    private final CompletableFuture<Boolean> wakes = new CompletableFuture<>();
    private final List<Thread> hanging = new CopyOnWriteArrayList<>();
    private final List<NetWorld> late = new CopyOnWriteArrayList<>();

    @AfterEach
    void close() {
        wakes.complete(true);
        venue.close();
    }

    private CompletableFuture<NetWorld> openHanging(String name) {
        return venue.rooms.open(name, transport -> {
            hanging.add(Thread.currentThread());
            wakes.join();
            NetWorld world = NetWorld.builder().level(Match.LEVEL).dedicatedServer(transport);
            late.add(world);
            return world;
        });
    }

    private void limitBuildsTo(Duration time) {
        venue.rooms.setHangTimeout(time);
        venue.rooms.setLeastBuildTime(time);
    }

    private void wakeAll() {
        wakes.complete(true);
        venue.tickUntil(() -> hanging.stream().noneMatch(Thread::isAlive));
    }

    @Test
    void itIsGivenUpWithItsClientsAndItsNameAndWhatItBuildsLaterIsClosed() {
        CompletableFuture<NetWorld> opened = openHanging("cave");
        NetWorld waiting = venue.connect("cave");
        venue.endOf(venue.connect("nowhere"));

        limitBuildsTo(Duration.ofMillis(100));
        assertThatThrownBy(() -> venue.await(opened)).hasMessageContaining("has taken over 100 ms");
        assertThat(venue.endOf(waiting).reason()).isEqualTo(DisconnectReason.REFUSED);

        limitBuildsTo(Duration.ofMinutes(1));
        NetWorld successor = venue.open("cave");
        wakeAll();
        assertThat(late).singleElement().matches(world -> world.getDisconnect().isPresent());
        assertThat(venue.rooms.find("cave")).containsSame(successor);
        venue.awaitTicks(venue.join("cave"));
    }

    @Test
    void othersTakeTheirPlacesUntilSixtyFourAreStuckAndThenOpeningFailsAtOnce() {
        limitBuildsTo(Duration.ofMillis(50));
        List<CompletableFuture<NetWorld>> opened =
                IntStream.range(0, 90).mapToObj(i -> openHanging("stuck-" + i)).toList();
        venue.tickUntil(() -> opened.stream().allMatch(CompletableFuture::isCompletedExceptionally));
        venue.tickUntil(() -> hanging.size() >= 64);
        assertThat(hanging).hasSizeLessThan(64 + 16);

        limitBuildsTo(Duration.ofMinutes(1));
        assertThatThrownBy(() -> venue.open("calm")).hasMessageContaining("threads are stuck in building rooms");

        wakeAll();
        venue.open("calm");
        assertThat(venue.rooms.getPlayerCounts()).containsOnlyKeys("calm");
    }

    @Test
    void closingFailsTheFuturesOfThoseThatHangAndOfThoseThatWait() {
        venue.rooms.setHangTimeout(Duration.ofMillis(50));
        List<CompletableFuture<NetWorld>> opened =
                IntStream.range(0, 20).mapToObj(i -> openHanging("stuck-" + i)).toList();
        venue.tickUntil(() -> hanging.size() == 16);

        venue.rooms.close();

        assertThat(opened)
                .allSatisfy(each ->
                        assertThatThrownBy(() -> venue.await(each)).hasMessageContaining("The rooms were closed"));
        assertThat(hanging).hasSize(16);
    }
}
