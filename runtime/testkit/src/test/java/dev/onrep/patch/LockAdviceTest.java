package dev.onrep.patch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.testkit.ProtocolLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lock warns of two mistakes that its differences alone do not show. */
final class LockAdviceTest {
    private static final String GAME = "dev.onrep.patch.game";

    @TempDir
    Path folder;

    @Test
    void aMemberThatMayHaveBeenRenamedMustKeepItsName() throws IOException {
        Path file = folder.resolve("protocols.lock");
        ProtocolLock.verify(file, 1, GAME);
        String locked = Files.readString(file);

        Files.writeString(file, locked.replace("Chest.wood: int", "Chest.logs: int"));
        assertThatThrownBy(() -> ProtocolLock.verify(file, 2, GAME))
                .hasMessageContaining("keep the old name until protocol 1 is retired");

        Files.writeString(file, locked + "  " + GAME + ".Chest.logs: int\n");
        assertThatThrownBy(() -> ProtocolLock.verify(file, 2, GAME))
                .hasMessageContaining("Chest.logs is gone")
                .hasMessageNotContaining("renamed");
    }

    @Test
    void writingIsLoggedAndCheckingIsNot() {
        Path file = folder.resolve("protocols.lock");
        List<String> lines = new ArrayList<>();
        Logger log = Logger.getLogger("dev.onrep");
        log.setFilter(line -> lines.add(line.getMessage()));
        try {
            ProtocolLock.verify(file, 2, GAME);
            ProtocolLock.verify(file, 2, GAME);
        } finally {
            log.setFilter(null);
        }

        assertThat(lines)
                .filteredOn(line -> line.contains(file.toString()))
                .containsExactly("Protocol 2 has been written to " + file + ". Check that file in.");
    }
}
