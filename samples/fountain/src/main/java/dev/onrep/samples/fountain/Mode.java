package dev.onrep.samples.fountain;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The ways to start the program, each with the flags that mean something in it. */
enum Mode {
    DEMO,
    STANDALONE,
    LISTEN,
    DEDICATED,
    CONNECT,
    HELP;

    static Optional<Mode> ofFlag(String flag) {
        return Stream.of(values()).filter(mode -> mode.flag().equals(flag)).findFirst();
    }

    String flag() {
        return "--" + name().toLowerCase(Locale.ROOT);
    }

    Set<String> settings() {
        return switch (this) {
            case DEMO, HELP -> Set.of();
            case STANDALONE, CONNECT -> Set.of("--name", "--seconds");
            case LISTEN -> Set.of("--name", "--seconds", "--bind", "--port", "--host");
            case DEDICATED -> Set.of("--seconds", "--bind", "--port", "--host");
        };
    }
}
