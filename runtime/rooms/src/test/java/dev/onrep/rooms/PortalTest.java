package dev.onrep.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.ConnectionState;
import dev.onrep.NetWorld;
import dev.onrep.ServerQuery;
import dev.onrep.quic.QuicClient;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A player walks between two server processes that share a PostgreSQL. {@code -Dkills} sets how often one is killed on the way. */
@EnabledIfSystemProperty(named = "postgres", matches = ".+")
@Tag("slow")
final class PortalTest {
    private static final String POSTGRES = System.getProperty("postgres", "");
    private static final List<String> ROOMS = List.of("east", "west");
    private static final int WALKS = 15;

    private final String schema = "portal_" + UUID.randomUUID().toString().replace("-", "");
    private final String url = POSTGRES + (POSTGRES.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    private final Process[] servers = new Process[2];
    private final String[] invites = new String[2];
    private NetWorld client;

    @BeforeEach
    void start() throws Exception {
        sql("CREATE SCHEMA " + schema);
        startServer(0);
        startServer(1);
        login(0);
    }

    @AfterEach
    void stop() throws Exception {
        if (client != null) {
            client.close();
        }
        for (Process server : servers) {
            if (server != null) {
                server.destroyForcibly().waitFor();
            }
        }
        sql("DROP SCHEMA " + schema + " CASCADE");
    }

    @Test
    void aPlayerArrivesWithTheInventory() throws Exception {
        List<Long> millis = new ArrayList<>();
        for (int walk = 1; walk <= WALKS; walk++) {
            int to = walk % 2;
            long start = System.nanoTime();
            enterPortal(to);
            tickUntil(() -> client.getRoom().equals(ROOMS.get(to)) && walker() != null);
            millis.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
            assertThat(walker().bag)
                    .filteredOn(item -> item.startsWith("ticket"))
                    .hasSize(walk);
        }
        assertEachItemIsThereOnce();
        millis.sort(null);
        System.out.println("A walk took " + millis.get(WALKS / 2) + " ms (" + millis.get(0) + " to "
                + millis.get(WALKS - 1) + ").");
    }

    @Test
    void whicheverServerIsKilledThePlayerIsInOnePlaceWithEachItemOnce() throws Exception {
        Random random = new Random(Long.getLong("seed", 1));
        for (int kill = 0; kill < Integer.getInteger("kills", 2); kill++) {
            int to = 1 - ROOMS.indexOf(client.getRoom());
            int victim = kill % 2 == 0 ? to : 1 - to;
            long killAt = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(random.nextInt(500));
            enterPortal(to);
            tickUntil(() -> System.nanoTime() >= killAt);
            servers[victim].destroyForcibly().waitFor();
            assertEachItemIsThereOnce();
            client.close();
            startServer(victim);

            int back = random.nextInt(2);
            login(back);
            assertThat(ServerQuery.ask(QuicClient.to(invites[1 - back]), ROOMS.get(1 - back))
                            .join()
                            .players())
                    .isZero();
            assertEachItemIsThereOnce();
        }
    }

    private void assertEachItemIsThereOnce() throws SQLException {
        assertThat(sql("SELECT item FROM onrep_actors, json_array_elements_text(coalesce(json::json #> '{fields,bag}',"
                        + " json::json #> '{fields,hoard}')) AS item WHERE item LIKE 'item%'"))
                .containsExactlyInAnyOrderElementsOf(ROOMS.stream()
                        .flatMap(room -> IntStream.range(0, Land.ITEMS).mapToObj(i -> "item " + i + " of " + room))
                        .toList());
        assertThat(sql("SELECT id FROM onrep_actors WHERE json LIKE '%Walker%'"))
                .hasSizeLessThan(2);
    }

    private void startServer(int index) throws IOException {
        servers[index] = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Xmx128m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Land.class.getName(),
                        url,
                        ROOMS.get(index))
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        invites[index] = servers[index].inputReader(StandardCharsets.UTF_8).readLine();
        assertThat(invites[index]).as("the invite of %s", ROOMS.get(index)).isNotNull();
    }

    /** A login is refused if the other server takes too long to notice that the player has gone, and is then tried again. */
    private void login(int index) throws InterruptedException {
        for (int attempt = 0; attempt < 3 && (attempt == 0 || walker() == null); attempt++) {
            client = NetWorld.builder()
                    .level(Land.LEVEL)
                    .option("id", "ann")
                    .room(ROOMS.get(index))
                    .travelWith(QuicClient::to)
                    .connect(QuicClient.to(invites[index]));
            tickUntil(() -> walker() != null || client.getDisconnect().isPresent());
        }
        assertThat(client.getDisconnect()).isEmpty();
    }

    private void enterPortal(int to) {
        walker().serverEnterPortal(invites[to], ROOMS.get(to));
    }

    private Land.Walker walker() {
        return client.getConnectionState() == ConnectionState.PLAYING
                ? client.getLocalPlayerController().getPawn(Land.Walker.class)
                : null;
    }

    private void tickUntil(BooleanSupplier condition) throws InterruptedException {
        for (int left = 60 * 60; !condition.getAsBoolean(); left--) {
            assertThat(left)
                    .as("the ticks left, with %s", client.getDisconnect())
                    .isPositive();
            client.tick(1f / 60);
            Thread.sleep(16);
        }
    }

    private List<String> sql(String text) throws SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            List<String> cells = new ArrayList<>();
            for (ResultSet row = statement.execute(text) ? statement.getResultSet() : null;
                    row != null && row.next(); ) {
                cells.add(row.getString(1));
            }
            return cells;
        }
    }
}
