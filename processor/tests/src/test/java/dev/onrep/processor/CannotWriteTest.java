package dev.onrep.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CannotWriteTest {
    @TempDir
    Path directory;

    @Test
    void fileInPlaceOfThePackagesFolderIsOneErrorOnTheActor() throws IOException {
        Path source = Files.writeString(
                directory.resolve("Door.java"),
                "package game;" + Javac.IMPORTS
                        + "@NetClass abstract class Door extends Actor { @Server abstract void open(); void open_Implementation() {} }");
        Path generated = Files.createDirectory(directory.resolve("generated"));
        Files.createFile(generated.resolve("game"));
        StringWriter log = new StringWriter();

        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(
                        new PrintWriter(log),
                        new PrintWriter(log),
                        "-proc:only",
                        "-processor",
                        ReplicationProcessor.class.getName(),
                        "-s",
                        generated.toString(),
                        source.toString());

        assertThat(status).isOne();
        assertThat(log.toString())
                .containsOnlyOnce("[OnRep.")
                .contains(
                        "Door.java:2: ",
                        "[OnRep.CannotWrite] game.Door_Replication could not be written: ",
                        "Check the directory for generated sources.");
    }
}
