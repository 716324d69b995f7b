package dev.onrep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class SizeTest {
    @Test
    void coreIsUnder22000Lines() throws IOException {
        long lines = 0;
        try (Stream<Path> files = Files.walk(Path.of("src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                lines += Files.readAllLines(file).size();
            }
        }

        assertThat(lines)
                .as("lines of the core; what is optional belongs in runtime/features")
                .isBetween(1L, 21_999L);
    }
}
