package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An outside project in a scratch folder, put together from the parts in src/test/projects. */
record Project(Path folder) {
    static final Path PARTS = Path.of("src/test/projects");
    static final String SOURCES = "src/main/java";

    /** Later parts overwrite earlier ones. The jars go in {@code lib}. */
    static Project of(Path folder, String... parts) throws IOException {
        Project project = new Project(folder);
        for (String name : List.of("lib", "classes", "generated")) {
            Files.createDirectories(folder.resolve(name));
        }
        for (String artifact : Artifacts.MODULES.keySet()) {
            Files.copy(Artifacts.built(artifact), folder.resolve("lib/" + artifact + ".jar"));
        }
        Files.copy(Artifacts.resolved("jspecify"), folder.resolve("lib/jspecify.jar"));
        for (String part : parts) {
            project.copy(PARTS.resolve(part), "");
        }
        return project;
    }

    /** {@return a search path of the given entries, followed by what a game needs at run time} */
    static String withRuntime(String... entries) {
        Stream<String> runtime = Stream.of("onrep-runtime", "onrep-annotations", "jspecify", "onrep-testkit")
                .map(name -> "lib/" + name + ".jar");
        return Stream.concat(Stream.of(entries), runtime).collect(Collectors.joining(File.pathSeparator));
    }

    void copy(Path tree, String into) throws IOException {
        for (String name : new Project(tree).files("")) {
            Path target = folder.resolve(into).resolve(name);
            Files.createDirectories(target.getParent());
            if (name.endsWith(".args")) {
                Files.writeString(
                        target, Files.readString(tree.resolve(name)).replace(".jar:", ".jar" + File.pathSeparator));
            } else {
                Files.copy(tree.resolve(name), target, StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** {@return the files below a folder, sorted and relative to it} */
    List<String> files(String below) throws IOException {
        Path top = folder.resolve(below);
        try (Stream<Path> paths = Files.walk(top)) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> top.relativize(path).toString().replace(File.separatorChar, '/'))
                    .sorted()
                    .toList();
        }
    }

    List<String> sources() throws IOException {
        return files(SOURCES).stream().map(name -> SOURCES + "/" + name).toList();
    }

    /** {@return the text of each generated source} Decoding is strict, so equal text means equal bytes. */
    Map<String, String> generated() throws IOException {
        Map<String, String> texts = new TreeMap<>();
        for (String name : files("generated")) {
            texts.put(name, Files.readString(folder.resolve("generated").resolve(name)));
        }
        assertThat(texts).containsKeys("game/Hero_Replication.java", "game/Hero_Net.java");
        return texts;
    }

    void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(folder.resolve(file));
        assertThat(text).contains(from);
        Files.writeString(folder.resolve(file), text.replace(from, to));
    }

    Outcome run(List<String> command, Map<String, String> environment) throws IOException {
        Path log = Files.createTempFile(folder, "output", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // A JVM announces these in its output, and the last two would tie a nested Maven to the outer one.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "MAVEN_BASEDIR", "MAVEN_ARGS")
                .forEach(builder.environment()::remove);
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                throw new AssertionError(command + " has not finished:\n" + Files.readString(log));
            }
            return new Outcome(process.exitValue(), Files.readString(log).replace("\r\n", "\n"));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for " + command, e);
        } finally {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
    }
}
