package dev.onrep.replay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.onrep.NetWorld;
import dev.onrep.spi.module.Doorway;
import dev.onrep.spi.module.Hosting;
import dev.onrep.testkit.TestSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Files that are cut short, damaged or forged, and those that cannot be written. */
final class FilesTest {
    private static boolean trapHasSprung;

    /** Its name is as long as that of a class in the kept file. */
    static final class Traps123 {
        static {
            trapHasSprung = true;
        }
    }

    private Path file;
    private byte[] kept;

    @BeforeEach
    void copy(@TempDir Path folder) throws IOException {
        file = folder.resolve("match.replay");
        kept = Files.readAllBytes(KeptFileTest.FILE);
        Files.write(file, kept);
    }

    @Test
    void aFileThatIsCutAnywherePlaysUpToItsLastWholeSegment() throws IOException {
        Set<Object> outcomes = new LinkedHashSet<>();
        for (int length = 0; length < kept.length; length += 5) {
            for (int zeros : new int[] {0, length < 12 ? 0 : 4096}) {
                Files.write(file, Arrays.copyOf(Arrays.copyOf(kept, length), length + zeros));
                try {
                    Replay replay = Replay.open(file);
                    assertThat(replay.isComplete()).isFalse();
                    outcomes.add(replay.duration());
                } catch (ReplayException e) {
                    outcomes.add(e.getMessage().replace(file.toString(), "It"));
                }
            }
        }
        assertThat(outcomes)
                .containsExactly("It cannot be played: it ends before its first whole segment.", 30.0, 40.0);

        Files.write(file, Arrays.copyOf(kept, kept.length - 50));
        NetWorld world = Replay.open(file).play(Match.builder().level(KeptFileTest.YARD));
        world.tick(100);
        assertThat(world.getActors(Patched.Paladin.class).get(0).health).isEqualTo(70);
    }

    @Test
    void aWrongBitAnywhereBeforeTheEndIsRefused() throws IOException {
        for (int at = 0; at < kept.length - 13; at += 3) {
            byte[] damaged = kept.clone();
            damaged[at] ^= (byte) (1 << (at % 8));
            Files.write(file, damaged);

            assertThatThrownBy(() -> Replay.open(file))
                    .isInstanceOf(ReplayException.class)
                    .hasMessageContaining(
                            at < 8 ? "it is no replay" : at < 12 ? "this release reads version 1" : "it is damaged");
        }
    }

    @Test
    void forgedContentsArePlayedOrRefused() throws IOException {
        Path match = file.resolveSibling("random.replay");
        try (NetWorld world = Match.builder().with(Recorder.to(match)).standalone()) {
            Match game = new Match(1);
            for (int tick = 0; tick < 200; tick++) {
                game.play(world);
                world.tick(0.2f);
            }
        }
        Random random = new Random(1);
        int refused = 0;
        for (int run = 0; run < 400; run++) {
            List<Records.Entry> records = Records.of(run % 2 == 0 ? match : KeptFileTest.FILE);
            byte[] plain = records.get(random.nextInt(records.size() - 1)).plain();
            plain[random.nextInt(plain.length)] = (byte) random.nextInt(random.nextBoolean() ? 20 : 256);
            Records.write(file, records);
            try (Replay replay = Replay.open(file)) {
                NetWorld world =
                        replay.play(Match.builder().level(KeptFileTest.YARD).onError(error -> {}));
                world.tick(35);
                replay.seek(20);
                world.tick(35);
                refused += world.getDisconnect().isPresent() ? 1 : 0;
            } catch (ReplayException e) {
                refused++;
                assertThat(e.getMessage()).contains("cannot be played").doesNotContainPattern("\\p{Cntrl}");
            }
        }
        assertThat(refused).isBetween(40, 360);
    }

    @Test
    void aNameInAFileNeitherInitializesAClassNorSteersATerminal() throws IOException {
        Records.write(
                file,
                Records.of(file).stream()
                        .map(record -> new Records.Entry(
                                record.kind(),
                                record.head(),
                                new String(record.plain(), ISO_8859_1)
                                        .replace(
                                                "\036dev.onrep.replay.Patched$Ghost",
                                                "\043dev.onrep.replay.FilesTest$Traps123")
                                        .replace("mana", "\033[2J")
                                        .replace("cheer", "a\nb\rc")
                                        .getBytes(ISO_8859_1)))
                        .toList());

        Replay replay = Replay.open(file);
        replay.play(Match.builder().level(KeptFileTest.YARD));

        assertThat(trapHasSprung).isFalse();
        assertThat(replay.skipped())
                .anyMatch(line -> line.startsWith(Traps123.class.getName()))
                .anyMatch(line -> line.contains("Knight.?[2J"));
        assertThat(replay.marks()).map(Replay.Mark::name).containsExactly("a?b?c");
    }

