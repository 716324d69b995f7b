package dev.onrep.builds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

final class ManualTest {
    private static final Path DOCS = Artifacts.ROOT.resolve("docs");
    private static final Page README = Page.of(Artifacts.ROOT.resolve("README.md"));
    private static final Page CHANGELOG = Page.of(Artifacts.ROOT.resolve("CHANGELOG.md"));
    private static final Page TUTORIAL = Page.of(DOCS.resolve("start/tutorial.md"));
    private static final Page CONTENTS = Page.of(DOCS.resolve("README.md"));

    /** The name of a method or a constant in a line of api.txt. A constructor's does not match. */
    private static final Pattern MEMBER = Pattern.compile(" ([a-z]\\w*(?=\\()|[A-Z_]+$)");

    private static final Set<String> OF_EVERY_TYPE = Set.of("toString", "equals", "hashCode", "values", "valueOf");

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void readmesCodeReplicatesOverQuic() throws IOException {
        Project project = Project.of(folder);
        Page concepts = Page.of(DOCS.resolve("start/concepts.md"));
        assertThat(concepts.blocks("java")).containsAll(README.blocks("java"));
        concepts.saveClassesIn(folder.resolve(Project.SOURCES));
        Files.writeString(folder.resolve("pom.xml"), TUTORIAL.blocks("xml").get(0));
        Maven.run(project, ScratchRepository.in(project), "compiler:compile");

        String path = "target/classes" + File.pathSeparator + System.getProperty("java.class.path");

        assertThat(Jdk.CURRENT.java(project, List.of("-cp", path, "game.Main")).succeeded())
                .contains("Server: flash 3", "Client 1: flashes 2 -> 3", "Client 1: flash 3");
    }

    @Test
    @Tag("slow")
    @Timeout(300)
    void tutorialsGamePassesItsTestAndIsWonBetweenTwoProcesses() throws Exception {
        Project project = Project.of(folder);
        TUTORIAL.saveFilesIn(project);
        Maven.run(project, ScratchRepository.in(project), "package");
        assertThat(folder.resolve("target/surefire-reports/tug.TugTest.txt"))
                .content()
                .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0");

        List<Process> started = new ArrayList<>();
        try {
            Process host = play(started, "Ada");
            Process guest = play(started, "Ben", lineWith(host, "Invite: ").substring("Invite: ".length()));
            lineWith(guest, "Ada against Ben");
            guest.getOutputStream().write("\n".repeat(5).getBytes(UTF_8));
            guest.getOutputStream().flush();

            assertThat(List.of(lineWith(host, "wins"), lineWith(guest, "wins"))).containsOnly("Ben wins!");
            assertThat(List.of(host.waitFor(), guest.waitFor())).containsOnly(0);
        } finally {
            started.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void everyLinkResolvesAndTheContentsListEveryPage() throws IOException {
        List<Page> pages = new ArrayList<>(List.of(README, CHANGELOG));
        try (Stream<Path> files = Files.walk(DOCS)) {
            files.filter(file -> file.toString().endsWith(".md")).map(Page::of).forEach(pages::add);
        }
        assertThat(pages).hasSizeGreaterThan(15).allSatisfy(page -> {
            assertThat(!page.file().startsWith(DOCS)
                            || page.equals(CONTENTS)
                            || CONTENTS.text()
                                    .contains("]("
                                            + DOCS.relativize(page.file())
                                                    .toString()
                                                    .replace(File.separatorChar, '/') + ")"))
                    .as("%s is listed", page.file())
                    .isTrue();
            Pattern.compile("]\\((?!https://)([^)#]*)#?([^)]*)\\)")
                    .matcher(page.prose())
                    .results()
                    .forEach(link -> assertResolves(page, link));
        });
    }

    @Test
    void apiPageNamesEveryPublicTypeAndMember() throws IOException {
        List<String> api = Files.readAllLines(Path.of("src/test/resources/api.txt"));
        List<String> rows =
                Page.of(DOCS.resolve("reference/api.md")).text().lines().toList();
        List<String> missing = new ArrayList<>();
        for (String line : api) {
            String type = line.substring(0, line.indexOf(':'));
            Matcher member = MEMBER.matcher(line);
            if (rowsOf(type, rows).isEmpty()
                    || (member.find()
                            && !OF_EVERY_TYPE.contains(member.group(1))
                            && !isNamed(member.group(1), type, api, rows))) {
                missing.add(line);
            }
        }

        assertThat(api).hasSizeGreaterThan(500);
        assertThat(missing).as("what reference/api.md must name").isEmpty();
    }

    /** A member counts as named in the last column of a row of its type, or of a type from which it is inherited. */
    private static boolean isNamed(String member, String type, List<String> api, List<String> rows) {
        Stream<String> supertypes = api.stream()
                .filter(line -> line.startsWith(type + ": ") && line.contains(" type below ["))
                .flatMap(line -> Stream.of(
                        line.substring(line.indexOf('[') + 1, line.indexOf(']')).split(", ")));
        return rowsOf(type, rows).stream()
                        .anyMatch(row -> row.substring(row.lastIndexOf(" | ")).contains("`" + member + "`"))
                || supertypes.anyMatch(above -> isNamed(member, above, api, rows));
    }

    private static List<String> rowsOf(String type, List<String> rows) {
        String name = type.substring(type.lastIndexOf('.') + 1).replace('$', '.');
        return rows.stream()
                .filter(row -> row.startsWith("| `" + name + "` |") || row.startsWith("| `@" + name + "` |"))
                .toList();
    }

    private static void assertResolves(Page page, MatchResult link) {
        Path target = link.group(1).isEmpty() ? page.file() : page.file().resolveSibling(link.group(1));
        assertThat(target).as("%s in %s", link.group(), page.file()).exists();
        if (!link.group(2).isEmpty()) {
            assertThat(Page.of(target)
                            .prose()
                            .lines()
                            .filter(line -> line.startsWith("#"))
                            .map(line -> line.toLowerCase(Locale.ROOT)
                                    .replaceAll("^#+ |[^a-z0-9 _-]", "")
                                    .replace(' ', '-')))
                    .as("%s in %s", link.group(), page.file())
                    .contains(link.group(2));
        }
    }

    /** A process that is still there after two minutes is ended, so that no read waits for ever. */
    private Process play(List<Process> started, String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(Jdk.CURRENT.home().resolve("bin/java").toString(), "-jar", "target/tug-1.jar"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        started.add(process);
        CompletableFuture.delayedExecutor(2, TimeUnit.MINUTES).execute(process::destroyForcibly);
        return process;
    }

    private static String lineWith(Process process, String words) throws IOException {
        List<String> passed = new ArrayList<>();
        for (String line; (line = process.inputReader().readLine()) != null; passed.add(line)) {
            if (line.contains(words)) {
                return line;
            }
        }
        throw new AssertionError("No line has \"" + words + "\": " + passed);
    }
}
