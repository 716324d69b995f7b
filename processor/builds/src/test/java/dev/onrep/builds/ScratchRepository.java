package dev.onrep.builds;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A local Maven repository that holds this build's artifacts as {@code mvn install} would leave them. */
final class ScratchRepository {
    /** The repository of the Maven that runs the tests. It is only read. */
    static final Path OUTER = Path.of(System.getProperty("outer.repository"));

    private ScratchRepository() {}

    static Path in(Project project) throws IOException {
        Path repository = project.folder().resolve("repository");
        install(repository, "onrep-parent", Artifacts.ROOT.resolve("pom.xml"), "pom");
        for (Map.Entry<String, String> module : Artifacts.MODULES.entrySet()) {
            Path folder = Artifacts.ROOT.resolve(module.getValue());
            Path reduced = folder.resolve("dependency-reduced-pom.xml");
            install(repository, module.getKey(), Files.exists(reduced) ? reduced : folder.resolve("pom.xml"), "pom");
            install(repository, module.getKey(), Artifacts.built(module.getKey()), "jar");
        }
        for (String dependency : List.of("org/jspecify/jspecify", "org/junit/junit-bom")) {
            project.copy(OUTER.resolve(dependency), "repository/" + dependency);
        }
        return repository;
    }

    private static void install(Path repository, String artifact, Path file, String extension) throws IOException {
        Path folder = Files.createDirectories(repository.resolve("dev/onrep/" + artifact + "/" + Artifacts.VERSION));
        Files.copy(file, folder.resolve(artifact + "-" + Artifacts.VERSION + "." + extension));
    }
}
