package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(Toolchains.TAG)
final class KotlinTest {
    @TempDir
    Path folder;

    @Test
    void gameBuildsThroughKaptAndPlays() throws IOException {
        assertThat(gradle(Project.of(folder, "kotlin"), "run").succeeded())
                .contains(
                        "bag [Item(name=rope, count=2, note=null)]",
                        "orders [Hold, Move(to=(3, 4))], the same object: true",
                        "stats Stats(health=7, mana=5), spot 1.5 true, gold 12, burns 3, calm again: true",
                        "route [[Hold]], since 5",
                        "heard [ADDED rope, target was null, route had 0]",
                        "too long: true",
                        "stranger sees no effect: true");
    }

    @Test
    void whatCannotReplicateIsACompileError() throws IOException {
        assertThat(gradle(Project.of(folder, "kotlin", "kotlin-refused"), "kaptKotlin")
                        .failed())
                .contains(
                        "[OnRep.ValueClass] The call serverPay takes",
                        "coins[] has type Gold, which cannot be sent field by field, because it is a value class",
                        "with no value class among them",
                        "its property pin is private",
                        "its property twice is delegated",
                        "its property id is neither in the constructor nor a var",
                        "which in Kotlin means var for val");
    }

    /** Gradle keeps its usual home, so that Kotlin is downloaded once. */
    private static Outcome gradle(Project project, String task) throws IOException {
        return project.run(
                List.of(
                        Toolchains.gradle().toString(),
                        "--no-daemon",
                        "-Dorg.gradle.jvmargs=" + Jdk.QUICK_START,
                        "-Dmaven.repo.local=" + ScratchRepository.in(project),
                        "-Pkotlin.compiler.execution.strategy=in-process",
                        task),
                Map.of("JAVA_HOME", Jdk.CURRENT.home().toString()));
    }
}