    @Test
    void aMissingLevelAndAReplacedFileAreRefused() throws IOException {
        Replay replay = Replay.open(file);
        assertThatThrownBy(() -> replay.play(Match.builder()))
                .isInstanceOf(ReplayException.class)
                .hasMessageContaining("the level yard, which this world lacks");

        NetWorld world = replay.play(Match.builder().level(KeptFileTest.YARD));
        Files.write(file, new byte[kept.length]);
        world.tick(40);

        assertThat(world.getDisconnect().orElseThrow().toString()).contains("it has changed since it was opened");
    }

    @Test
    void aWorldThatNeverTicksLeavesTheFileAsItWas() throws IOException {
        Recorder recorder = Recorder.to(file);
        assertThatThrownBy(() -> NetWorld.builder().with(recorder).standalone()).hasMessageContaining("needs a level");
        Match.builder().with(recorder).standalone().close();
        Match.builder()
                .with(Recorder.to(file.resolveSibling("new.replay")))
                .standalone()
                .close();

        assertThat(file).hasBinaryContent(kept);
        assertThat(file.resolveSibling("new.replay")).doesNotExist();
    }

    @Test
    void missingFoldersAreMade() {
        Path deep = file.resolveSibling("replays/today/match.replay");
        try (NetWorld world = Match.builder().with(Recorder.to(deep)).standalone()) {
            world.tick(1);
        }

        assertThat(Replay.open(deep).duration()).isEqualTo(1);
    }

    @Test
    void aPathThatCannotBeWrittenFailsTheBuilder() {
        assertThatThrownBy(() -> Match.builder()
                        .with(Recorder.to(file.resolve("below.replay")))
                        .standalone())
                .isInstanceOf(ReplayException.class);
        try (NetWorld first = Match.builder().with(Recorder.to(file)).standalone()) {
            assertThat(catchThrowable(
                            () -> Match.builder().with(Recorder.to(file)).standalone()))
                    .hasMessageContaining("Another recorder");
            first.tick(1);
        }
        assertThat(Replay.open(file).duration()).isEqualTo(1);
    }

    @Test
    void aRoomThatIsGivenUpLeavesItsWholeSegmentsAndFreesTheFile() throws InterruptedException {
        List<Throwable> errors = new ArrayList<>();
        Hosting room = new Hosting(new Doorway(), "");
        NetWorld hung = room.build(() -> TestSession.dedicated(
                        Match.ARENA,
                        server -> Match.setUp(server).onError(errors::add).with(Recorder.to(file)))
                .server());
        hung.tick(30);
        hung.tick(5);

        room.release();

        Runnable recordAgain =
                () -> Match.builder().with(Recorder.to(file)).standalone().close();
        for (int left = 2000; left > 0 && catchThrowable(recordAgain::run) != null; left--) {
            Thread.sleep(10);
        }
        recordAgain.run();
        hung.tick(1);
        assertThat(errors).singleElement().asString().contains("its world has been given up");
        assertThat(Replay.open(file).duration()).isEqualTo(30);
        assertThat(Replay.open(file).isComplete()).isFalse();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsReportedOnceAndTheGameGoesOn() {
        List<Throwable> errors = new ArrayList<>();
        try (NetWorld world = Match.builder()
                .onError(errors::add)
                .with(Recorder.to(Path.of("/dev/full")))
                .standalone()) {
            for (int tick = 0; tick < 100; tick++) {
                world.tick(1);
            }
            assertThat(world.getDisconnect()).isEmpty();
        }

        assertThat(errors).singleElement().asString().contains("Recording to /dev/full has stopped", "IOException");
    }

    @Test
    void aSmallEditOfALargeCollectionTakesFewBytes() {
        Random random = new Random(1);
        try (NetWorld world = Match.builder().with(Recorder.to(file)).standalone()) {
            Match.Fighter fighter = world.spawn(Match.Fighter.class);
            for (int i = 0; i < 20_000; i++) {
                fighter.bag.add(new Match.Item("item", i));
            }
            for (int tick = 0; tick < 800; tick++) {
                fighter.bag.set(random.nextInt(20_000), new Match.Item("other", tick));
                world.tick(Match.TICK);
            }
        }

        assertThat(Records.of(file).get(1).plain().length).isBetween(20_000 * 10, 20_000 * 16 + 800 * 60);
    }
}
