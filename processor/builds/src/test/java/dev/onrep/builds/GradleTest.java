package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag(Toolchains.TAG)
final class GradleTest {
    private static final String CLASSES = "build/classes/java/main";

    @TempDir
    Path folder;

    @Test
    void recompilesOnlyWhatDependsOnAnEdit() throws IOException {
        Project project = Project.of(folder, "library", "game", "session", "gradle");
        Path repository = ScratchRepository.in(project);
        gradle(project, repository);
        assertThat(Jdk.CURRENT.play(project, CLASSES).succeeded()).isEqualTo(Arena.REPORT);

        Arena.makeDoorTall(project);
        assertThat(recompiled(project, repository))
                .contains("game/Door.class", "game/Door_Replication.class")
                .isSubsetOf("game/Door.class", "game/Door_Replication.class", "game/Arena.class", "session/Main.class");
        assertThat(Jdk.CURRENT.play(project, CLASSES).succeeded()).isEqualTo(Arena.REPORT_WITH_TALL_DOOR);

        // No actor's source changes, yet the chest's table must follow the class inside its field.
        Arena.deleteDoor(project);
        project.edit(Project.SOURCES + "/game/Point.java", "float x;", "float x; float depth;");
        assertThat(recompiled(project, repository))
                .contains("game/Chest_Replication.class")
                .doesNotContain("library/Creature_Replication.class");
        assertThat(folder.resolve("build/generated/sources/annotationProcessor/java/main/game/Chest_Replication.java"))
                .content()
                .contains("depth");
        assertThat(project.files(CLASSES)).noneMatch(name -> name.contains("Door"));
        assertThat(Jdk.CURRENT.play(project, CLASSES).succeeded()).isEqualTo(Arena.REPORT_WITHOUT_DOOR);
    }

    /** Gradle 9.3.1 takes the two orders of the components for the same API. */
    @Test
    void recordThatSwapsComponentsInAnotherProjectStopsTheGameUntilItIsRebuilt() throws IOException {
        Project project = Project.of(folder, "library", "game", "session", "gradle", "subproject");
        project.edit("build.gradle", "dependencies {", "dependencies { implementation(project(':data'))");
        project.edit(Arena.DOOR, "boolean hidden;", "boolean hidden; @Replicated data.Cell cell;");
        Path repository = ScratchRepository.in(project);
        String classes = CLASSES + File.pathSeparator + "data/" + CLASSES;
        gradle(project, repository);

        project.edit("data/" + Project.SOURCES + "/data/Cell.java", "int row, int column", "int column, int row");
        assertThat(gradle(project, repository)).contains("Task :compileJava UP-TO-DATE");
        assertThat(Jdk.CURRENT.play(project, classes).failed())
                .contains("data.Cell has the members [column, row], but had [row, column]", "--rerun-tasks");

        gradle(project, repository, "--rerun-tasks");
        assertThat(Jdk.CURRENT.play(project, classes).succeeded()).isEqualTo(Arena.REPORT);
    }

    /** {@return the top-level classes that a build writes} */
    private List<String> recompiled(Project project, Path repository) throws IOException {
        Map<String, FileTime> before = timesWritten(project);
        assertThat(gradle(project, repository))
                .contains("Incremental compilation of")
                .doesNotContain("Full recompilation");
        return timesWritten(project).entrySet().stream()
                .filter(file -> !file.getValue().equals(before.get(file.getKey())))
                .map(Map.Entry::getKey)
                .filter(name -> !name.contains("$"))
                .toList();
    }

    private Map<String, FileTime> timesWritten(Project project) throws IOException {
        Map<String, FileTime> times = new TreeMap<>();
        for (String name : project.files(CLASSES)) {
            times.put(name, Files.getLastModifiedTime(folder.resolve(CLASSES).resolve(name)));
        }
        return times;
    }

    private String gradle(Project project, Path repository, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Toolchains.gradle().toString(),
                "--no-daemon",
                "--offline",
                "--info",
                "-Dorg.gradle.jvmargs=" + Jdk.QUICK_START,
                "-Dmaven.repo.local=" + repository,
                "compileJava"));
        command.addAll(List.of(options));
        return project.run(
                        command,
                        Map.of(
                                "JAVA_HOME",
                                Jdk.CURRENT.home().toString(),
                                "GRADLE_USER_HOME",
                                folder.resolve("gradle-home").toString()))
                .succeeded();
    }
}
