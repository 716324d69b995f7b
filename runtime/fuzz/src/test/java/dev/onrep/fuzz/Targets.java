package dev.onrep.fuzz;

import dev.onrep.quic.InviteTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The fuzz targets, by the names that the command and the corpus use. */
enum Targets {
    SERVER_DATAGRAMS,
    CLIENT_DATAGRAMS,
    SERVER_MESSAGES,
    CLIENT_MESSAGES,
    SERIALIZERS,
    INVITES;

    static Targets named(String label) {
        return Stream.of(values())
                .filter(target -> target.label().equals(label))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("There is no fuzz target \"" + label + "\". Choose from "
                                + Stream.of(values()).map(Targets::label).toList() + "."));
    }

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Target create() {
        return switch (this) {
            case SERVER_DATAGRAMS -> new ServerTarget(Layer.DATAGRAMS);
            case CLIENT_DATAGRAMS -> new ClientTarget(Layer.DATAGRAMS);
            case SERVER_MESSAGES -> new ServerTarget(Layer.MESSAGES);
            case CLIENT_MESSAGES -> new ClientTarget(Layer.MESSAGES);
            case SERIALIZERS -> new SerializerTarget();
            case INVITES -> new InviteTarget();
        };
    }

    /** {@return the files that the repository keeps for this target} */
    List<Path> corpus() throws IOException {
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("fuzz.corpus", "src/test/corpus"), label()))) {
            return files.sorted().toList();
        }
    }
}
