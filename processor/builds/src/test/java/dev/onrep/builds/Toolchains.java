package dev.onrep.builds;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The tools beyond a JDK and Maven. A test that asks for one that is missing fails. */
final class Toolchains {
    /** Marks the tests that run only with {@code -Dtoolchains}. */
    static final String TAG = "toolchains";

    private Toolchains() {}

    static Jdk jdk25() throws IOException {
        Path home = named("JAVA25_HOME");
        assertThat(Files.readString(home.resolve("release"))).contains("JAVA_VERSION=\"25");
        return new Jdk(home);
    }

    static Path gradle() {
        return named("GRADLE");
    }

    private static Path named(String variable) {
        String value = System.getenv(variable);
        assertThat(value)
                .as("the environment variable %s, which .ci/run sets", variable)
                .isNotBlank();
        return Path.of(value).toAbsolutePath();
    }
}
