package dev.onrep.rooms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.onrep.rooms.Venue.Way;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Filter;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;

final class UnknownRoomTest {
    @Test
    void theServerLogsThatItHasRefusedAClient() {
        List<String> lines = new CopyOnWriteArrayList<>();
        Logger logger = Logger.getLogger("dev.onrep");
        Filter before = logger.getFilter();
        logger.setFilter(line -> lines.add(line.getLevel() + " " + line.getMessage()));
        try (Venue venue = new Venue(Way.WEB_SOCKET)) {
            venue.open("mine");
            venue.endOf(venue.connect("mien"));
        } finally {
            logger.setFilter(before);
        }
        assertThat(lines)
                .filteredOn(line -> line.contains("mien"))
                .singleElement()
                .asString()
                .contains("INFO", "no room named \"mien\"");
    }
}
