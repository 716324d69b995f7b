package dev.onrep.samples.chat;

import java.util.function.Consumer;

/** Where one side's lines go. All text passes through here, so nothing from a server or a player can steer the terminal. */
record Screen(Consumer<String> terminal) {
    void show(String line) {
        terminal.accept(plain(line));
    }

    /** Control characters and the marks that reverse text become spaces. The joiners inside emoji stay. */
    static String plain(String text) {
        return text.replaceAll("[\\p{Cc}\\u2028-\\u202E\\u2066-\\u2069]", " ");
    }
}
