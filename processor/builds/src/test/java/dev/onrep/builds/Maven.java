package dev.onrep.builds;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs the Maven of the outer build in a project. */
final class Maven {
    private Maven() {}

    /** The projects pin the plugin versions that the outer build uses, so its repository serves them with no network. */
    static void run(Project project, Path repository, String phase) throws IOException {
        Files.writeString(project.folder().resolve("settings.xml"), """
                <settings>
                  <mirrors>
                    <mirror><id>outer</id><mirrorOf>*</mirrorOf><url>%s</url></mirror>
                  </mirrors>
                </settings>
                """.formatted(ScratchRepository.OUTER.toUri()));
        Path program =
                Path.of(System.getProperty("outer.maven"), "bin", File.separatorChar == '\\' ? "mvn.cmd" : "mvn");
        project.run(
                        List.of(
                                program.toString(),
                                "-B",
                                "-q",
                                "-s",
                                "settings.xml",
                                "-gs",
                                "settings.xml",
                                "-Dmaven.repo.local=" + repository,
                                phase),
                        Map.of("JAVA_HOME", Jdk.CURRENT.home().toString(), "MAVEN_OPTS", Jdk.QUICK_START))
                .succeeded();
    }
}
