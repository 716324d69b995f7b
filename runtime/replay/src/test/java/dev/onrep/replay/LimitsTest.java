package dev.onrep.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.onrep.Level;
import dev.onrep.NetWorld;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A reader refuses a file that is over one of the format's limits, and a recorder writes none. */
final class LimitsTest {
    private final List<Throwable> errors = new ArrayList<>();
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("match.replay");
    }

    @ParameterizedTest
    @CsvSource({
        "S, 67108865, '67108865 bytes in a record, over the limit of 67108864'",
        "M, -1, '4294967295 bytes in a record, over the limit of 67108864'",
        "C, 4194305, '4194305 bytes of schema, over the limit of 4194304'"
    })
    void aRecordThatIsTooLongIsRefusedBeforeItIsRead(char kind, int length, String excess) throws IOException {
        Records.write(file, List.of());
        Files.write(file, Records.header(kind, length, 0), StandardOpenOption.APPEND);

        assertRefused(excess);
    }

    /** A mark without a name is two zeros, and a class without a name or members is four. */
    @ParameterizedTest
    @CsvSource({"M, 100002, '50001 marks, over the limit of 50000'", "C, 16388, '4097 classes, over the limit of 4096'"
    })
    void oneEntryTooManyIsRefused(char kind, int zeros, String excess) throws IOException {
        Records.write(file, List.of(new Records.Entry(kind, new byte[0], new byte[zeros])));

        assertRefused(excess);
    }

    @Test
    void aSegmentOverTheLimitIsRefusedBeforeItIsInflated() throws IOException {
        writeSegment((64 << 20) + 1, 1);

        assertRefused("67108865 bytes in an inflated segment, over the limit of 67108864");
    }

    @Test
    void aSegmentIsNotInflatedBeyondWhatItDeclares() throws IOException {
        writeSegment(1000, (64 << 20) + 1);

        assertThatThrownBy(() -> Replay.open(file).play(Match.builder()))
                .isInstanceOf(ReplayException.class)
                .hasMessageContaining("does not inflate to the 1000 bytes that it declares");
    }

    @Test
    void aRecorderDropsTheMarksBeyondTheLimitAndSaysSoOnce() {
        Recorder recorder = Recorder.to(file);
        try (NetWorld world =
                Match.builder().onError(errors::add).with(recorder).standalone()) {
            for (int i = 0; i < 50_002; i++) {
                recorder.mark("goal");
                if (i % 20_000 == 0) {
                    world.tick(30);
                }
            }
        }

        assertThat(errors).singleElement().asString().contains("Further marks are dropped");
        assertThat(Replay.open(file).marks()).hasSize(50_000);
    }

    @Test
    void aRecorderStopsBeforeALimitAndWhatCameBeforePlays() {
        Level beyond = Level.builder("beyond")
                .place("x".repeat(1001), Match.Door.class)
                .build();
        try (NetWorld world = Match.builder()
                .level(beyond)
                .onError(errors::add)
                .with(Recorder.to(file))
                .standalone()) {
            world.tick(5);
            world.serverTravel("beyond");
            for (int tick = 0; tick < 100; tick++) {
                world.tick(1);
            }
            assertThat(world.getLevel()).isSameAs(beyond);
        }

        assertThat(errors).singleElement().asString().contains("Recording has stopped", "1001 bytes in a name");
        try (Replay replay = Replay.open(file)) {
            NetWorld played = replay.play(Match.builder());
            played.tick(100);
            assertThat(replay.position()).isBetween(5.0, 7.0);
            assertThat(played.getLevel()).isSameAs(Match.ARENA);
            assertThat(played.getDisconnect()).isEmpty();
        }
    }

    private void writeSegment(int declaredBytes, int bytes) throws IOException {
        byte[] head = ByteBuffer.allocate(20).putInt(16, declaredBytes).array();
        Records.write(file, List.of(new Records.Entry('S', head, new byte[bytes])));
    }

    private void assertRefused(String excess) {
        assertThatThrownBy(() -> Replay.open(file))
                .isInstanceOf(ReplayException.class)
                .hasMessageEndingWith("it has " + excess + ".");
    }
}
