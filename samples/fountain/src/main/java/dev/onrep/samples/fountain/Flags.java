package dev.onrep.samples.fountain;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The command line, checked.
 *
 * @param invite empty unless the mode is {@link Mode#CONNECT}
 * @param seconds how long to play, or 0 for no limit
 */
record Flags(Mode mode, String invite, String name, String bind, int port, String host, int seconds) {
    static final String HELP = """
            Usage: java -jar fountain.jar MODE [SETTINGS]

            Modes:
              --demo            run a server and two clients on loopback, compare them and exit
              --standalone      play alone, without a network
              --listen          play, and serve other players
              --dedicated       serve players
              --connect INVITE  join the server that printed the invite
              --help            print this

            Settings:
              --name NAME       the player's name (default: Visitor)
              --bind ADDRESS    where a server listens (default: 127.0.0.1; 0.0.0.0 for every address)
              --port PORT       its UDP port (default: 7777; 0 for any free one)
              --host HOST       the name or address to put in its invite (default: that of --bind)
              --seconds N       stop after playing this long (default: run until Ctrl-C)

            Each player tosses a coin every two seconds.
            Exit status: 0 for success, 1 for a failure, 2 for bad flags.
            """;

    private static final int MOST_NAME_CHARS = 64;

    static Flags parse(List<String> args) throws Failure {
        Mode mode = null;
        String invite = "";
        Map<String, String> settings = new LinkedHashMap<>();
        Deque<String> rest = new ArrayDeque<>(args.contains("--help") ? List.of("--help") : args);
        while (!rest.isEmpty()) {
            String flag = rest.remove();
            Mode named = Mode.ofFlag(flag).orElse(null);
            if (named != null) {
                if (mode != null) {
                    throw Failure.usage("Choose one mode, not " + mode.flag() + " and " + flag + ".");
                }
                mode = named;
                invite = mode == Mode.CONNECT ? value(flag, rest) : "";
            } else if (!Mode.LISTEN.settings().contains(flag)) {
                throw Failure.usage("Unknown flag " + flag + ".");
            } else if (settings.put(flag, value(flag, rest)) != null) {
                throw Failure.usage(flag + " is given twice.");
            }
        }
        if (mode == null) {
            throw Failure.usage("Choose a mode, such as --demo.");
        }
        return of(mode, invite, settings);
    }

    private static Flags of(Mode mode, String invite, Map<String, String> settings) throws Failure {
        for (String flag : settings.keySet()) {
            if (!mode.settings().contains(flag)) {
                throw Failure.usage(flag + " does not apply to " + mode.flag() + ".");
            }
        }
        String name = settings.getOrDefault("--name", "Visitor");
        if (name.length() > MOST_NAME_CHARS) {
            throw Failure.usage(
                    "--name has " + name.length() + " characters, over the limit of " + MOST_NAME_CHARS + ".");
        }
        String bind = settings.getOrDefault("--bind", "127.0.0.1");
        int port = number("--port", settings.getOrDefault("--port", "7777"), 0, 65_535);
        String limit = settings.get("--seconds");
        int seconds = limit == null ? 0 : number("--seconds", limit, 1, 1_000_000);
        return new Flags(mode, invite, name, bind, port, settings.getOrDefault("--host", bind), seconds);
    }

    private static String value(String flag, Deque<String> rest) throws Failure {
        String value = rest.poll();
        if (value == null || value.isBlank() || value.startsWith("--")) {
            throw Failure.usage(flag + " needs a value.");
        }
        return value;
    }

    private static int number(String flag, String text, int least, int most) throws Failure {
        int value = text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
        if (value < least || value > most) {
            throw Failure.usage(flag + " takes a number from " + least + " to " + most + ", not " + text + ".");
        }
        return value;
    }
}
