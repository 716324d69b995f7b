package dev.onrep;

import java.util.List;

/** The features of this build: none. In {@code onrep-runtime}, the features' class of this name takes its place. */
final class Installed {
    private Installed() {}

    static List<Object> features() {
        return List.of();
    }
}
