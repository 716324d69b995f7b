package dev.onrep.samples.chat;

import static java.util.Objects.requireNonNull;

import dev.onrep.NetWorld;
import dev.onrep.PlayerState;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** Turns what the local person types into calls. */
record Prompt(NetWorld world) {
    static final String COMMANDS = "Type a line to say it, or /w NAME TEXT, /who or /quit.";

    private static final float GOODBYE_SECONDS = 0.5f;

    void typed(String raw) {
        Chatter me = world.getLocalPlayerController(Chatter.class);
        String line = Screen.plain(raw).strip();
        if (me == null || line.isEmpty()) {
            return;
        }
        String[] words = line.split("\\s+", 3);
        switch (words[0].toLowerCase(Locale.ROOT)) {
            case "/who" ->
                show(people().stream()
                        .map(PlayerState::getPlayerName)
                        .collect(Collectors.joining(", ", "* Here: ", "")));
            // The wait lets the last lines get there and back.
            case "/quit" -> me.setTimer(GOODBYE_SECONDS, world::close);
            case "/w", "/whisper" -> whisper(me, words);
            default -> {
                if (line.startsWith("/")) {
                    show("* There is no " + words[0] + ". " + COMMANDS);
                } else if (fits(line)) {
                    me.serverSay(line);
                }
            }
        }
    }

    private void whisper(Chatter me, String[] words) {
        if (words.length < 3) {
            show("* To whisper, type /w NAME TEXT.");
        } else if (fits(words[2])) {
            people().stream()
                    .filter(person -> person.getPlayerName().equalsIgnoreCase(words[1]))
                    .findFirst()
                    .ifPresentOrElse(
                            person -> me.serverWhisper(person, words[2]),
                            () -> show("* Nobody here is called " + words[1] + "."));
        }
    }

    private boolean fits(String text) {
        if (text.length() > Chatter.LINE_LENGTH) {
            show("* Not sent: the line has " + text.length() + " characters, over the limit of " + Chatter.LINE_LENGTH
                    + ".");
        }
        return text.length() <= Chatter.LINE_LENGTH;
    }

    private List<PlayerState> people() {
        return requireNonNull(world.getGameState()).getPlayerArray();
    }

    private void show(String line) {
        world.getService(Screen.class).show(line);
    }
}
